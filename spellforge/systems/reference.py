"""Making reference cards, which let a table price and cast spells on paper."""

import re
from collections.abc import Iterable, Iterator, Sequence

from spellforge.core.face import Look, ReferenceFace
from spellforge.core.fields import Field, Number
from spellforge.systems.parameters import Scale, Steps

_COLOUR = "#4a3f6b"
_MOST_STEPS = 12  # a longer slider is a quantity, and not a scale


def as_typed(text: object) -> str:
    """For Markdown, which must not read anything in a house rule's words."""
    return re.sub(r"[\\`*_|\[\]~&#]", r"\\\g<0>", " ".join(str(text).split()))


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = (map(as_typed, header), ["---"] * len(header), *(map(as_typed, row) for row in rows))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def reference_card(title: str, icon: str, *paragraphs: str) -> ReferenceFace:
    """The paragraphs are Markdown."""
    return ReferenceFace(title=title, text="\n\n".join(filter(None, paragraphs)), look=Look(_COLOUR, icon))


def sliders_card(fields: Iterable[Field], *closing: str) -> Iterator[ReferenceFace]:
    """What each step of each slider means. A system with no such slider has no card."""
    paragraphs: list[str] = []
    for field in fields:
        if isinstance(field, Number) and field.span and field.words and field.span[1] - field.span[0] < _MOST_STEPS:
            steps = range(field.span[0], field.span[1] + 1)
            words = (
                f"**{field.figure(step)}:**\N{NO-BREAK SPACE}{as_typed(field.words(step)).replace(' · ', ', ')}"
                for step in steps
            )
            paragraphs += (f"# {as_typed(field.label)}", " · ".join(words))
    if paragraphs:
        yield reference_card("Make a spell", "spell-book", *paragraphs, *closing)


def scales_card(title: str, scales: tuple[Scale, ...], closing: str) -> ReferenceFace:
    """The five scales of 5th Age, with a row for each reading of area and of effect."""
    invocation, reach, area, duration, effect = scales

    def short(steps: Steps) -> tuple[str, ...]:
        return tuple(re.sub(r"(?<=\d min)utes?| missile$", "", step.words) for step in steps)

    rows = {
        "Invocation": short(invocation.notches),
        "Range": short(reach.notches),
        "Area, in targets": tuple(str(step.covers) for step in area.notches),
        "Or as a space": short(area.kinds["space"]),
        "Duration": short(duration.notches),
        "Effect, as damage or healing": tuple(str(step.covers) for step in effect.notches),
        "Or as a modifier": tuple(step.reading for step in effect.kinds["modifier"]),
    }
    return ReferenceFace(title=title, scales=tuple(rows.items()), text=closing, look=Look(_COLOUR))
