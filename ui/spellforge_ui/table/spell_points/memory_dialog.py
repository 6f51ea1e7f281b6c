"""Swapping the spells in memory, with the room and the time that it takes kept in sight."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem

from spellforge.campaign.play.commands import Act
from spellforge.campaign.play.quoting import quote_of
from spellforge.core.clock import format_duration
from spellforge.systems.context import CharacterContext
from spellforge.systems.spell_points.magic.memorising import candidates
from spellforge.systems.spell_points.magic.memory import in_memory, level_of
from spellforge.systems.spell_points.magic.pricing import level_name
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.session.play import perform, refusal
from spellforge_ui.widgets.controls import with_name
from spellforge_ui.widgets.dialog import Dialog
from spellforge_ui.widgets.figures import MeterBar
from spellforge_ui.widgets.text import label, placeholder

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
    def __init__(self, controller: CampaignController, ctx: CharacterContext) -> None:
        super().__init__(controller.window, f"{ctx.character.name}: Memory", "Memorise", width=520)
        self._controller, self._ctx = controller, ctx
        controller.close_when_gone(self, ctx)
        self._held = [spell.id for spell in in_memory(ctx)]
        self._wanted = list(self._held)
        self.search = with_name(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search the spells")
        self.spells = with_name(TickList(), "Spells in memory")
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
        return Act(self._ctx.id, "prepare", {"spells": self._wanted})

    def submit(self) -> bool:
        return set(self._wanted) == set(self._held) or perform(self._controller, self.command()) is not None

    def _fill(self) -> None:
        self.spells.setHeaderLabels(["Spell", "Level", "School"])
        self.spells.setRootIsDecorated(False)
        self.spells.setUniformRowHeights(True)
        self.spells.setMinimumHeight(300)
        header = self.spells.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for spell in candidates(self._controller.state.system_of(self._ctx).rulebook, self._ctx):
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
        self._wanted = [other for other in self._wanted if other != key]
        if item.checkState(0) == _TICKED:
            self._wanted.append(key)
        self._preview()

    def _preview(self) -> None:
        quote = quote_of(self._controller.state, self.command())
        if quote.meter:
            self.meter.show_meter(quote.meter)
        self.time.setText(f"Takes {format_duration(quote.takes)}." if quote.takes else "Tick the spells to hold.")
        self.show_problem("\n".join(refusal(self._controller, reason) for reason in quote.reasons))


def change_memory(controller: CampaignController, ctx: CharacterContext) -> None:
    MemoryDialog(controller, ctx).ask()
