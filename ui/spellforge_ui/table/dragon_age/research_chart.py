"""The chance of knowing a spell, against hours of study."""

from collections.abc import Sequence

import pyqtgraph as pg
from msgspec import Struct
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent

from spellforge.core.wording import percent
from spellforge.systems.dragon_age.learning.research import EVEN, LIKELY, ResearchForecast
from spellforge_ui.theme.colours import faded, palette
from spellforge_ui.theme.fonts import font

_MARGIN = 1.3  # past the hours by which the slower way has done most of what it will
_TOP = 1.08  # leaves room above 100% for words


class StudyCurve(Struct, frozen=True):
    name: str
    colour: str
    forecast: ResearchForecast


def _words(text: str, colour: str, anchor: tuple[float, float]) -> pg.TextItem:
    item = pg.TextItem(text, colour, anchor=anchor)
    item.setFont(font(12))
    item.setZValue(1)
    return item


class _Curve:
    """One way's line, its mark at even odds, and its ceiling. They are kept, since adding items is slow."""

    def __init__(self, chart: pg.PlotWidget, colour: str, *, second: bool) -> None:
        self._height = 0.02 if second else 0.09  # of its words, which stand in the corner so that none overlap
        self._line = pg.PlotCurveItem(pen=pg.mkPen(colour, width=2), fillLevel=0, brush=faded(colour, 0.12))
        self._mark = pg.ScatterPlotItem(symbol="s" if second else "o", size=8, brush=colour, pen=None)
        self._ceiling = pg.InfiniteLine(angle=0, pen=pg.mkPen(colour, style=Qt.PenStyle.DashLine))
        self._words = _words("", colour, (1, 1))
        self._items = (self._line, self._mark, self._ceiling, self._words)
        for item in self._items:
            chart.addItem(item, ignoreBounds=True)

    def hide(self) -> None:
        for item in self._items:
            item.hide()

    def show(self, way: StudyCurve, reach: float) -> None:
        forecast = way.forecast
        hours = [tests * forecast.hours for tests in range(len(forecast.finished_by) + 1)]
        chances = [0, *map(float, forecast.finished_by)]
        self._line.setData([*hours, max(reach, hours[-1]) * _MARGIN], chances, stepMode="center")
        self._line.show()
        facts = []
        if even := forecast.hours_for(EVEN):
            self._mark.setData([even], [float(forecast.chance_after(even))])
            self._mark.show()
            facts.append(f"even odds at {even} h")
        if forecast.never:
            self._ceiling.setPos(float(1 - forecast.never))
            self._ceiling.show()
            facts.append(f"{percent(forecast.never)} never finish")
        self._words.setText(": ".join(filter(None, (way.name, ", ".join(facts)))))
        self._words.setPos(reach, self._height)
        self._words.show()


class ResearchChart(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        colours = palette()
        super().__init__(background=colours.panel, enableMenu=False)
        self.ways: Sequence[StudyCurve] = ()
        self.reading = pg.TextItem(color=colours.text, fill=colours.raised, anchor=(1, 1))
        self.reading.setFont(font(12))
        self.reading.setZValue(2)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("The chance of knowing the spell, by hours of study")
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(colours.border)
            axis.setTextPen(colours.muted)
            axis.setStyle(tickFont=font(11), tickLength=0, tickTextOffset=5, maxTextLevel=0)
        self.getAxis("left").setTicks([[(share / 100, f"{share}%") for share in range(0, 101, 25)]])
        self.getAxis("left").setWidth(40)
        self.getAxis("bottom").tickStrings = lambda values, scale, spacing: [f"{value:g} h" for value in values]
        for level in (0.25, 0.5, 0.75, 1):
            self.addItem(pg.InfiniteLine(level, angle=0, pen=colours.raised))
        self._week = pg.InfiniteLine(pen=faded(colours.muted, 0.6))
        self._week_words = _words("a week", colours.muted, (0, 0))
        self._empty = _words("Choose a spell that is still to be learned.", colours.muted, (0.5, 0.5))
        self._curves: dict[str, _Curve] = {}
        for item in (self._week, self._week_words, self._empty, self.reading):
            self.addItem(item, ignoreBounds=True)

    def show_ways(self, ways: Sequence[StudyCurve], week: int) -> None:
        """`week` is the hours of study in one."""
        self.ways = ways
        most = (way.forecast.hours_for(LIKELY * way.forecast.finished_by[-1]) or 0 for way in ways)
        reach = max([week, *most]) * _MARGIN
        reach = min([reach, *(way.forecast.horizon for way in ways if not way.forecast.settled)])
        self.setRange(xRange=(0, reach), yRange=(-0.01, _TOP), padding=0)
        self._week.setPos(week)
        self._week_words.setPos(week, _TOP)
        self._empty.setPos(reach / 2, 0.62)
        self._empty.setVisible(not ways)
        self.reading.hide()
        for curve in self._curves.values():
            curve.hide()
        for way in ways:
            if way.name not in self._curves:
                self._curves[way.name] = _Curve(self, way.colour, second=bool(self._curves))
            self._curves[way.name].show(way, reach)
        self.setAccessibleDescription(" ".join(f"{way.name}. {way.forecast.words}" for way in ways))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        box = self.getPlotItem().getViewBox()
        point = box.mapSceneToView(event.position())
        hours = max(round(point.x()), 0)
        lines = (f"{way.name}: {percent(way.forecast.chance_after(hours))}" for way in self.ways)
        self.reading.setText("\n".join([f"After {hours} h", *lines]))
        self.reading.setAnchor((float(point.x() > box.viewRect().center().x()), float(point.y() < 0.5)))
        self.reading.setPos(point)
        self.reading.setVisible(bool(self.ways) and box.sceneBoundingRect().contains(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.reading.hide()
