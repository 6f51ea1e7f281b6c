"""What a character's one-page sheet says, before any layout."""

from collections.abc import Iterable
from math import ceil

from msgspec import Struct

from spellforge.core.face import CardFace
from spellforge.systems.context import CharacterContext
from spellforge.systems.contract import AnySystem

MOST_BOXES = 150


class Track(Struct, frozen=True):
    """A pool as boxes to tick."""

    label: str
    maximum: int

    @property
    def step(self) -> int:
        """What a box is worth: 1, unless that would take too many."""
        step = 1
        while self.maximum > step * MOST_BOXES:
            step *= 5 if str(step).startswith("1") else 2
        return step

    @property
    def boxes(self) -> list[int]:
        return [min(self.maximum, (box + 1) * self.step) for box in range(ceil(self.maximum / self.step))]


class CharacterSheet(Struct, frozen=True, kw_only=True):
    name: str
    subtitle: str = ""
    tracks: tuple[Track, ...] = ()
    faces: tuple[CardFace, ...] = ()


def sheet_of(ctx: CharacterContext, system: AnySystem, faces: Iterable[CardFace]) -> CharacterSheet:
    character = ctx.character
    return CharacterSheet(
        name=character.name,
        subtitle=f"{system.title} · {system.tagline(ctx)}",
        tracks=tuple(Track(pool.spec.label, pool.maximum) for pool in character.pools.values() if pool.maximum > 0),
        faces=tuple(faces),
    )
