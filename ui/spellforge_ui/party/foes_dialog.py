"""Adding a few foes at once, with only the numbers that matter."""

from collections.abc import Iterator

from msgspec.structs import replace

from spellforge.campaign.play.characters import foes_like
from spellforge.campaign.spellbook.importing import party_systems
from spellforge.core.fields import NAME, Field, Number
from spellforge.core.form import FOLDED, Values
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.session.play import perform
from spellforge_ui.widgets.form_dialog import FormDialog

# No sheet has keys with spaces.
_NAME = replace(NAME, key="foe name", help="Such as Ogre. Several are numbered.")
_COUNT = Number("foe count", "How many", 1, low=1, high=30)
_WITH_HEALTH = "spell-points"
_HEALTH_ALONE = {"luck": 0}  # in another game, whose monsters have no luck to lose first
_WHICH = "A spell-point monster has health, and suits any game. Choose another system to track a foe’s magic in it."


class FoesDialog(FormDialog):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller.window, "Add foes", "Add", width=520)
        self._controller = controller
        choice = controller.state.systems.choice()
        self._system = replace(choice, key="foe system", default=_WITH_HEALTH, help=_WHICH)
        self.form.load(self._fields, {})

    def submit(self) -> bool:
        sheet = self.form.given()
        name, count, system = (sheet.pop(field.key) for field in (_NAME, _COUNT, self._system))
        commands = foes_like(self._controller.state, name or "", _COUNT.parse(count or 1), system, sheet)
        label = f"{commands[0].name} and {len(commands) - 1} more appear, as foes" if len(commands) > 1 else ""
        return perform(self._controller, *commands, label=label, ask_dice=False) is not None

    def _fields(self, values: Values) -> Iterator[Field]:
        yield from (_NAME, _COUNT, self._system)
        system = self._controller.state.systems[values[self._system.key]]
        is_borrowed = system.id == _WITH_HEALTH and system.id not in party_systems(self._controller.state)
        start = system.foe_sheet | (_HEALTH_ALONE if is_borrowed else {})
        for field in system.sheet_fields(values, None):
            matters = field.key in system.foe_keys if system.foe_keys else not field.quick
            default = start.get(field.key, field.default)
            yield replace(field, default=default, group=field.group if matters else FOLDED)
