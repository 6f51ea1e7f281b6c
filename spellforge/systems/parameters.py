"""Sliders with named steps, as the five parameters of 5th Age, of its d20 conversion and of a weave's shape are."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from spellforge.core.breakdown import Breakdown, Citation
from spellforge.core.clock import MINUTE
from spellforge.core.fields import Number, match_key
from spellforge.core.roles import Role
from spellforge.core.wording import counted
from spellforge.systems.rulebook import Count, Positive

TYPICAL = range(8, 16)
HARDEST = range(20, 26)

_ROLES = {"invocation": Role.CASTING_TIME, "range": Role.RANGE, "area": Role.AREA, "duration": Role.DURATION}

Minutes = Count
Name = Annotated[str, Meta(min_length=1)]


class SharedRules(Struct, frozen=True):
    """What the original game and its conversion both have."""

    recovery_per_hour: Count
    most_schools: Positive


class ScaleStep(Struct, frozen=True):
    """One position of a parameter's slider."""

    words: str
    reading: str = ""  # its other reading, such as a size for a number of targets
    covers: int | None = None  # in the scale's measure: seconds, targets, squares or damage
    aliases: tuple[str, ...] = ()


class Scale(Struct, frozen=True):
    key: str
    notches: tuple[ScaleStep, ...]
    measure: Callable[[str], int | None] = lambda text: None
    hurried: bool = False  # a smaller measure costs more, as with invocation

    def field(self, *, default: int | None, group: str, optional: bool = False) -> Number:
        top = len(self.notches)
        label = self.key.capitalize()
        return Number(
            self.key,
            label,
            default,
            optional,
            group=group,
            low=1,
            high=top,
            span=(1, top),
            words=self.words,
            read_words=self.read,
            role=_ROLES.get(self.key),
            aliases=(f"{self.key} time", f"{self.key}s"),
        )

    def notch(self, value: int) -> ScaleStep:
        return self.notches[value - 1]

    def words(self, value: int) -> str:
        notch = self.notch(value)
        return f"{notch.words} · {notch.reading}" if notch.reading else notch.words

    def card_words(self, value: int) -> str:
        return self.words(value).replace(" · ", ", ")

    def read(self, text: str) -> int | None:
        """The step with these words, or the cheapest that covers a measure such as `6 targets`."""
        steps, wanted = list(enumerate(self.notches, 1)), self.measure(text)
        for value, notch in steps:
            # A reading that is a measure, such as a duration worked out for a level, may have a cheaper step.
            reading = notch.reading if wanted is None else ""
            names = (notch.words, notch.words.partition(" (")[0], reading, *notch.aliases)
            shown = (self.words(value), self.card_words(value))
            if match_key(text) in map(match_key, filter(None, (*names, *shown))):
                return value
        if wanted is None:
            return None
        direction = -1 if self.hurried else 1
        return next(
            (v for v, step in steps if step.covers is not None and (step.covers - wanted) * direction >= 0), None
        )


def figure_in(pattern: str, text: str) -> int | None:
    """The number that `#` stands for."""
    found = re.fullmatch(pattern.replace("#", r"(\d{1,6})"), text.casefold())
    return int(found[1]) if found else None


targets = partial(figure_in, "# ?(?:targets?|opponents?|creatures?|people|persons?)")


def timed(minutes: int) -> ScaleStep:
    words = counted(minutes, "minute") if minutes % 60 else counted(minutes // 60, "hour")
    return ScaleStep(words if minutes else "Instant", covers=minutes * MINUTE)


def difficulty(values: Mapping[str, int], citation: Citation, scales: tuple[Scale, ...]) -> Breakdown:
    total = Breakdown()
    for scale in scales:
        value = values[scale.key]
        total = total.add(value, f"{scale.key.capitalize()}: {scale.notch(value).words}", citation)
    return total


def difficulty_band(total: int) -> str:
    """Where a difficulty stands among spells."""
    if total < TYPICAL.start:
        return "minor"
    if total in TYPICAL:
        return "typical"
    return "hard" if total < HARDEST.start else "hardest"


def seconds_of(key: str, values: Mapping[str, int], scales: tuple[Scale, ...]) -> int:
    """Of `invocation` or `duration`."""
    return next(scale for scale in scales if scale.key == key).notch(values[key]).covers or 0


def card_stats(values: Mapping[str, int], total: int, scales: tuple[Scale, ...]) -> tuple[tuple[str, str], ...]:
    stats = ((f"{s.key.capitalize()} · {values[s.key]}", s.card_words(values[s.key])) for s in scales)
    return (*stats, ("Difficulty", str(total)))
