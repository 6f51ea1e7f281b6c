"""The form that takes a character from a paper sheet."""

from fractions import Fraction

from msgspec.structs import replace

from spellforge.campaign.characters import clone_of, sheet_of, sheet_source
from spellforge.campaign.commands import AddCharacter, EditCharacter
from spellforge.core.dice import SteadyDice
from spellforge.core.errors import SpellforgeError
from spellforge.core.form import Values
from spellforge.core.ids import new_id
from spellforge.systems.scene import Scene
from spellforge_ui.theme.colours import palette
from spellforge_ui.widgets.controls import STRETCH, Segments, row
from spellforge_ui.widgets.form_dialog import FormDialog
from spellforge_ui.widgets.name_box import NameBox
from spellforge_ui.widgets.text import Line
from spellforge_ui.window.desk import Desk
from spellforge_ui.window.play import perform

_SINCE = {"now": "From now on", "always": "It was always so"}


class CharacterDialog(FormDialog):
    """Edits `scene`, or starts a new character from it if `clone` is set."""

    def __init__(self, desk: Desk, scene: Scene | None = None, *, clone: bool = False) -> None:
        self._editing = None if clone else scene
        words = ("Edit character", "Save") if self._editing else ("New character", "Add to the party")
        super().__init__(desk.window, *words, width=620)
        self._desk, self._id = desk, self._editing.id if self._editing else new_id()
        state = desk.state
        self._drafts: dict[str, Values] = {}  # by system, so that a look at another loses nothing
        self._opened_with: Values = {}
        self.name = NameBox("Name", "Name", 22)
        self.systems = Segments(state.systems.titles(), role="")
        self.result_line = Line()
        self.body.insertWidget(0, self.name)
        self.body.insertLayout(1, row(self.systems, STRETCH))
        self.body.addWidget(self.result_line)
        self.since = Segments(_SINCE, role="")
        self.since.set_current("now")
        self.since.buttons["now"].setToolTip("The past stays as it was played.")
        self.since.buttons["always"].setToolTip(
            "Mends the entry that the value came from, and plays the later ones again."
        )
        self.buttons.insertWidget(0, self.since)
        self.since.setVisible(self._editing is not None)
        self.since.picked.connect(self._show_since)
        self.systems.setVisible(self._editing is None)
        self.systems.picked.connect(self._show_system)
        self.form.changed.connect(self._preview)
        like = scene or desk.selection.current
        self.systems.set_current(like.character.system if like else next(iter(state.systems)))
        if scene is None:
            self._show_system()
            return
        if self._editing:
            desk.close_when_gone(self, scene)
        self.name.setText(f"{scene.character.name} (copy)" if clone else scene.character.name)
        values = clone_of(state, scene.id, "").values if clone else sheet_of(state, scene).values
        self.form.load(sheet_source(state.system_of(scene), self._editing), values)
        self._opened_with = self.form.given()
        self.name.setCursorPosition(0)
        self._preview()

    def command(self) -> AddCharacter | EditCharacter:
        if self._editing:
            # Only what was changed here, since another window may have changed the rest.
            changed = {key: value for key, value in self.form.given().items() if value != self._opened_with.get(key)}
            renamed = self.name.text() != self._editing.character.name
            return EditCharacter(self._id, changed, self.name.text() if renamed else None)
        return AddCharacter(self.name.text(), self.systems.current, self.form.given(), self._id)

    def submit(self) -> bool:
        if (command := self.command()) != EditCharacter(self._id, {}) and not self._save(command):
            return False
        self._desk.selection.select(self._id)
        return True

    def show_problem(self, text: str) -> None:
        super().show_problem(text)
        self.result_line.setVisible(not text)

    def _save(self, command: AddCharacter | EditCharacter) -> bool:
        if isinstance(command, EditCharacter) and self.since.current == "always":
            from spellforge.campaign.corrections.requests import AmendSheet
            from spellforge_ui.journal.preview import correct

            return correct(self._desk, AmendSheet(command.character, command.values, command.name))
        return perform(self._desk, command) is not None

    def _show_since(self, since: str) -> None:
        self.confirm.setText("Preview…" if since == "always" else "Save")

    def _show_system(self) -> None:
        key = self.systems.current
        self.form.load(sheet_source(self._desk.state.systems[key]), self._drafts.get(key, {}))
        self._preview()

    def _preview(self) -> None:
        """The pools that the sheet comes to, as a range where dice are still to be rolled."""
        self.show_problem("")
        self._drafts[self.systems.current] = self.form.draft
        command = replace(self.command(), name=self._id)
        try:
            low, high = (
                self._desk.campaign.rehearse(command, dice=SteadyDice(luck)).state.scene(self._id).character.pools
                for luck in (Fraction(0), Fraction(1))
            )
        except SpellforgeError as error:
            self.result_line.set_colour(palette().muted)
            self.result_line.setText(str(error))
            return
        self.result_line.set_colour(palette().accent_text)
        self.result_line.setText(
            " · ".join(
                f"{pool.shape.label} {pool.maximum}"
                + (f" to {high[key].maximum}, to be rolled" if high[key].maximum != pool.maximum else "")
                for key, pool in low.items()
            )
        )
