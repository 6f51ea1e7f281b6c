"""Opening the character form, whose module loads only when it is first wanted."""

from spellforge.systems.context import CharacterContext
from spellforge_ui.session.controller import CampaignController


def open_character(controller: CampaignController, ctx: CharacterContext | None = None, *, clone: bool = False) -> None:
    from spellforge_ui.party.character_dialog import CharacterDialog

    CharacterDialog(controller, ctx, clone=clone).ask()


def add_foes(controller: CampaignController) -> None:
    from spellforge_ui.party.foes_dialog import FoesDialog

    FoesDialog(controller).ask()
