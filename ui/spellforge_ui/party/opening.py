"""Opening the party's dialogs, whose modules load only when they are first wanted."""

from functools import partial

from spellforge.systems.context import CharacterContext
from spellforge_ui.session.controller import CampaignController


def open_character(controller: CampaignController, ctx: CharacterContext | None = None, *, clone: bool = False) -> None:
    from spellforge_ui.party.character_dialog import CharacterDialog

    added = CharacterDialog(controller, ctx, clone=clone).ask() and (clone or ctx is None)
    if added and (new := controller.selection.current) and controller.state.system_of(new).casts(new):
        controller.say(controller.campaign.undo_label, ("Choose spells…", partial(choose_spells, controller, new.id)))


def add_foes(controller: CampaignController) -> None:
    from spellforge_ui.party.foes_dialog import FoesDialog

    FoesDialog(controller).ask()


def choose_spells(controller: CampaignController, character_id: str = "") -> None:
    """For the chosen character by default."""
    from spellforge_ui.party.spells_dialog import ask_for_spells

    state = controller.state
    if ctx := state.context(character_id) if character_id else controller.selection.current:
        ask_for_spells(controller, ctx)
