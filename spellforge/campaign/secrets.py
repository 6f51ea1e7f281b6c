"""What the players may see. Everything that is meant for them is made from what this module lets through."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from msgspec.structs import replace

from spellforge.campaign.state import State
from spellforge.core.spell import Spell
from spellforge.ledger.effects import Join, SetValue
from spellforge.ledger.entry import Entry
from spellforge.ledger.world import PLACE, Character, World


def _foes(world: World) -> set[str]:
    return {key for key, record in world.records.items() if record.foe}


def for_players(state: State, present: World | None = None) -> State:
    """Without the foes, their spells, and what runs on their account. Give the `present` with a state of the past."""
    foes = _foes(state.world) | _foes(present or state.world)
    records = {key: _without(record, foes) for key, record in state.world.records.items() if key not in foes}
    return State(replace(state.world, records=records), state.systems, _OpenSpells(state, foes))


def open_spells(state: State, spells: Iterable[Spell]) -> list[Spell]:
    """Without those that only foes know, and with no foe among the owners of the others."""
    return list(filter(None, map(_OpenSpells(state, _foes(state.world)).seen, spells)))


def is_secret(world: World, owners: Collection[str]) -> bool:
    """Whether a spell with these owners is known to foes alone."""
    return bool(owners) and _foes(world).issuperset(owners)


def is_open(present: World, entry: Entry) -> bool:
    """Whether the players may know that it happened. Someone whose arrival is voided may have been a foe."""
    record = present.records.get(entry.character)
    return not entry.secret and (not entry.character or (record is not None and not record.foe))


def can_be_quoted(present: World, entry: Entry) -> bool:
    """Whether they may also read its words, which could tell of a foe that it touched."""
    names_no_foe = entry.kind == "fight" or is_a_move(entry) or _foes(present).isdisjoint(entry.characters())
    return is_open(present, entry) and names_no_foe


def is_a_move(entry: Entry) -> bool:
    """Whether it takes someone to another place. Foes go along with the party, and are not named."""
    moves = any(isinstance(effect, SetValue) and effect.key == PLACE for effect in entry.effects)
    return moves and not any(isinstance(effect, Join) for effect in entry.effects)


class _OpenSpells(Mapping[str, Spell]):
    """A state's spells as the players may see them. Each is judged when it is asked for, as there may be thousands."""

    def __init__(self, state: State, foes: set[str]) -> None:
        self._state, self._foes, self._party = state, foes, state.world.records.keys() - foes

    @cached_property
    def _foes_alone(self) -> set[str]:
        return _ready_for_foes_alone(self._state, self._foes)

    def seen(self, spell: Spell) -> Spell | None:
        if not spell.owners:
            return None if spell.id in self._foes_alone else spell
        if self._party.issuperset(spell.owners):
            return spell
        owners = tuple(key for key in spell.owners if key in self._party)
        return replace(spell, owners=owners) if owners else None

    def __getitem__(self, key: str) -> Spell:
        if spell := self.seen(self._state.spells[key]):
            return spell
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return (spell.id for spell in self._state.spells.values() if self.seen(spell))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _ready_for_foes_alone(state: State, foes: set[str]) -> set[str]:
    """The spells that a foe has memorised or learnt, and nobody in the party has. The archived count too."""
    theirs, ours = set[str](), set[str]()
    for ctx in state.contexts(archived=True) if foes else ():
        if ready := state.system_of(ctx).ready(ctx):
            (theirs if ctx.id in foes else ours).update(ready.spell_ids)
    return theirs - ours


def _without(record: Character, foes: set[str]) -> Character:
    ongoing = {key: effect for key, effect in record.ongoing.items() if foes.isdisjoint(map(str, effect.data.values()))}
    return record if len(ongoing) == len(record.ongoing) else replace(record, ongoing=ongoing)
