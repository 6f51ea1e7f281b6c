"""Where a cast's points come from: the caster, a staff, a rod, or the caster's health."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from spellforge.core.fields import Choice, Field, Option, Switch
from spellforge.core.form import Values
from spellforge.core.wording import counted
from spellforge.systems.context import CharacterContext, EntryBuilder
from spellforge.systems.contract import THIS_CAST
from spellforge.systems.quote import Refusal
from spellforge.systems.spell_points.caster import HEALTH, ITEMS, MAGI, POINTS, ROD, caster_of
from spellforge.systems.spell_points.magic import pricing
from spellforge.systems.spell_points.rules import Book
from spellforge.systems.spell_points.travel.areas import NORMAL, area_of
from spellforge.systems.spell_points.wounds import health


class Payment(Struct, frozen=True):
    draws: dict[str, int]  # by pool
    reasons: tuple[Refusal, ...]
    risks: tuple[str, ...]
    notes: tuple[str, ...]


def fields(ctx: CharacterContext) -> Iterator[Field]:
    if items := [Option(key, ITEMS[key]) for key in (MAGI, ROD) if key in ctx.character.pools]:
        about = "What this cannot cover comes from the caster’s own points, and then from a Staff of the Magi."
        sources = (Option(POINTS, "Own points"), *items)
        yield Choice("pay", "Pay with", POINTS, help=about, group=THIS_CAST, quick=True, options=sources)
    yield Switch("overcast", "Overcast", help="Take what the pool lacks from health.", group=THIS_CAST, remedy=True)


def payment(book: Book, ctx: CharacterContext, values: Values, cost: int, *, may_overcast: bool) -> Payment:
    """`may_overcast` says that nothing else stands in the way, so that overcasting is worth offering."""
    pools, source, lacking = ctx.character.pools, values.get("pay", POINTS), cost
    draws: dict[str, int] = {}
    reasons: list[Refusal] = []
    notes: list[str] = []
    if source == ROD:
        level, area = values["level"], area_of(book, ctx) if book.values.rod_rulings.priced_by_area else NORMAL
        base = min(pricing.cost(book, {"level": level}, caster_of(ctx).class_name, area).total, cost)
        if level > pools[ROD].whole_points:
            text = f"The rod holds {counted(pools[ROD].whole_points, 'spell level')}, and this needs {level}."
            reasons.append(Refusal(text, book.cite("rod_of_absorption"), remedy=("Use own points", {"pay": POINTS})))
        draws[ROD], lacking = level, cost - base
        notes.append(f"The rod gives {counted(level, 'spell level')} for {counted(base, 'point')} of base cost.")
    elif source == MAGI and cost and not pools[MAGI].whole_points:
        remedy = ("Use own points", {"pay": POINTS})
        reasons.append(Refusal("The staff is empty.", book.cite("staff_of_the_magi"), remedy=remedy))
    for key in (MAGI, POINTS) if source == MAGI else (POINTS, MAGI):
        if key in pools and (share := min(lacking, pools[key].whole_points)):
            draws[key], lacking = share, lacking - share
    if MAGI in draws:
        notes.append(f"The staff gives {counted(draws[MAGI], 'point')}.")
    if not lacking:
        return Payment(draws, tuple(reasons), (), tuple(notes))
    harm = f"{lacking} from health: {health.outcome_of_wound(ctx, lacking)}."
    if values["overcast"]:
        return Payment(draws | {HEALTH: lacking}, tuple(reasons), (f"Overcasting takes {harm}",), tuple(notes))
    offer = ("Overcast", {"overcast": True}) if may_overcast and not reasons else None
    # Ask for the full amount, so that the GM's override also takes any fraction of a point.
    draws[POINTS] = pools[POINTS].whole_points + lacking
    if short := ctx.shortfall(POINTS, draws[POINTS], book.cite("overcasting"), offer):
        reasons.append(replace(short, text=f"{short.text} Overcasting would take {harm}") if offer else short)
    return Payment(draws, tuple(reasons), (), tuple(notes))


def pay(book: Book, builder: EntryBuilder, draws: dict[str, int]) -> list[str]:
    """Returns what the journal should add."""
    for key, amount in draws.items():
        if key != HEALTH:
            builder.spend(key, amount)
    if harm := draws.get(HEALTH):
        return [f"overcasts for {harm} health", *health.wound(book, builder, harm)]
    return []
