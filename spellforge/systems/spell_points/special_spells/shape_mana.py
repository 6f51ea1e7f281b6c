"""Shape Mana: one saved place gains a category of mana, and another loses one."""

from collections.abc import Iterator

from msgspec.structs import replace

from spellforge.core.clock import HOUR, format_duration
from spellforge.core.fields import Choice, Field, Option
from spellforge.core.form import Values
from spellforge.ledger.world import SHARED
from spellforge.systems.context import CharacterContext, EntryBuilder
from spellforge.systems.contract import Action, Running
from spellforge.systems.quote import Quote, Refusal, invalid_quote
from spellforge.systems.spell_points.magic.timing import seconds_in
from spellforge.systems.spell_points.rules import Book
from spellforge.systems.spell_points.travel import areas
from spellforge.systems.spell_points.travel.areas import AREAS

_STEPS = {"raises": 1, "lowers": -1}


def fields(book: Book, ctx: CharacterContext | None, values: Values) -> Iterator[Field]:
    if ctx:
        places = areas.place_options(book, ctx.world)
        yield Choice("raises", "Raise the mana at", optional=True, options=places)
        yield Choice("lowers", "Lower it at", optional=True, options=places)


def check(book: Book, ctx: CharacterContext, values: Values) -> Quote:
    """What would become of the two places, or why they cannot be shaped."""
    rule, world = book.cite("shape_mana"), ctx.world
    if len({values[key] for key in _STEPS if key in values}) < len(_STEPS):
        advice = " Save them first, under Places." if len(areas.saved_places(world)) < len(_STEPS) else ""
        return invalid_quote(f"Choose one place to raise, and another to lower.{advice}", rule)
    reasons, notes = [], []
    for key, step in _STEPS.items():
        place = values[key]
        before, after = (areas.area_of_place(book, world, place, further) for further in (0, step))
        if before == after:
            reasons.append(Refusal(f"{place} cannot be shaped past {AREAS[before]}. Choose another place.", rule))
        else:
            notes.append(f"{place} goes from {AREAS[before]} to {AREAS[after]}.")
    return Quote(reasons=tuple(reasons), notes=tuple(notes))


def _lasts(book: Book, values: Values) -> int:
    caster_level: int = values["caster_level"]
    return caster_level * book.values.shape_mana.hours * HOUR


def refine(book: Book, ctx: CharacterContext, values: Values, quote: Quote) -> Quote:
    checked = check(book, ctx, values)
    notes = (*checked.notes, f"It lasts {format_duration(_lasts(book, values))}.")
    # It runs on the places, which everyone shares, and not on the caster.
    return replace(quote, reasons=quote.reasons + checked.reasons, notes=notes, lasts=0)


def shape(builder: EntryBuilder, values: Values, lasts: int | None) -> None:
    shared = builder.of(SHARED)
    data = {"caster": builder.id, "raises": values["raises"], "lowers": values["lowers"]}
    label = f"Shape Mana from {values['lowers']} to {values['raises']}"
    shared.start(shared.cast_key(areas.SHAPING), "spell", label, lasts=lasts, data=data, affects_pools=True)


def take_effect(book: Book, builder: EntryBuilder, values: Values) -> list[str]:
    takes = seconds_in(book, values.get("casting_time", ""), values["caster_level"])
    shape(builder, values, builder.spell_time(takes, _lasts(book, values)))
    return [f"draws mana from {values['lowers']} to {values['raises']}"]


def running(ctx: CharacterContext) -> Iterator[Running]:
    """The character's own, and any that changes the place where they are."""
    for key, effect in areas.shapings(ctx.world).items():
        if {ctx.id, areas.place_of(ctx)} & set(effect.data.values()):
            yield Running(effect.label, effect.until, ("end-shaping", {"shaping": key}))


def _ending_fields(ctx: CharacterContext, values: Values) -> Iterator[Field]:
    active = tuple(Option(key, effect.label) for key, effect in areas.shapings(ctx.world).items())
    yield Choice("shaping", "Shape Mana", active[0].key if active else None, options=active)


def _end(builder: EntryBuilder, values: Values) -> None:
    builder.say(f"ends {areas.shapings(builder.world)[values['shaping']].label}")
    builder.of(SHARED).stop(values["shaping"])


def actions(book: Book) -> Iterator[Action]:
    yield Action(
        key="end-shaping",
        title="End a Shape Mana",
        about="Let two shaped places go back to what they were.",
        fields=_ending_fields,
        perform=_end,
        relevant=lambda ctx: bool(areas.shapings(ctx.world)),
        group=areas.GROUP,
    )
