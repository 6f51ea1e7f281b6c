# /// script
# dependencies = ["fonttools==4.*"]
# ///
"""Makes the font from which cards draw their commonest icons.

After adding a file to icons/game or icons/stats: uv run packaging/icon_font.py

Qt writes a drawing into a PDF anew on every card, but a glyph only once.
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib import SVGPath

RESOURCES = Path(__file__).parents[1] / "resources" / "spellforge_resources"
# Icons take every other private letter, in order of name. Qt would write neighbours into a PDF's map of letters as a
# range, which cards/text/icon_font.py could not turn into spaces.
FIRST_LETTER = 0xE000
EM, SVG_SIDE = 2048, 512
CREDIT = "Icons from game-icons.net, under CC BY 3.0, and from Lucide. See the licences folder for their authors."


def glyph(svg: Path) -> object:
    pen, scale = TTGlyphPen(None), EM / SVG_SIDE
    SVGPath(svg, transform=(scale, 0, 0, -scale, 0, EM)).draw(Cu2QuPen(pen, max_err=1))
    return pen.glyph()


def main() -> None:
    files = [
        path
        for folder in ("game", "stats")
        for path in sorted(RESOURCES.glob(f"icons/{folder}/*.svg"), key=lambda path: path.stem)
    ]
    letters = {code: f"uni{code:04X}" for code in range(FIRST_LETTER, FIRST_LETTER + 2 * len(files), 2)}
    glyphs = {".notdef": TTGlyphPen(None).glyph()} | dict(zip(letters.values(), map(glyph, files), strict=True))
    font = FontBuilder(EM)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(letters)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (EM, font.font["glyf"][name].xMin) for name in glyphs})
    font.setupHorizontalHeader(ascent=EM, descent=0)
    name = "SpellforgeIcons-Regular"
    names = {"familyName": "Spellforge Icons", "styleName": "Regular", "copyright": CREDIT, "version": "Version 1.0"}
    font.setupNameTable(names | dict.fromkeys(("psName", "fullName", "uniqueFontIdentifier"), name))
    # An fsType of 0 lets a PDF embed it.
    font.setupOS2(sTypoAscender=EM, usWinAscent=EM, usWinDescent=0, fsType=0, ulCodePageRange1=1)
    font.setupPost()
    font.save(RESOURCES / "fonts" / f"{name}.ttf")


if __name__ == "__main__":
    main()
