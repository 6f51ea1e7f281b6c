"""A project's timetable: the same hours each day, at so many points an hour, until it is paid for."""

from fractions import Fraction
from math import ceil, floor
from typing import Any

import msgspec
from msgspec import Struct

from spellforge.core.clock import DAY, HOUR
from spellforge.core.form import as_struct
from spellforge.systems.context import CharacterContext, EntryBuilder
from spellforge.systems.spell_points.caster import POINTS

BONDING, RECHARGING, PERMANENCY = "bonding", "recharging", "permanency"
_KEY = "project"


class Project(Struct, frozen=True, kw_only=True):
    kind: str
    label: str
    begins: int  # the moment at which the first day's hours start
    hours: int  # each day
    points_an_hour: int
    points: int  # all that it needs
    given: int = 0  # before `begins`, at an earlier pace
    about: dict[str, Any] = {}  # what its kind needs in order to finish

    @property
    def shift(self) -> int:
        """Seconds of work in a day."""
        return self.hours * HOUR

    @property
    def finish(self) -> int:
        work = max(ceil(Fraction((self.points - self.given) * HOUR, self.points_an_hour)), 1)
        days, last_day = divmod(work - 1, self.shift)
        # A bond takes whole days, so its last night's sleep comes before the roll.
        return self.begins + days * DAY + (DAY if self.kind == BONDING else last_day + 1)

    def at_work(self, moment: int) -> bool:
        return moment >= self.begins and (moment - self.begins) % DAY < self.shift

    def next_day(self, moment: int) -> int:
        """When the hours next start, later than `moment`."""
        return self.begins + ((moment - self.begins) // DAY + 1) * DAY

    def given_by(self, moment: int) -> Fraction:
        days, today = divmod(max(moment - self.begins, 0), DAY)
        return self.given + Fraction((days * self.shift + min(today, self.shift)) * self.points_an_hour, HOUR)


def project_of(ctx: CharacterContext) -> Project | None:
    effect = ctx.character.ongoing.get(_KEY)
    return as_struct(effect.data | {"begins": effect.since + effect.data["begins"]}, Project) if effect else None


def begin(builder: EntryBuilder, project: Project) -> None:
    # Stored as a delay, because a correction may move the entry.
    builder.start(
        _KEY, "project", project.label, data=msgspec.to_builtins(project) | {"begins": project.begins - builder.now}
    )


def end(builder: EntryBuilder) -> None:
    builder.stop(_KEY)


def settle(builder: EntryBuilder, project: Project) -> int:
    """End the project and return the whole points paid into it. A fraction goes back to the caster."""
    given = project.given_by(builder.now)
    kept = min(floor(given), project.points)
    if given > kept:
        builder.adjust(POINTS, given - kept)
    end(builder)
    return kept
