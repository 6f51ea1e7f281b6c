"""Adding, changing and removing a campaign's own systems, and carrying characters and spells over to a new version."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from spellforge.campaign.play.characters import sheet_source
from spellforge.campaign.play.commands import SetSystem
from spellforge.campaign.spellbook.drafts import DesignDrafts
from spellforge.campaign.state import State
from spellforge.core.errors import BadInput, quoted, suggestion
from spellforge.core.fields import Field, match_key
from spellforge.core.form import Values, fill_leniently
from spellforge.core.spell import Spell
from spellforge.core.wording import counted, listed
from spellforge.ledger.effects import SetValue
from spellforge.ledger.entry import Entry
from spellforge.systems.contract import AnySystem
from spellforge.systems.from_data.book import book_of
from spellforge.systems.from_data.faults import Fault
from spellforge.systems.from_data.fields import Steps
from spellforge.systems.from_data.system import DataSystem
from spellforge.systems.registry import Systems
from spellforge.systems.spells import checked_spell

_MISFIT = "Its system has changed."  # begins the reason of a spell that a later version may price again


def adding(text: str) -> SetSystem:
    """The command that adds or updates the system in this file. Raises Fault."""
    return SetSystem(book_of(text).definition.id, text)


def text_of_system(systems: Systems, name: str) -> str:
    """The file of a system that is made from data. Raises BadInput."""
    system = systems.named(name)
    if not isinstance(system, DataSystem):
        raise BadInput(f"{system.title} is built in, and has no file. Change it with house rules.")
    return system.text


def system_entry(state: State, command: SetSystem) -> Entry:
    """Raises BadInput."""
    own, key = state.world.systems, command.id
    if match_key(key) in map(match_key, Systems()):
        verb = "taken. Choose another id" if command.definition else "removed"
        raise Fault(f"{quoted(key)} comes with Spellforge, and cannot be {verb}.", "id" if command.definition else "")
    if command.definition is None:
        if key not in own:
            raise BadInput(f"This campaign has no system {quoted(key)}.{suggestion(key, own)}")
        _check_unused(state, key)
        return Entry("rules", f"The system {state.systems[key].title} is removed", systems={key: None})
    new = DataSystem(command.definition, {}, {})
    if new.id != key:
        raise BadInput(f"That file describes {quoted(new.id)}, and not {quoted(key)}.")
    effects = tuple(_carried_sheets(state, new))
    summary = f"The system {new.title} is {'changed' if key in own else 'added'}"
    return Entry("rules", summary, effects=effects, systems={key: command.definition})


def carried_spells(before: State, after: State) -> dict[str, Spell]:
    """The spells that must change when systems do, by id. Raises BadInput if one would be left with no system."""
    changed = {key for key, text in before.world.systems.items() if after.world.systems.get(key) != text}
    spells = [spell for spell in before.spells.values() if spell.system in changed] if changed else []
    if orphan := next((spell for spell in spells if spell.system not in after.systems), None):
        title = before.systems[orphan.system].title
        raise BadInput(f"{title} has spells, such as {quoted(orphan.name)}. Delete them first.")
    carried = (_carried_spell(spell, before.systems[spell.system], after.systems[spell.system]) for spell in spells)
    return {new.id: new for new, old in zip(carried, spells, strict=True) if new != old}


def spells_carried_back(present: State, then: State) -> dict[str, Spell]:
    """All of today's spells, as the versions of an earlier time would hold them."""
    priced = {
        key: spell for key, spell in present.spells.items() if spell.system in then.systems and not spell.unpriced
    }
    return {**present.spells, **carried_spells(present.with_spells(priced), then)}


def newly_unpriced(before: State, after: State) -> list[Spell]:
    carried = carried_spells(before, after).values()
    return [spell for spell in carried if spell.unpriced and not before.spells[spell.id].unpriced]


def carry_drafts(drafts: DesignDrafts, systems: Systems) -> list[str]:
    """Unsaved designs keep their steps, as saved spells do. Returns the ids of the systems that have changed."""
    changed = [key for key, text in systems.own.items() if drafts.versions.get(key, text) != text]
    for key in changed:
        with suppress(Fault):  # the settings file may have been damaged
            before, after = DataSystem(drafts.versions[key], {}, {}), systems[key]
            old, new = (_by_key(system.spell_fields({}, None)) for system in (before, after))
            set_aside = (draft.design for draft in drafts.set_aside if draft.system == key)
            for design in filter(None, (drafts.designs.get(key), *set_aside)):
                design.values = _carried(design.values, old, new)
                design.original = design.original and _carried_spell(design.original, before, after)
    drafts.versions |= systems.own
    return changed


def _check_unused(state: State, key: str) -> None:
    users = [ctx.character.name for ctx in state.contexts(archived=True) if ctx.character.system == key]
    if spells := sum(spell.system == key for spell in state.spells.values()):
        users.append(counted(spells, "spell"))
    if users:
        raise BadInput(f"{state.systems[key].title} cannot be removed. It is in use by {listed(users)}.")


def _carried_sheets(state: State, new: AnySystem) -> Iterator[SetValue]:
    """A value that no longer fits becomes the nearest that does."""
    for ctx in state.contexts(archived=True):
        if ctx.character.system == new.id:
            old = state.systems[new.id]
            sheet = old.sheet(ctx)
            carried = _carried(sheet, _by_key(old.sheet_fields({}, None)), _by_key(new.sheet_fields({}, None)))
            values = fill_leniently(sheet_source(new), carried).values
            changed = (key for key in sheet | values if values.get(key) != ctx.character.values.get(key))
            yield from (SetValue(ctx.id, key, values.get(key)) for key in changed)


def _carried_spell(spell: Spell, old: AnySystem, new: AnySystem) -> Spell:
    """The value of a field that has gone is kept among the spell's extras."""
    before, after = _by_key(old.spell_fields({}, None)), _by_key(new.spell_fields({}, None))
    gone = {
        before[key].label: _words(before[key], spell.values[key])
        for key in before
        if key in spell.values.keys() - after
    }
    spell = replace(spell, values=_carried(spell.values, before, after), extras=gone | spell.extras)
    if spell.unpriced and not spell.unpriced.startswith(_MISFIT):
        return spell
    try:
        return checked_spell(new, replace(spell, unpriced=""))
    except BadInput as error:
        return replace(spell, unpriced=f"{_MISFIT} {error}")


def _by_key(fields: Iterable[Field]) -> dict[str, Field]:
    return {field.key: field for field in fields}


def _words(field: Field, value: object) -> str:
    try:
        return field.show(field.parse(value))
    except BadInput:
        return str(value)


def _carried(values: Mapping[str, Any], before: dict[str, Field], after: dict[str, Field]) -> Values:
    """A step is followed by its words, wherever they have moved to."""
    carried = {key: value for key, value in values.items() if key in after}
    for key, value in carried.items():
        old, new = before.get(key), after[key]
        if isinstance(old, Steps) and type(value) is int and old.low <= value <= old.high:
            carried[key] = new.following(old, value) if isinstance(new, Steps) else old.show(value)
    return carried
