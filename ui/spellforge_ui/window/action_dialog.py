"""The form of an action or a cast, with what it would take and risk kept up to date."""

from collections.abc import Collection
from functools import partial

from spellforge.campaign.actions import action_named
from spellforge.campaign.commands import Act, Cast
from spellforge.campaign.quoting import quote_of
from spellforge.core.clock import format_duration
from spellforge.core.errors import BadInput
from spellforge.core.form import FieldSource, Values, sketch
from spellforge.core.spell import Spell
from spellforge.systems.contract import Action
from spellforge.systems.quote import Quote
from spellforge.systems.scene import Scene
from spellforge.systems.spells import casting_source
from spellforge_ui.widgets.figures import Figures
from spellforge_ui.widgets.form_dialog import FormDialog
from spellforge_ui.widgets.text import label
from spellforge_ui.window.desk import Desk
from spellforge_ui.window.play import perform, play, refusal


class _QuotedDialog(FormDialog):
    def __init__(self, desk: Desk, scene: Scene, title: str, confirm: str) -> None:
        super().__init__(desk.window, f"{scene.character.name}: {title}", confirm)
        self._desk, self._scene = desk, scene
        desk.close_when_gone(self, scene)
        self.figures, self.notes, self.risks = Figures(), label(wrap=True), label(role="bad", wrap=True)
        for widget in (self.figures, self.notes, self.risks):
            self.body.addWidget(widget)
        self.form.changed.connect(self._preview)

    def command(self) -> Act | Cast:
        raise NotImplementedError

    def _load(self, source: FieldSource, start: Values, hidden: Collection[str] = ()) -> None:
        self.form.load(source, start, hidden)
        self._preview()

    def submit(self) -> bool:
        return perform(self._desk, self.command()) is not None

    def _preview(self) -> None:
        try:
            quote = quote_of(self._desk.state, self.command())
        except BadInput:
            quote = Quote()  # still being filled in; submitting says what is missing
        unit = quote.unit or self._desk.state.system_of(self._scene).mana
        self.figures.setVisible(self.figures.show_quote(quote, unit))
        takes = [f"Takes {format_duration(quote.takes)}."] if quote.takes else []
        for widget, lines in ((self.notes, [*quote.notes, *takes]), (self.risks, [f"⚠ {one}" for one in quote.risks])):
            widget.setText("\n".join(lines))
            widget.setVisible(bool(lines))
        self.show_problem("\n".join(refusal(self._desk, reason) for reason in quote.reasons))


class ActionDialog(_QuotedDialog):
    def __init__(self, desk: Desk, scene: Scene, action: Action, start: Values | None = None) -> None:
        super().__init__(desk, scene, action.title, action.title.rstrip("…"))
        self._action = action
        self.body.insertWidget(0, label(action.about, "muted", wrap=True))
        self._load(partial(action.fields, scene), start or {})

    def command(self) -> Act:
        return Act(self._scene.id, self._action.key, self.form.given())


class CastDialog(_QuotedDialog):
    """The quick choices of one cast of a saved spell."""

    def __init__(self, desk: Desk, scene: Scene, spell: Spell) -> None:
        system = desk.state.system_of(scene)
        super().__init__(desk, scene, spell.name, system.verb)
        self._spell, source = spell, casting_source(system, scene)
        self._load(
            source, spell.values, {field.key for field in sketch(source, spell.values).fields if not field.quick}
        )

    def command(self) -> Cast:
        return Cast(self._scene.id, self._spell.id, self.form.given())


def act(
    desk: Desk, character_id: str, action_key: str, values: Values | None = None, *, start: Values | None = None
) -> None:
    """Open an action's form, filled in from `start`, unless it has nothing to ask or is given its `values`."""
    scene = desk.state.scene(character_id)
    action = action_named(desk.state.system_of(scene), action_key)
    if values is None and sketch(partial(action.fields, scene), {}).fields:
        ActionDialog(desk, scene, action, start).ask()
    else:
        play(desk, Act(character_id, action.key, values or {}))
