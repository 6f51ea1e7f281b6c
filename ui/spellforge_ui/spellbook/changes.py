"""What can be done to the selected spells. Each is one undo step, so none asks first."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu

from spellforge.campaign.campaign import named
from spellforge.campaign.spellbook import duplicates, with_owner, with_tag
from spellforge.core.errors import quoted
from spellforge.core.form import checked_name
from spellforge.core.progress import reported
from spellforge.core.spell import Spell
from spellforge.core.wording import counted
from spellforge_ui.printing.look_dialog import edit_look
from spellforge_ui.widgets.controls import menu_item
from spellforge_ui.widgets.dialog import Dialog, progress
from spellforge_ui.widgets.toast import Offer
from spellforge_ui.window.desk import Desk

_MOST_TAGS = 30  # in a menu


def undo_offer(desk: Desk) -> Offer:
    """It undoes the change that was just made, and never a later one."""
    made = desk.campaign.stamp
    return "Undo", lambda: desk.undo() if desk.campaign.stamp == made else None


class Changes(QObject):
    made = Signal(list)  # the ids of new spells

    def __init__(self, desk: Desk, selected: Callable[[], list[Spell]], tags: Callable[[], list[str]]) -> None:
        super().__init__(desk)
        self._desk, self._selected, self._tags = desk, selected, tags

    def open(self) -> None:
        for spell in self._selected()[:1]:
            self._desk.spell_opened.emit(spell)

    def print(self) -> None:
        if spells := self._selected():
            self._desk.print_wanted.emit([spell.id for spell in spells])

    def restyle(self) -> None:
        edit_look(self._desk, self._selected())

    def copy_as_text(self) -> None:
        from spellforge.exchange import chat

        if spells := self._selected():
            QApplication.clipboard().setText(chat.write(spells, self._desk.state.systems))
            self._desk.say(f"Copied {named(spells)}\nPaste it into a chat, or into another Spellforge.")

    def duplicate(self) -> None:
        spells = self._selected()
        if copies := self._save(spells, f"Duplicate {named(spells)}", lambda now: duplicates(self._desk.state, now)):
            self.made.emit([spell.id for spell in copies])

    def delete(self) -> None:
        def work() -> list[Spell]:
            self._desk.campaign.delete_spells(spell.id for spell in spells)
            return spells

        if (spells := self._selected()) and self._desk.attempt(work):
            self._desk.say(f"Deleted {named(spells)}\nPast casts stay as they were.", undo_offer(self._desk))

    def star(self, spells: list[Spell] | None = None) -> None:
        """Takes the stars off where all have one."""
        spells = spells or self._selected()
        wanted = not all(spell.favourite for spell in spells)
        label = f"{'Star' if wanted else 'Unstar'} {named(spells)}"
        self._save(spells, label, lambda now: [replace(spell, favourite=wanted) for spell in now])

    def offer_owners(self, menu: QMenu) -> None:
        """A character takes only spells of their own system."""
        spells, scenes = self._selected(), self._desk.state.scenes()
        for scene in scenes:
            theirs = [spell for spell in spells if spell.system == scene.character.system]
            has = bool(theirs) and all(scene.id in spell.owners for spell in theirs)
            name, system = scene.character.name, self._desk.state.system_of(scene).title
            words = name if len(theirs) == len(spells) else f"{name} ({counted(len(theirs), f'{system} spell')})"
            give = partial(self._give, theirs, scene.id, name, not has)
            item = menu_item(menu, words if theirs else f"{name} (uses {system})", give)
            item.setEnabled(bool(theirs))
            item.setCheckable(True)
            item.setChecked(has)
        if not scenes:
            menu.addAction("Add a character first").setEnabled(False)

    def offer_tags(self, menu: QMenu) -> None:
        spells = self._selected()
        menu_item(menu, "New tag…", lambda: _TagDialog(self._desk, spells, self._tag).ask())
        menu.addSeparator()
        theirs = dict.fromkeys(tag for spell in spells for tag in spell.tags)
        offered = {tag.casefold(): tag for tag in (*theirs, *self._tags())}
        for key, tag in list(offered.items())[: max(_MOST_TAGS, len(spells[0].tags) if spells else 0)]:
            has = all(key in map(str.casefold, spell.tags) for spell in spells)
            item = menu_item(menu, tag, partial(self._tag, spells, tag, not has))
            item.setCheckable(True)
            item.setChecked(has)

    def _give(self, spells: list[Spell], character: str, name: str, owned: bool) -> None:
        label = f"Give {named(spells)} to {name}" if owned else f"Take {named(spells)} from {name}"
        self._save(spells, label, lambda now: with_owner(now, character, owned=owned))

    def _tag(self, spells: list[Spell], tag: str, tagged: bool = True) -> None:
        label = f"Tag {named(spells)} {quoted(tag)}" if tagged else f"Take the tag {quoted(tag)} off {named(spells)}"
        self._save(spells, label, lambda now: with_tag(now, tag, tagged=tagged))

    def _save(self, spells: list[Spell], label: str, change: Callable[[list[Spell]], list[Spell]]) -> list[Spell]:
        """`change` is given the spells as they are stored by then, so that another writer's edit is kept."""
        campaign = self._desk.campaign

        def work() -> list[Spell]:
            with progress(self._desk.window, f"{label}…") as report, campaign.exclusively():
                changed = change([campaign.state.spell(spell.id) for spell in spells])
                return campaign.save_spells(reported(changed, report), label)

        return (self._desk.attempt(work) if spells else None) or []


class _TagDialog(Dialog):
    def __init__(self, desk: Desk, spells: list[Spell], tag: Callable[[list[Spell], str], None]) -> None:
        super().__init__(desk.window, f"Tag {named(spells)}", "Add the tag")
        self._tag = partial(tag, spells)
        self.name = QLineEdit(placeholderText="Such as combat, or session 4")
        self.name.setAccessibleName("Tag")
        self.body.addWidget(self.name)

    def submit(self) -> bool:
        self._tag(checked_name(self.name.text()))
        return True
