"""What a character's play sheet says, before any layout. It starts from where they stand."""

from math import ceil

from msgspec import Struct

from spellforge.core.face import CardFace, Look
from spellforge.systems.contract import Section

MOST_BOXES = 150


class Track(Struct, frozen=True):
    """A pool as boxes to tick."""

    label: str
    maximum: int
    current: int
    recovery: str = ""

    @property
    def step(self) -> int:
        """What a box is worth: 1, unless that would take too many."""
        step = 1
        while self.maximum > step * MOST_BOXES:
            step *= 5 if str(step).startswith("1") else 2
        return step

    @property
    def boxes(self) -> list[int]:
        """The highest point that each stands for. It is spent if that is above `current`."""
        return [min(self.maximum, (box + 1) * self.step) for box in range(ceil(self.maximum / self.step))]


class PlaySheet(Struct, frozen=True, kw_only=True):
    name: str
    subtitle: str = ""
    look: Look = Look()
    tracks: tuple[Track, ...] = ()
    sections: tuple[Section, ...] = ()
    faces: tuple[CardFace, ...] = ()
    ready: frozenset[str] = frozenset()  # the titles of the spells that are in memory, or otherwise ready
    ready_heading: str = ""
