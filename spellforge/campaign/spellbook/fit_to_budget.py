"""Fit to budget: the nearest versions of a design that the caster can cast."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence

from msgspec import Struct

from spellforge.core.fields import Number
from spellforge.core.form import Values, fill_leniently
from spellforge.systems.context import CharacterContext
from spellforge.systems.contract import AnySystem, Casting
from spellforge.systems.quote import Quote
from spellforge.systems.spells import casting_source

_OFFERED = 4


class CheaperDesign(Struct, frozen=True):
    changes: Values
    price: int
    words: str  # such as "Range 3 → 2, Effect 4 → 1"


def nearest_versions(
    system: AnySystem, ctx: CharacterContext, casting: Casting, locked: Collection[str] = ()
) -> list[CheaperDesign]:
    """The fewest slider steps first: spread over all the sliders, or taken from one of them as far as it goes."""
    source, start = casting_source(system, ctx), casting.values
    fields = fill_leniently(source, start).fields
    sliders = [f for f in fields if isinstance(f, Number) and f.span and f.key in start and f.key not in locked]

    def quote(values: Values) -> Quote:
        return system.quote(Casting(fill_leniently(source, values).values, casting.name, casting.spell), ctx)

    found: dict[tuple[int, ...], Values] = {}
    for first in (None, *sliders):
        if values := _lowered(quote, start, sliders, first):
            found.setdefault(tuple(start[f.key] - values[f.key] for f in sliders), values)
    versions = []
    for steps in sorted(found, key=lambda steps: (sum(steps), sum(map(bool, steps))))[:_OFFERED]:
        values = found[steps]
        moved = [f for f in sliders if values[f.key] != start[f.key]]
        words = ", ".join(f"{f.label} {start[f.key]} → {values[f.key]}" for f in moved)
        versions.append(CheaperDesign({f.key: values[f.key] for f in moved}, quote(values).price, words))
    return [version for version in versions if version.changes]


def _lowered(
    quote: Callable[[Values], Quote], values: Values, sliders: Sequence[Number], first: Number | None
) -> Values | None:
    """Lowers `first` while it can, and then whichever slider stands highest, until the rules allow the cast."""
    now = quote(values)
    while not now.allowed:
        for slider in sorted(sliders, key=lambda slider: (slider is not first, slider.low - values[slider.key])):
            if step := _cheaper(quote, values, slider, now.price):
                values, now = step
                break
        else:
            return None
    return values


def _cheaper(
    quote: Callable[[Values], Quote], values: Values, slider: Number, price: int
) -> tuple[Values, Quote] | None:
    """The highest lower step that costs less. Rounding can leave a single step at the same price."""
    highest = values[slider.key] - 1
    if slider.span and highest > (end := slider.span[1]):  # typed, and perhaps too far out to go step by step
        past_the_end = range(end + 1, highest + 1)
        highest = end + bisect_left(
            past_the_end, True, key=lambda setting: not quote(values | {slider.key: setting}).allowed
        )
    for value in range(highest, slider.low - 1, -1):
        lower = quote(tried := values | {slider.key: value})
        if not all(reason.overridable for reason in lower.reasons) or lower.price > price:
            return None
        if lower.price < price:
            return tried, lower
    return None
