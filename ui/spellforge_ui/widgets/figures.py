"""A quote's figures side by side. Each explains itself on hover or focus."""

from fractions import Fraction

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QFontMetrics, QHideEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from spellforge.core.breakdown import Breakdown
from spellforge.core.wording import number, percent, titled
from spellforge.ledger.pool import Pool
from spellforge.systems.quote import Meter, Quote, RollOdds
from spellforge_ui.theme.colours import palette
from spellforge_ui.theme.fonts import font
from spellforge_ui.widgets.controls import row
from spellforge_ui.widgets.gauge import paint_bar
from spellforge_ui.widgets.text import draw_line, explanation, heading_font, tip

_HEIGHT = 72
_MIDDLE = QRectF(0, 15, 0, 40)


class _Tile(QWidget):
    """A heading, something large, and a caption."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = self.caption = ""
        self._heading_font = heading_font()
        self.setFixedHeight(_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _describe(self, heading: str, spoken: str, caption: str, tooltip: str) -> None:
        self.heading, self.caption = heading, caption
        self.setAccessibleName(f"{heading} {spoken}")
        self.setToolTip(tooltip or tip(caption))
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.toolTip(), self)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, width = palette(), self.width()
        with QPainter(self) as painter:
            ink = colours.accent_text if self.hasFocus() else colours.muted
            draw_line(painter, QRectF(0, 0, width, 16), self.heading, self._heading_font, ink)
            draw_line(painter, QRectF(0, 55, width, 17), self.caption, font(12), colours.muted)
            self._paint_middle(painter, _MIDDLE.adjusted(0, 0, width, 0))

    def _paint_middle(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError


class Figure(_Tile):
    def __init__(self, colour: str) -> None:
        super().__init__()
        self._colour = colour
        self.value = self.unit = ""
        self._widest = 0

    def show_figure(self, heading: str, value: str, unit: str, caption: str, tooltip: str) -> None:
        self.value, self.unit = value, unit
        self._describe(heading, f"{value} {unit}", caption, tooltip)
        least = QFontMetrics(font(32, bold=True)).horizontalAdvance(value) + QFontMetrics(font()).horizontalAdvance(
            unit
        )
        wanted = max(least + 8, min(QFontMetrics(font(12)).horizontalAdvance(caption) + 4, 170), 76)
        # It only grows, so that its neighbours hold still during a drag.
        if wanted > self._widest:
            self._widest = wanted
            self.setMinimumWidth(least + 8)
            self.updateGeometry()

    def show_breakdown(self, heading: str, breakdown: Breakdown, unit: str) -> None:
        formula = breakdown.formula() if len(breakdown.steps) > 1 else "".join(step.label for step in breakdown.steps)
        self.show_figure(heading, number(breakdown.total), unit, formula, explanation(breakdown, heading))

    def hideEvent(self, event: QHideEvent) -> None:
        self._widest = 0

    def sizeHint(self) -> QSize:
        return QSize(self._widest, _HEIGHT)

    def _paint_middle(self, painter: QPainter, box: QRectF) -> None:
        used = draw_line(painter, box, self.value, font(32, bold=True), self._colour)
        draw_line(painter, box.adjusted(used + 4, 14, 0, 0), self.unit, font(), palette().muted)


class MeterBar(_Tile):
    meter: Meter | None = None

    def show_meter(self, meter: Meter) -> None:
        self.meter = meter
        self._describe(meter.label, meter.caption, meter.caption, tip(meter.caption) + explanation(meter.steps))

    def _paint_middle(self, painter: QPainter, box: QRectF) -> None:
        if meter := self.meter:
            colour = palette().good if meter.amount <= meter.limit else palette().bad
            paint_bar(painter, box.adjusted(0, 15, 0, -15), meter.amount, max(meter.limit, 1), colour)


class PoolBar(_Tile):
    """The pool that pays, with the cost hatched on it."""

    _bar: tuple[Fraction, int, str, int] | None = None

    def show_pool(self, pool: Pool, colour: str, drawn: int) -> None:
        self._bar = (pool.current, pool.maximum, colour, drawn)
        left = (
            f"{pool.whole_points - drawn} left" if drawn <= pool.whole_points else f"{drawn - pool.whole_points} short"
        )
        caption = f"{number(pool.whole_points)} of {pool.maximum} now · {left} after it"
        self._describe(pool.spec.label, caption, caption, "")

    def _paint_middle(self, painter: QPainter, box: QRectF) -> None:
        if self._bar:
            paint_bar(painter, box.adjusted(0, 15, 0, -15), *self._bar)


class Distribution(_Tile):
    """A bar for each total of the dice. Those that succeed are solid, from a mark at the number needed."""

    spread: RollOdds | None = None
    needs = 0

    def show_spread(self, spread: RollOdds, needs: int, odds: dict[str, Fraction]) -> None:
        self.spread, self.needs = spread, needs
        chances = "\n".join(f"{titled(key)}: {percent(chance)}" for key, chance in odds.items())
        self._describe(spread.label, f"needs {needs}", "", tip(chances))

    def _paint_middle(self, painter: QPainter, box: QRectF) -> None:
        if not self.spread:
            return
        colours, chances = palette(), self.spread.chances
        width, tallest = box.width() / len(chances), float(max(chances.values()))
        marked = min(max(self.needs, min(chances)), max(chances))
        for index, (total, chance) in enumerate(sorted(chances.items())):
            height, left = max((box.height() - 4) * float(chance) / tallest, 1.5), index * width
            colour = colours.good if total >= self.needs else colours.chosen
            painter.fillRect(QRectF(left, box.bottom() - height, width - 1.5, height), QColor(colour))
            if total == marked:
                painter.fillRect(
                    QRectF(max(left - 1.5, 0), box.top() + 2, 1.5, box.height() + 15), QColor(colours.text)
                )
                room = QRectF(min(left + 3, box.width() - 24), box.bottom(), 30, 17)
                draw_line(painter, room, f"{number(self.needs)}+", font(11, bold=True), colours.text)


class Figures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        text = palette().text
        self.cost, self.difficulty, self.needs, self.odds = map(Figure, (palette().accent_text, text, text, text))
        self.meter, self.spread, self.pool = MeterBar(), Distribution(), PoolBar()
        layout = row(self.cost, self.difficulty, self.needs, self.odds, spacing=18)
        for wide in (self.meter, self.spread, self.pool):
            wide.setMinimumWidth(90)
            layout.addWidget(wide, 100)
        layout.addStretch(1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_quote(self, quote: Quote, unit: str, payer: tuple[Pool, str] | None = None) -> bool:
        """True if it has any figure to show. `payer`, a pool with its colour, is shown where there is room."""
        payer = None if quote.meter or quote.spread else payer
        odds = {key: chance for key, chance in quote.odds.items() if chance or key == "success"}
        parts = {
            self.cost: quote.cost,
            self.difficulty: quote.difficulty,
            self.needs: quote.needs,
            self.odds: odds or None,
            self.meter: quote.meter,
            self.spread: quote.spread,
            self.pool: payer,
        }
        for tile, part in parts.items():
            tile.setVisible(part is not None)
        if quote.cost:
            self.cost.show_breakdown("Cost", quote.cost, unit)
        if quote.difficulty:
            self.difficulty.show_breakdown("Difficulty", quote.difficulty, quote.standing)
        if quote.needs:
            self.needs.show_breakdown("Needs", quote.needs, "or less" if quote.rolls_under else "")
        if odds:
            (first, chance), *others = odds.items()
            caption = " · ".join(f"{titled(key).lower()} {percent(other)}" for key, other in others)
            exact = "\n".join(f"{titled(key)}: {percent(odd)}, or {odd}" for key, odd in odds.items())
            self.odds.show_figure(titled(first), percent(chance), "", caption, tip(exact))
        if payer:
            self.pool.show_pool(*payer, quote.drawn.get(quote.pool, 0))
        if quote.meter:
            self.meter.show_meter(quote.meter)
        if quote.spread:
            self.spread.show_spread(quote.spread, quote.needs.total if quote.needs else 0, odds)
        return any(part is not None for part in parts.values())
