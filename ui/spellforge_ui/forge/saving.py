"""Putting a design in the spellbook."""

from msgspec.structs import replace

from spellforge.core.errors import quoted
from spellforge.core.ids import new_id
from spellforge.core.spell import Spell
from spellforge.systems.context import CharacterContext
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.widgets.dialog import choose

REPLACE, KEEP_BOTH, TAKE_SAVED = "Replace it", "Save as a new spell", "Take the saved one"


def save_design(
    controller: CampaignController,
    spell: Spell,
    original: Spell | None,
    caster: CharacterContext | None,
    *,
    clash: bool,
) -> Spell | None:
    """A new name may mean a new spell made from the old one, so that asks before replacing it.

    So does a `clash` with an edit that was made elsewhere. Returns the spell that the design should now show.
    """
    answer: str | None = REPLACE if original else KEEP_BOTH
    if original and clash:
        text = (
            f"{quoted(original.name)} has been changed elsewhere since you opened it, in a part that you changed too."
        )
        answer = choose(controller.window, "Save the spell", text, [TAKE_SAVED, REPLACE, KEEP_BOTH])
        if answer == TAKE_SAVED:
            return original
    elif original and original.name != spell.name.strip():
        text = f"This design began as {quoted(original.name)}, and now has another name."
        answer = choose(controller.window, "Save the spell", text, [REPLACE, KEEP_BOTH])
    if answer is None:
        return None
    if answer == KEEP_BOTH:
        spell = replace(spell, id=new_id(), owners=(caster.id,) if caster else (), favourite=False)
    saved = controller.attempt(lambda: controller.campaign.save_spells([spell]))
    if saved:
        controller.say(f"Saved {saved[0].name}")
    return saved[0] if saved else None
