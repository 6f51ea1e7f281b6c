"""The Table: playing one character, with the journal beside them."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from spellforge.campaign.snapshot import ChangeSummary
from spellforge_ui.chart.panel import ChartPanel
from spellforge_ui.journal.panel import JournalPanel
from spellforge_ui.party.opening import open_character
from spellforge_ui.session.actions import AppAction
from spellforge_ui.table.hand import Hand
from spellforge_ui.table.standing import Standing
from spellforge_ui.widgets.controls import GAP, Panel, button, column, row
from spellforge_ui.widgets.empty_state import empty_state
from spellforge_ui.widgets.text import placeholder
from spellforge_ui.window.desk import Desk
from spellforge_ui.window.page import Page

_NOBODY = "The table is empty.\nCopy a character from their paper sheet, and their mana and spells appear here."


class TablePage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.standing, self.hand, self.journal = Standing(desk), Hand(desk), JournalPanel(desk)
        self.what_if = button("What if…", self._plan, role="small", picture="git-compare-arrows")
        AppAction.WHAT_IF.press(self.what_if)
        self.chart = ChartPanel(desk, "day", self.what_if)
        self._playing = QWidget()
        self._playing.setLayout(middle := column(self.standing, self.hand, self.chart, spacing=GAP))
        middle.setStretch(2, 1)
        first = button("Add a character…", partial(open_character, desk), role="primary", picture="plus")
        self._nobody = Panel(empty_state("wizard-staff", placeholder(_NOBODY), first))
        self._stack = QStackedLayout()
        self._stack.addWidget(self._playing)
        self._stack.addWidget(self._nobody)
        self.setLayout(layout := row(self._stack, self.journal, spacing=GAP))
        layout.setStretch(0, 3)
        layout.setStretch(1, 1)

    def refresh(self, changed: ChangeSummary | None = None) -> None:
        scene = self.desk.selection.current
        self._stack.setCurrentWidget(self._playing if scene else self._nobody)
        if scene:
            self.standing.show_character(scene)
            self.hand.show_character(scene)
            self.chart.follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.hand.use_room(self._playing.width(), self.height())

    def _plan(self) -> None:
        from spellforge_ui.table.what_if import WhatIfDialog

        if (scene := self.desk.selection.current) and self.chart.pool:
            WhatIfDialog(self.desk, scene, self.chart.pool).ask()
