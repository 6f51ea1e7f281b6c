"""The starter spells with their cards, before they are added."""

from spellforge.campaign.spellbook.importing import ImportResult
from spellforge.campaign.spellbook.spell_lists import as_repeats, within_schools
from spellforge.core.spell import Spell
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.spellbook.import_preview_dialog import ImportPreviewDialog
from spellforge_ui.widgets.controls import STRETCH, DropDown, row
from spellforge_ui.widgets.text import label


def ask_for_starters(controller: CampaignController, spells: list[Spell]) -> ImportResult | None:
    dialog = StartersDialog(controller, spells)
    return dialog.outcome if dialog.ask() else None


class StartersDialog(ImportPreviewDialog):
    def __init__(self, controller: CampaignController, spells: list[Spell]) -> None:
        super().__init__(controller, "Add the starter spells")
        self._starters, systems = spells, {spell.system for spell in spells}
        self.whose = DropDown("Show")
        self.whose.setMinimumContentsLength(24)
        self.whose.addItem("All of them")
        for ctx in controller.state.contexts():
            if ctx.character.system in systems:
                self.whose.addItem(f"Those of {ctx.character.name}’s schools", ctx.id)
        self.whose.activated.connect(self._show_chosen)
        self.body.insertLayout(0, row(label("Show"), self.whose, STRETCH))
        self._show_chosen()

    def _show_chosen(self) -> None:
        state, character = self.controller.state, self.whose.currentData()
        spells = within_schools(state, state.context(character), self._starters) if character else self._starters
        self.show_spells(as_repeats(state, spells), exact=True)
