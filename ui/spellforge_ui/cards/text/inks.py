"""The colours of a card, in either style."""

from functools import lru_cache

from PySide6.QtGui import QColor

from spellforge.core.face import Look
from spellforge_ui.cards.text.marks import Ink

Inks = dict[Ink, QColor]


def _luminance(colour: QColor) -> float:
    return float(0.2126 * colour.redF() ** 2.2 + 0.7152 * colour.greenF() ** 2.2 + 0.0722 * colour.blueF() ** 2.2)


@lru_cache(maxsize=64)
def inks(colour: str, *, ink_saving: bool) -> Inks:
    """Any colour stays readable: a pale one gets a dark title, and is darkened where it is used for text."""
    white, black = QColor("#ffffff"), QColor("#000000")
    if ink_saving:
        return dict.fromkeys(Ink, black) | {Ink.RULE: QColor("#999999"), Ink.GROUND: white, Ink.PAPER: white}
    ground = QColor(QColor(colour if QColor.isValidColorName(colour) else Look().colour).rgb())
    accent = ground
    while _luminance(accent) > 0.14:
        accent = accent.darker(115)
    return {
        Ink.TEXT: black,  # any other colour is printed as dots, which blurs small letters
        Ink.LABEL: QColor("#655c50"),
        Ink.ACCENT: accent,
        Ink.TITLE: white if _luminance(ground) < 0.28 else black,
        Ink.RULE: QColor("#c9c0ae"),
        Ink.GROUND: ground,
        Ink.PAPER: white,
    }
