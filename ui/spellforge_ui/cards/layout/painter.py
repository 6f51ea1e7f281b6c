"""The one card painter, for the screen, PDF, printers and pictures alike."""

from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from spellforge_ui.cards.layout.card import Card
from spellforge_ui.cards.layout.frame import BORDER
from spellforge_ui.cards.text.icon_font import set_icon
from spellforge_ui.cards.text.inks import Inks, inks
from spellforge_ui.cards.text.marks import (
    HAIRLINE,
    MM,
    POINT,
    Box,
    Hairline,
    Icon,
    Ink,
    Placed,
    Strip,
    TextMark,
    stacked,
)
from spellforge_ui.cards.text.typesetting import TextStyle, set_label

CORNER = 3 * MM


class CardPainter:
    """Paints with a card's top left corner at the painter's origin, in the units of `marks`. `bleed` is in mm."""

    def __init__(self, painter: QPainter, *, ink_saving: bool = False, bleed: float = 0) -> None:
        self._painter = painter
        self._ink_saving = ink_saving
        self._bleed = bleed * MM
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)

    def front(self, card: Card) -> None:
        colours = inks(card.face.look.colour, ink_saving=self._ink_saving)
        width, height = self._ground(card, colours)
        if self._ink_saving:
            panel = Box(BORDER, card.band, width - 2 * BORDER, HAIRLINE * 1.5, Ink.TITLE)
        else:
            panel = Box(BORDER, card.band, width - 2 * BORDER, height - card.band - BORDER, Ink.PAPER, 1.4 * MM)
        self._box(panel, 0, 0, colours)
        self.marks(card.placed, colours)

    def back(self, card: Card) -> None:
        """The design stays well inside the edge, where a printer's drift does not show."""
        colours = inks(card.face.look.colour, ink_saving=self._ink_saving)
        width, height = self._ground(card, colours)
        inset, side = 3.2 * MM, 0.44 * min(width, height)
        top = 0.44 * height - side / 2
        emblem = (
            Box(inset, inset, width - 2 * inset, height - 2 * inset, Ink.GROUND, 1.6 * MM, Ink.TITLE),
            Icon(card.face.look.icon, (width - side) / 2, top, side, Ink.TITLE),
        )
        style = TextStyle(13 if width > 50 * MM else 10, "caps", Ink.TITLE, "centre")
        name = set_label(card.face.system, style, width - 4 * inset)[:2]
        self.marks([(0, 0, Strip(0, emblem)), *stacked(name, 2 * inset, top + side + 0.035 * height)], colours)

    def marks(self, placed: list[Placed], colours: Inks) -> None:
        painter, pen, at = self._painter, None, QPointF()
        rules: dict[Ink, list[QLineF]] = {}
        for left, top, strip in placed:
            for mark in strip.marks:
                if type(mark) is TextMark:
                    if mark.ink is not pen:
                        painter.setPen(colours[pen := mark.ink])
                    at.setX(left + mark.x)
                    at.setY(top + mark.y)
                    mark.line.draw(painter, at)
                elif type(mark) is Hairline:
                    y = round(top + mark.y + HAIRLINE / 2)
                    rules.setdefault(mark.ink, []).append(QLineF(round(left), y, round(left + mark.width), y))
                elif type(mark) is Box:
                    self._box(mark, left, top, colours)
                    pen = None
                elif type(mark) is Icon:
                    painter.setPen(colours[pen := mark.ink])
                    set_icon(mark.name, mark.side).line.draw(painter, QPointF(left + mark.x, top + mark.y))
        for ink, lines in rules.items():
            painter.setPen(_pen(colours[ink].rgb(), HAIRLINE))
            for line in lines:
                painter.drawLine(line)

    def _ground(self, card: Card, colours: Inks) -> tuple[float, float]:
        width, height, bleed = card.size.width * MM, card.size.height * MM, self._bleed
        if bleed:
            ground = Box(-bleed, -bleed, width + 2 * bleed, height + 2 * bleed, Ink.GROUND)
        else:
            ground = Box(0, 0, width, height, Ink.GROUND, CORNER, Ink.TITLE if self._ink_saving else None)
        self._box(ground, 0, 0, colours)
        return width, height

    def _box(self, box: Box, left: float, top: float, colours: Inks) -> None:
        painter, colour = self._painter, colours[box.ink]
        if not box.radius:
            painter.fillRect(QRectF(left + box.x, top + box.y, box.width, box.height), colour)
            return
        # With any pen, Qt writes a shape in the card's own coordinates, which repeat and so compress quickly.
        painter.setPen(_pen(colours[box.outline].rgb(), 0.5 * POINT) if box.outline else _pen(colour.rgb()))
        painter.setBrush(colour)
        painter.drawPath(_rounded(left + box.x, top + box.y, box.width, box.height, box.radius))


@lru_cache(maxsize=64)
def _pen(rgb: int, width: float = 1) -> QPen:
    return QPen(QColor(rgb), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)


@lru_cache(maxsize=16)
def _rounded(left: float, top: float, width: float, height: float, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(left, top, width, height, radius, radius)
    return path
