"""Swapping the spells in memory, with the room and the time that it takes kept in sight."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem

from spellforge.campaign.commands import Act
from spellforge.campaign.quoting import quote_of
from spellforge.core.clock import format_duration
from spellforge.systems.scene import Scene
from spellforge.systems.spell_points.memorising import candidates
from spellforge.systems.spell_points.memory import in_memory, level_of
from spellforge.systems.spell_points.pricing import level_name
from spellforge_ui.widgets.controls import named
from spellforge_ui.widgets.dialog import Dialog
from spellforge_ui.widgets.figures import MeterBar
from spellforge_ui.widgets.text import label, placeholder
from spellforge_ui.window.desk import Desk
from spellforge_ui.window.play import perform, refusal

_ID = Qt.ItemDataRole.UserRole
_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_NOTHING = "No saved spell is within this character’s reach. Design one in the Forge, or add some in the Spellbook."


class TickList(QTreeWidget):
    """A click anywhere on a row ticks it, and so does the space bar."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (item := self.itemAt(event.position().toPoint())):
            self.setCurrentItem(item, 0)
            item.setCheckState(0, _CLEAR if item.checkState(0) == _TICKED else _TICKED)


class MemoryDialog(Dialog):
    def __init__(self, desk: Desk, scene: Scene) -> None:
        super().__init__(desk.window, f"{scene.character.name}: Memory", "Memorise", width=520)
        self._desk, self._scene = desk, scene
        desk.close_when_gone(self, scene)
        self._held = [spell.id for spell in in_memory(scene)]
        self._wanted = list(self._held)
        self.search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search the spells")
        self.spells = named(TickList(), "Spells in memory")
        self.meter, self.time = MeterBar(), label(role="muted")
        self._fill()
        empty = placeholder(_NOTHING)
        for widget in (self.search, self.spells, empty, self.meter, self.time):
            self.body.addWidget(widget)
        for widget in (empty,) if self.spells.topLevelItemCount() else (self.search, self.spells):
            widget.hide()
        self.search.textChanged.connect(self._filter)
        self.spells.itemChanged.connect(self._follow)
        self._preview()

    def command(self) -> Act:
        return Act(self._scene.id, "prepare", {"spells": self._wanted})

    def submit(self) -> bool:
        return set(self._wanted) == set(self._held) or perform(self._desk, self.command()) is not None

    def _fill(self) -> None:
        self.spells.setHeaderLabels(["Spell", "Level", "School"])
        self.spells.setRootIsDecorated(False)
        self.spells.setUniformRowHeights(True)
        self.spells.setMinimumHeight(300)
        header = self.spells.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for spell in candidates(self._desk.state.system_of(self._scene).rulebook, self._scene):
            words = [spell.name, level_name(level_of(spell)).capitalize(), str(spell.values.get("school", ""))]
            item = QTreeWidgetItem(self.spells, words)
            item.setData(0, _ID, spell.id)
            item.setCheckState(0, _TICKED if spell.id in self._held else _CLEAR)

    def _filter(self, text: str) -> None:
        words = text.casefold().split()
        for row in range(self.spells.topLevelItemCount()):
            if item := self.spells.topLevelItem(row):
                line = " ".join(item.text(column) for column in range(item.columnCount())).casefold()
                item.setHidden(not all(word in line for word in words))

    def _follow(self, item: QTreeWidgetItem) -> None:
        key = item.data(0, _ID)
        self._wanted = [one for one in self._wanted if one != key] + [key] * (item.checkState(0) == _TICKED)
        self._preview()

    def _preview(self) -> None:
        quote = quote_of(self._desk.state, self.command())
        if quote.meter:
            self.meter.show_meter(quote.meter)
        self.time.setText(f"Takes {format_duration(quote.takes)}." if quote.takes else "Tick the spells to hold.")
        self.show_problem("\n".join(refusal(self._desk, reason) for reason in quote.reasons))


def change_memory(desk: Desk, scene: Scene) -> None:
    MemoryDialog(desk, scene).ask()
