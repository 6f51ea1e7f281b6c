"""An import before it happens: the guess at each column, the spells that it gives, and what is wrong with them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from spellforge.core.errors import SpellforgeError
from spellforge.core.progress import Cancelled
from spellforge.exchange.sheet import Sheet, one_line
from spellforge.exchange.tables.columns import guess
from spellforge.exchange.tables.conversion import spells_in
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.spellbook.import_preview_dialog import ImportPreviewDialog
from spellforge_ui.theme.fonts import font
from spellforge_ui.widgets.controls import STRETCH, DropDown, clear, column, row, scrolling
from spellforge_ui.widgets.dialog import progress
from spellforge_ui.widgets.text import ElidedLabel, heading, label

_COLUMNS_WIDTH = 330


class ImportDialog(ImportPreviewDialog):
    """`read_tab` reads one sheet of a workbook, or with no name every sheet that matches."""

    def __init__(
        self, controller: CampaignController, source: str, sheet: Sheet, read_tab: Callable[[str], Sheet] | None = None
    ) -> None:
        super().__init__(controller, f"Import {source}", width=1160)
        self._sheet, self._read_tab = sheet, read_tab
        self._plan = guess(sheet, controller.state.systems)
        self.targets: dict[str, DropDown] = {}
        self.system, self.tab = DropDown("System"), DropDown("Sheet")
        for key, system in controller.state.systems.items():
            self.system.addItem(system.title, key)
        for name in ("", *sheet.tabs):
            self.tab.addItem(name or "Every sheet that matches", name)
        self.system.activated.connect(self._system_picked)
        self.tab.activated.connect(self._tab_picked)
        self._columns = column(spacing=7)
        content = QWidget()
        content.setLayout(column(self._columns, STRETCH))
        self._columns.setContentsMargins(0, 0, 6, 0)
        side = QWidget()
        side.setFixedWidth(_COLUMNS_WIDTH)
        pickers = [("System", self.system), *([("Sheet", self.tab)] if len(sheet.tabs) > 1 else [])]
        choices = (self._beside(label(name), box) for name, box in pickers)
        side.setLayout(column(heading(f"Read as {sheet.kind}"), *choices, heading("Columns"), scrolling(content)))
        self.panes.insertWidget(0, side)
        side.setVisible(bool(sheet.rows))
        self._show_columns()

    @staticmethod
    def _beside(left: QWidget, box: DropDown) -> QWidget:
        box.setFixedWidth(170)
        pair = QWidget()
        pair.setLayout(row(left, box))
        return pair

    def _show_columns(self) -> None:
        clear(self._columns)
        self.system.setCurrentIndex(self.system.findData(self._plan.system))
        self.targets = {}
        for name in self._plan.targets:
            box = self.targets[name] = DropDown(f"What the column {name} holds")
            for key, words in self._plan.choices().items():
                box.addItem(words, key)
            box.activated.connect(partial(self._target_picked, name))
            example = next((row.cells[name] for row in self._sheet.rows[:200] if name in row.cells), "Empty")
            caption = QWidget()
            caption.setLayout(
                column(
                    ElidedLabel(name, face=font(13, bold=True)),
                    ElidedLabel(one_line(example[:200]), "muted", font(11)),
                    spacing=0,
                )
            )
            self._columns.addWidget(self._beside(caption, box))
        self._show_result()

    def _system_picked(self) -> None:
        self._plan = guess(self._sheet, self.controller.state.systems, self.system.currentData())
        self._show_columns()

    def _tab_picked(self) -> None:
        try:
            self._sheet = self._read_tab(self.tab.currentData()) if self._read_tab else self._sheet
        except SpellforgeError as error:
            self.show_failure(str(error))
            return
        self._plan = guess(self._sheet, self.controller.state.systems)
        self._show_columns()

    def _target_picked(self, name: str, _: int) -> None:
        self._plan = self._plan.corrected(name, self.targets[name].currentData())
        self._show_result()

    def _show_result(self) -> None:
        for name, box in self.targets.items():
            box.setCurrentIndex(box.findData(self._plan.targets[name]))
        try:
            with progress(self if self.isVisible() else self.controller.window, "Reading the spells…") as report:
                reading = spells_in(self._sheet, self._plan, self.controller.state.systems, report)
        except Cancelled:
            if not self.isVisible():
                raise
            self.reject()
        except SpellforgeError as error:
            self.show_failure(str(error))
        else:
            self.show_spells(reading.spells, exact=reading.exact, problems=reading.problems, notes=self._sheet.notes)
