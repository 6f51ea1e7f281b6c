"""A pool as a bar, with what a cast would take hatched on it."""

from fractions import Fraction

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from spellforge.core.wording import number
from spellforge.ledger.pool import Pool
from spellforge.systems.contract import AnySystem
from spellforge_ui.theme.colours import palette, shade

_HATCH = 7  # pixels from one stripe to the next


def pool_colour(system: AnySystem, pool_key: str) -> str:
    return shade(system.pool_colours.get(pool_key, system.colour))


def paint_bar(painter: QPainter, box: QRectF, amount: Fraction | int, most: int, colour: str, drawn: int = 0) -> None:
    def part(value: Fraction | int) -> QRectF:
        share = min(max(float(value) / most, 0), 1) if most > 0 else 0
        return QRectF(box.left(), box.top(), box.width() * share, box.height())

    def fill(within: QRectF, paint: str) -> None:
        painter.setClipRect(within)
        painter.setBrush(QColor(paint))
        painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)

    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    fill(box, palette().track)
    kept = part(amount - drawn)
    fill(kept, colour)
    if drawn:
        hatched = QRectF(kept.topRight(), part(amount).bottomRight())
        fill(hatched, palette().accent if drawn <= amount else palette().bad)
        painter.setPen(QPen(QColor(palette().track), 2))
        starts = range(int(hatched.left() - box.height()), int(hatched.right()), _HATCH)
        painter.drawLines([QLineF(x, box.bottom() + 1, x + box.height() + 2, box.top() - 1) for x in starts])
    painter.restore()


def pool_words(pool: Pool) -> str:
    return f"{pool.spec.label}: {number(pool.current)} of {pool.maximum}"


class Gauge(QWidget):
    def __init__(self, height: int = 12) -> None:
        super().__init__()
        self.setFixedHeight(height)
        self._bar: tuple[Fraction | int, int, str] = (0, 0, palette().track)

    def show_pool(self, pool: Pool, colour: str) -> None:
        self._bar = (pool.current, pool.maximum, colour)
        self.setAccessibleName(pool_words(pool))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_bar(painter, QRectF(self.rect()), *self._bar)
