"""Which spell the design is compared with."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from spellforge.core.spell import Spell
from spellforge.systems.contract import AnySystem
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.widgets.controls import menu_item, ticked

SAVED = "the saved spell"


class Comparison:
    def __init__(self, controller: CampaignController, changed: Callable[[], object]) -> None:
        self._controller, self._changed = controller, changed
        self._chosen: str | None = SAVED  # or another spell's id, or None for nothing

    def reset(self) -> None:
        self._chosen = SAVED

    def spell(self, system: AnySystem, saved: Spell | None) -> Spell | None:
        """A chosen spell that is gone, or is of another system, gives way to the saved one."""
        if self._chosen is None:
            return None
        other = self._controller.state.spells.get(self._chosen)
        return other if other and other.system == system.id else saved

    def words(self, system: AnySystem, saved: Spell | None) -> str:
        other = self.spell(system, saved)
        return "nothing" if other is None else SAVED if other is saved else other.name

    def fill_menu(self, menu: QMenu, system: AnySystem, saved: Spell | None) -> None:
        other = self.spell(system, saved)
        ticked(menu_item(menu, "Nothing", partial(self._choose, None)), other is None)
        if saved:
            ticked(menu_item(menu, SAVED.capitalize(), partial(self._choose, SAVED)), other is saved)
        menu_item(menu, "Another spell…", partial(self._pick, system))

    def _pick(self, system: AnySystem) -> None:
        from spellforge_ui.forge.spell_picker import SpellPicker

        if spell := SpellPicker(self._controller, "Compare with", "Compare", system, any_system=False).pick():
            self._choose(spell.id)

    def _choose(self, chosen: str | None) -> None:
        self._chosen = chosen
        self._changed()
