"""One spell's card on the screen, as it will print."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from spellforge.cards.sizes import POKER
from spellforge.core.face import CardFace
from spellforge_ui.cards.layout.card import Card, lay_out
from spellforge_ui.cards.layout.painter import CardPainter
from spellforge_ui.cards.output.print_settings import last_options
from spellforge_ui.cards.text.marks import MM
from spellforge_ui.theme import fonts

_PAGER_HEIGHT = 22
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Space: 1}


class CardPreview(QWidget):
    """Where the text runs on to further cards, a click or an arrow key turns to them."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._face: CardFace | None = None
        self._size = POKER
        self._ink_saving = False
        self._cards: list[Card] = []
        self._index = 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Card preview")

    @property
    def count(self) -> int:
        return len(self._cards)

    @property
    def index(self) -> int:
        return self._index

    def show_face(self, face: CardFace | None) -> None:
        if face == self._face:
            return
        if not (face and self._face and face.title == self._face.title):
            self._index = 0
        self._face = face
        self._lay_out()

    def showEvent(self, event: QShowEvent) -> None:
        """Take the size and the style that the Print page was left with."""
        options = last_options()
        if (options.card, options.ink_saving) != (self._size, self._ink_saving):
            self._size, self._ink_saving = options.card, options.ink_saving
            self._lay_out()

    def _lay_out(self) -> None:
        self._cards = lay_out(self._face, self._size) if self._face else []
        self._index = min(self._index, max(0, self.count - 1))
        turns = self.count > 1
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if turns else Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if turns else Qt.CursorShape.ArrowCursor)
        self.setToolTip(f"This spell takes {self.count} cards. Click to see the next." if turns else "")
        self.setAccessibleDescription(self._face.title if self._face else "")
        self.update()

    def _turn(self, step: int) -> None:
        if self._cards:
            self._index = (self._index + step) % self.count
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(238, 333)

    def minimumSizeHint(self) -> QSize:
        return QSize(126, 176)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        self._turn(-1 if at.y() > self._card_area().bottom() and at.x() < self.width() / 2 else 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._turn(step)
        else:
            super().keyPressEvent(event)

    def _card_area(self) -> QRectF:
        height = self.height() - 2 - (_PAGER_HEIGHT if self.count > 1 else 0)
        scale = min((self.width() - 2) / self._size.width, height / self._size.height)
        area = QRectF(0, 0, self._size.width * scale, self._size.height * scale)
        area.moveCenter(QPointF(self.width() / 2, height / 2 + 1))
        return area

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._cards:
            return
        area = self._card_area()
        with QPainter(self) as painter:
            cards = CardPainter(painter, ink_saving=self._ink_saving)
            if self.count > 1:
                self._paint_pager(painter, QRectF(area.left(), area.bottom() + 3, area.width(), _PAGER_HEIGHT - 3))
            painter.translate(area.topLeft())
            scale = area.width() / (self._size.width * MM)
            painter.scale(scale, scale)
            cards.front(self._cards[self._index])

    def _paint_pager(self, painter: QPainter, area: QRectF) -> None:
        painter.setFont(fonts.font(12, bold=self.hasFocus()))
        painter.setPen(QPen(self.palette().windowText(), 1.5))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, f"Card {self._index + 1} of {self.count}")
        for side in (-1, 1):
            tip = area.center() + QPointF(side * 60, 0)
            painter.drawPolyline([tip + QPointF(-4 * side, -4), tip, tip + QPointF(-4 * side, 4)])
