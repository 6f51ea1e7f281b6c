"""Searching, filtering and sorting a spellbook, quickly enough to follow typing through 10,000 spells."""

from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from spellforge.campaign.spell_index import Listed, SpellIndex, searchable
from spellforge.campaign.state import State
from spellforge.cards.choice import SpellCard
from spellforge.core.errors import BadInput
from spellforge.core.face import CardFace
from spellforge.core.fields import folded
from spellforge.core.progress import Progress, reported, unwatched
from spellforge.core.spell import Spell
from spellforge.systems.scene import Scene
from spellforge.systems.spells import read_casting

Order = Literal["name", "cost", "school", "newest"]
NOBODY = "nobody"  # as an owner
_TELLING = 3  # letters; fewer are inside most names
_REMEMBERED = 64  # searches


class Query(Struct, frozen=True, kw_only=True):
    text: str = ""
    system: str = ""
    school: str = ""
    tag: str = ""
    owner: str = ""
    favourites: bool = False
    unpriced: bool = False
    castable_by: str = ""  # a character's id
    order: Order = "name"
    descending: bool = False

    @property
    def narrows(self) -> bool:
        return self != Query(order=self.order, descending=self.descending)

    def admits(self, spell: Spell) -> bool:
        """By the filters that need only the spell itself: all but text, school and `castable_by`."""
        return (
            (not self.system or spell.system == self.system)
            and (not self.owner or self.owner in (spell.owners or (NOBODY,)))
            and (not self.tag or self.tag.casefold() in map(str.casefold, spell.tags))
            and (spell.favourite or not self.favourites)
            and (bool(spell.unpriced) or not self.unpriced)
        )

    @property
    def asks_the_rules(self) -> bool:
        return bool(self.castable_by) or self.order == "cost"


def spells_matching(state: State, query: Query) -> list[Spell]:
    return list(filter(query.admits, state.spells.values()))


def card_of(state: State, spell: Spell, holder: Scene | None = None) -> SpellCard:
    """As `holder` has it, or else as its one owner does."""
    return SpellCard(spell, state.systems[spell.system], holder or state.owner_of(spell))


def cards_of(state: State, holder: Scene | None) -> list[SpellCard]:
    """By name: one character's, or every spell's."""
    spells = spells_matching(state, Query(owner=holder.id if holder else ""))
    return [card_of(state, spell, holder) for spell in sorted(spells, key=lambda spell: spell.name.casefold())]


class Finder:
    """For one state of a campaign. It takes from the finder before it whatever the change has left true."""

    def __init__(self, state: State, spells: Mapping[str, Spell], before: "Finder | None" = None) -> None:
        self.state = state
        self._glances: dict[Any, CardFace] = {}
        self._castable: dict[str, set[Listed]] = {}
        self._filters: Query | None = None
        self._found: dict[str, list[Listed]] = {}  # under those filters, by search
        self.index: SpellIndex
        if before and before.index.spells is spells:
            self.index = before.index
            if before._filters and not before._filters.asks_the_rules:
                self._filters, self._found = before._filters, before._found
        else:
            self.index = SpellIndex(spells, state.systems, before.index if before else None)

    def card(self, spell: Spell, holder: str = "") -> SpellCard:
        return card_of(self.state, spell, self.state.scene(holder) if holder in self.state.world.records else None)

    def glance(self, one: Listed, holder: str = "") -> CardFace:
        """A card with this spell's badge, subtitle and look, which many spells share."""
        spell = one.spell
        key = (one.figures, one.schools, spell.owners, holder, bool(spell.unpriced), spell.colour, spell.icon)
        if key not in self._glances:
            self._glances[key] = self.card(spell, holder).face
        return self._glances[key]

    def find(self, query: Query, progress: Progress = unwatched) -> list[Listed]:
        """Every word must be somewhere in a spell. In order of name, a match in the name comes first."""
        if (filters := replace(query, text="")) != self._filters:
            self._found, self._filters = {"": self._sorted(self._filtered(filters, progress), filters)}, filters
        elif len(self._found) > _REMEMBERED:
            self._found = {key: found for key, found in self._found.items() if query.text.startswith(key)}
        words = list(dict.fromkeys(map(searchable, query.text.split())))
        search = " ".join(words)
        if search not in self._found:
            # A longer search finds only what its beginning found.
            start = max((one for one in self._found if search.startswith(one)), key=len)
            found = self._found[start]
            for word in (word for word in words if word not in start.split(" ")):
                found = [one for one in found if word in one.text]
            self._found[search] = found
        by_name = (query.order, query.descending) == ("name", False)
        return _names_first(self._found[search], search, words) if words and by_name else self._found[search]

    def _filtered(self, query: Query, progress: Progress) -> list[Listed]:
        found = list(self.index.listed.values()) if query.order == "newest" else self.index.by_name
        if query.castable_by:
            found = list(filter(self._castable_by(query.castable_by, progress).__contains__, found))
        if school := query.school.casefold():
            found = [one for one in found if school in map(str.casefold, one.schools)]
        return [one for one in found if query.admits(one.spell)] if query.narrows else found

    def _castable_by(self, character: str, progress: Progress) -> set[Listed]:
        """One spell answers for all with its figures, but for those that the world or the rules single out."""
        if character in self._castable:
            return self._castable[character]
        scene = self.state.scene(character)
        system = self.state.system_of(scene)
        mentioned = system.spells_singled_out(scene)

        def allowed(spell: Spell) -> bool:
            with suppress(BadInput):  # such as a figure that a house rule has since ruled out
                return system.quote(read_casting(system, scene, {}, spell), scene).allowed
            return False

        castable, names = set[Listed](), system.named_spells
        for group in reported([one for one in self.index.alike.values() if one[0].spell.system == system.id], progress):
            special = {one for one in group if one.spell.id in mentioned or (names and folded(one.spell.name) in names)}
            castable.update(one for one in special if allowed(one.spell))
            if (usual := set(group) - special) and allowed(next(iter(usual)).spell):
                castable |= usual
        self._castable[character] = castable
        return castable

    def _sorted(self, found: list[Listed], query: Query) -> list[Listed]:
        """From the order of name, or for `newest` the order in which they came."""
        if query.order == "cost":
            found = sorted(found, key=lambda one: self.glance(one, query.owner).least_cost, reverse=query.descending)
            return sorted(found, key=lambda one: bool(one.spell.unpriced))
        if query.order == "school":
            return sorted(found, key=lambda one: (not one.schools, one.schools), reverse=query.descending)
        return found[::-1] if query.descending == (query.order == "name") else found


def _names_first(found: list[Listed], search: str, words: list[str]) -> list[Listed]:
    """Names that begin with the search, then names that hold its longest word, then the rest."""
    start, end = (bisect_left(found, edge, key=lambda one: one.name) for edge in (search, f"{search}\uffff"))
    word, rest = max(words, key=len), found[:start] + found[end:]
    if len(word) < _TELLING or not (named := [one for one in rest if word in one.name]):
        return found[start:end] + rest
    return found[start:end] + named + [one for one in rest if word not in one.name]
