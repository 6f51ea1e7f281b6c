"""The systems of one campaign."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct

from spellforge.core.fields import Choice, Option
from spellforge.systems.contract import AnySystem

RuleValues = Mapping[str, Any]


class SystemSource(Struct, frozen=True):
    """Makes a system, from a class or from data, under a campaign's default rules and its house rules."""

    id: str
    title: str
    make: Callable[[RuleValues, RuleValues], AnySystem]


def _built_in(system_id: str, title: str, place: str) -> SystemSource:
    """Its package is imported on first use, since most campaigns play only one or two."""
    return SystemSource(system_id, title, lambda base, house: resolve_name(f"{__package__}.{place}")(base, house))


BUILT_IN = [
    _built_in("fifth-age", "5th Age", "fifth_age.saga:FifthAge"),
    _built_in("fifth-age-d20", "5th Age d20", "fifth_age.d20:FifthAgeD20"),
    _built_in("one-power", "One Power", "one_power.system:OnePower"),
    _built_in("spell-points", "Spell points", "spell_points.system:SpellPoints"),
    _built_in("dragon-age", "Dragon Age", "dragon_age.system:DragonAge"),
]


class Systems(Mapping[str, AnySystem]):
    """The systems under one campaign's rules, by id. With no arguments, under the shipped rules."""

    def __init__(
        self,
        base: RuleValues | None = None,
        house: RuleValues | None = None,
        sources: Sequence[SystemSource] = BUILT_IN,
    ) -> None:
        self.base = base or {}
        self.house = house or {}
        self._sources = {source.id: source for source in sources}
        self._made: dict[str, AnySystem] = {}

    def __getitem__(self, system_id: str) -> AnySystem:
        if system_id not in self._made:
            self._made[system_id] = self._sources[system_id].make(self.base, self.house)
        return self._made[system_id]

    def __contains__(self, system_id: object) -> bool:
        return system_id in self._sources

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)

    def titles(self) -> dict[str, str]:
        """By id, without loading any."""
        return {key: source.title for key, source in self._sources.items()}

    def choice(self) -> Choice:
        return Choice("system", "System", options=tuple(Option(*pair) for pair in self.titles().items()))

    def named(self, text: str) -> AnySystem:
        """The system that a user means. Raises BadInput."""
        return self[self.choice().parse(text)]

    def under(self, house: RuleValues) -> "Systems":
        return self if house == self.house else Systems(self.base, house, list(self._sources.values()))

    def resolved(self) -> dict[str, Any]:
        """Every rule's default, as a new campaign stores them."""
        return {f"{name}.{key}": value for name in self for key, value in self[name].rulebook.defaults.items()}
