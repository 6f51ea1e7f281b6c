"""Adding a few foes at once, with only the numbers that matter."""

from collections.abc import Iterator

from msgspec.structs import replace

from spellforge.campaign.play.characters import foes_like
from spellforge.core.fields import NAME, Field, Number
from spellforge.core.form import FOLDED, Values
from spellforge.core.wording import listed
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.session.play import perform
from spellforge_ui.widgets.field_form import FieldForm
from spellforge_ui.widgets.form_dialog import FormDialog

_COUNT = Number("count", "How many", 1, low=1, high=30)
_WITH_HEALTH = "spell-points"


class FoesDialog(FormDialog):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller.window, "Add foes", "Add", width=500)
        self._controller, self._shown = controller, ""
        self.head = FieldForm()
        self.body.insertWidget(0, self.head)
        played = [ctx.character.system for ctx in controller.state.contexts()]
        usual = _WITH_HEALTH if _WITH_HEALTH in played or not played else played[0]
        system = replace(controller.state.systems.choice(), default=usual)
        self.head.load(lambda values: (replace(NAME, help="Such as Ogre. Several are numbered."), _COUNT, system), {})
        self.head.changed.connect(self._show_system)
        self._show_system()

    def submit(self) -> bool:
        head, state = self.head.given(), self._controller.state
        count = _COUNT.parse(head["count"] or 1)
        commands = foes_like(state, head["name"] or "", count, self._shown, self.form.given())
        name = f"Add {listed(command.name for command in commands)}"
        return perform(self._controller, *commands, label=name, ask_dice=False) is not None

    def _show_system(self) -> None:
        if (key := self.head.form.values["system"]) == self._shown:
            return
        self._shown, system = key, self._controller.state.systems[key]

        def fields(values: Values) -> Iterator[Field]:
            for field in system.sheet_fields(values, None):
                matters = field.key in system.foe_keys if system.foe_keys else not field.quick
                yield field if matters else replace(field, group=FOLDED)

        self.form.load(fields, system.foe_sheet)
