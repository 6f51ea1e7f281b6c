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
        state = controller.state
        self._starters, systems = spells, list(dict.fromkeys(spell.system for spell in spells))
        self.whose = DropDown("Show")
        self.whose.setMinimumContentsLength(24)
        self.whose.addItem("All of them")
        for key in systems if len(systems) > 1 else ():
            self.whose.addItem(state.systems[key].title, key)
        if not state.contexts() and len(systems) > 1:  # start with the system that is being designed in
            used = (spell.system for spell in reversed(list(state.spells.values())) if spell.system in systems)
            self.whose.setCurrentIndex(self.whose.findData(next(used, systems[0])))
        for ctx in state.contexts():
            if ctx.character.system in systems:
                self.whose.addItem(f"Those of {ctx.character.name}’s schools", ctx.id)
        self.whose.activated.connect(self._show_chosen)
        self.body.insertLayout(0, row(label("Show"), self.whose, STRETCH))
        self._show_chosen()

    def _show_chosen(self) -> None:
        state, chosen = self.controller.state, self.whose.currentData()
        if chosen in state.world.records:
            spells = within_schools(state, state.context(chosen), self._starters)
        else:
            spells = [spell for spell in self._starters if chosen in (None, spell.system)]
        self.show_spells(as_repeats(state, spells), exact=True)
