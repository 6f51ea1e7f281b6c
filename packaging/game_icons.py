"""Packs every game-icons drawing into one archive.

Usage: uv run packaging/game_icons.py ICONS.json, with the icons.json of the package @iconify-json/game-icons.
"""

import json
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

ARCHIVE = Path(__file__).parents[1] / "resources" / "spellforge_resources" / "icons" / "game-icons.zip"


def main(source: str) -> None:
    icons = json.loads(Path(source).read_text(encoding="utf-8"))["icons"]
    with ZipFile(ARCHIVE, "w") as archive:
        for name, icon in sorted(icons.items()):
            box = f"0 0 {icon.get('width', 512)} {icon.get('height', 512)}"
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{icon["body"]}</svg>'
            archive.writestr(ZipInfo(f"{name}.svg"), svg, ZIP_DEFLATED, 9)


if __name__ == "__main__":
    main(*sys.argv[1:])
