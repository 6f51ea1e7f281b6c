# /// script
# dependencies = ["fonttools==4.*"]
# ///
"""Gives Alegreya's 1 a sloping flag, since its own looks like an I on a card.

After updating the fonts: uv run packaging/flagged_one.py
"""

from copy import deepcopy
from pathlib import Path

from fontTools.ttLib import TTFont

FONTS = Path(__file__).parents[1] / "resources" / "spellforge_resources" / "fonts"
SLOPE = 0.45


def main() -> None:
    for path in FONTS.glob("Alegreya*.ttf"):
        font = TTFont(path, recalcTimestamp=False)
        one = deepcopy(font["glyf"]["one.tf"])  # the tabular one, which has the longest flag
        one.removeHinting()
        head = [index for index, (_, y) in enumerate(one.coordinates) if y > 0.7 * one.yMax]
        right = max(one.coordinates[index][0] for index in head)
        for index in head:
            x, y = one.coordinates[index]
            one.coordinates[index] = (x, round(y - SLOPE * max(right - x - 50, 0)))
        font["glyf"]["one.lf"], font["hmtx"]["one.lf"] = one, font["hmtx"]["one.tf"]
        font.save(path)


if __name__ == "__main__":
    main()
