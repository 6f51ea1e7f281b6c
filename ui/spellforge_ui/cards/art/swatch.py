"""A card's colour and icon, small enough for a row of a list."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from spellforge.cards.icons import bundled_icon
from spellforge.core.face import Look
from spellforge_ui.cards.text.inks import inks
from spellforge_ui.cards.text.marks import Ink
from spellforge_ui.theme.icons import drawing


@lru_cache(maxsize=256)
def swatch(look: Look, side: int, scale: float) -> QPixmap:
    colours, picture = inks(look.colour), QPixmap(round(side * scale), round(side * scale))
    picture.setDevicePixelRatio(scale)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours[Ink.GROUND])
        painter.drawRoundedRect(0, 0, side, side, 7, 7)
        icon = drawing(f"game/{bundled_icon(look.icon)}", colours[Ink.TITLE].name())
        icon.render(painter, QRectF(4, 4, side - 8, side - 8))
    return picture
