"""The editor of a campaign's own system: its parts, the form of one, and a live trial."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPushButton, QWidget

from spellforge.campaign.own_systems.system_draft import Key, Path, SystemDraft
from spellforge.core.errors import BadInput
from spellforge.core.wording import shortened
from spellforge_ui.own_systems.outline import Outline
from spellforge_ui.own_systems.parts import TABLES, form_for
from spellforge_ui.own_systems.saving import save_system
from spellforge_ui.own_systems.trial_panel import TrialPanel
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.theme.colours import palette
from spellforge_ui.widgets.controls import STRETCH, Panel, button, column, menu_button, menu_item, row, scrolling
from spellforge_ui.widgets.dialog import Dialog, choose
from spellforge_ui.widgets.text import ElidedLabel, escape_mnemonics, heading

_SHORT = 640  # pixels


class SystemEditor(Dialog):
    def __init__(self, controller: CampaignController, draft: SystemDraft) -> None:
        parent = QApplication.activeModalWidget() or controller.window
        super().__init__(parent, "Edit a system", "Save" if draft.saved_as else "Add to the campaign")
        self._controller, self.draft = controller, draft
        self._removed: tuple[str, Key, Any] | None = None
        self.outline, self.trial = Outline(), TrialPanel(controller.state)
        self.outline.picked.connect(self._show_part)
        self.trial.changed.connect(self._show_outcomes)
        self.add = menu_button("Add", self._fill_add_menu, picture="plus")
        self._part_heading, self._area = heading(), scrolling(QWidget())
        self._tools = [
            button("", partial(self._move, -1), role="flat", picture="chevron-up", about="Move it up"),
            button("", partial(self._move, 1), role="flat", picture="chevron-down", about="Move it down"),
            button("", self._remove, role="flat", picture="trash-2", about="Remove it"),
        ]
        self.put_back = button("Put it back", self._put_back, role="small", picture="undo-2")
        self.put_back.hide()
        self.status = ElidedLabel(role="bad")
        self._lay_out()
        self.form = form_for(draft, ())
        self._show_part(())

    def _lay_out(self) -> None:
        # On a short screen the editor scrolls, which would put a button under the list out of sight.
        parts = Panel(self.add, self.outline) if self.room.height() < _SHORT else Panel(self.outline, self.add)
        parts.setFixedWidth(205)
        tools = row(self._part_heading, STRETCH, *self._tools, spacing=2)
        tools.addStrut(28)
        self.body.addLayout(layout := row(parts, column(Panel(tools, self._area)), self.trial))
        layout.setStretch(1, 9)
        layout.setStretch(2, 10)
        self.buttons.insertWidget(0, self.put_back)
        self.buttons.insertWidget(1, self.status)
        self.setObjectName("editor")  # its panels stand out from it, as they do in the main window
        self.setStyleSheet(f"#editor {{ background: {palette().window} }}")
        self.take_room(1280, 720)

    def submit(self) -> bool:
        if self.form.mistake:
            raise BadInput(self.form.mistake)
        if self.draft.faults:
            self._show_part(self._path_of(self.draft.faults[0].place))
            return False
        return self.draft.is_saved or save_system(self._controller, self.draft.command(self._controller.state.systems))

    def reject(self) -> None:
        text = "The changes to this system are not saved."
        if self.draft.is_saved or choose(
            self, "Close the editor?", text, ["Discard them"], "Keep editing", careful=True
        ):
            super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Return ends a line here, and does not save the whole system."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or isinstance(self.focusWidget(), QPushButton):
            super().keyPressEvent(event)

    def _show_part(self, path: Path) -> None:
        if old := self._area.takeWidget():  # it may be the sender of the signal that led here
            old.blockSignals(True)
            old.deleteLater()
        self.form = form_for(self.draft, path)
        self.form.setProperty("role", "plain")
        self.form.changed.connect(self._follow)
        self.form.reshaped.connect(lambda: self._show_part(self.form.path))
        self._area.setWidget(self.form)
        self.form.show()
        self._part_heading.setText(TABLES[str(path[0])].heading if path else "The system")
        for tool in self._tools:
            tool.setVisible(len(path) > 1)
        self._follow()

    def _follow(self) -> None:
        draft = self.draft
        self.show_problem("")
        self.heading.setText(shortened(draft.document["title"], 80) or "Untitled")
        self.outline.show_draft(draft, self.form.path)
        if draft.faults:
            path = self._path_of(draft.faults[0].place)
            where = draft.title(str(path[0]), path[1]) if len(path) > 1 else "Casting" if path else "The system"
            self.status.setText(f"⚠ {where}: {draft.faults[0].cause}")
        else:
            self.status.clear()
            self.trial.show_system(draft.text)
        self._show_outcomes()

    def _show_outcomes(self) -> None:
        self.form.show_outcomes(self.trial.value_words)

    def _path_of(self, place: str) -> Path:
        table, _, rest = place.partition(".")
        if table == "casting":
            return (table,)
        keys = self.draft.keys(table) if table in TABLES else []
        return next(((table, key) for key in keys if str(key) == rest.partition(".")[0]), ())

    def _fill_add_menu(self, menu: QMenu) -> None:
        for name, table in TABLES.items():
            if table.one:
                menu_item(menu, table.one, partial(self._add, name))
            else:
                menu_item(menu, "A roll, or a duration", partial(self._show_part, (name,)))

    def _add(self, table: str) -> None:
        self._show_part((table, self.draft.add(table)))
        if first := self.form.findChild(QLineEdit):
            first.setFocus()
            first.selectAll()

    def _move(self, by: int) -> None:
        table, key = self.form.path
        self._show_part((table, self.draft.move(str(table), key, by)))

    def _remove(self) -> None:
        table, key = str(self.form.path[0]), self.form.path[1]
        self.put_back.setText(escape_mnemonics(f" Put back {shortened(self.draft.title(table, key), 24)}"))
        self.put_back.show()
        self._removed = (table, key, self.draft.remove(table, key))
        self._show_part(next(((table, other) for other in self.draft.keys(table)), ()))

    def _put_back(self) -> None:
        self.put_back.hide()
        if self._removed:
            table, key, part = self._removed
            self._show_part((table, self.draft.add(table, part, str(key))))
