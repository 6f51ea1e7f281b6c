"""What spell points put on paper for play."""

from collections.abc import Iterator

from msgspec.structs import replace

from spellforge.core.face import CardFace
from spellforge.core.form import Values
from spellforge.core.wording import counted, ordinal, signed, titled
from spellforge.systems.context import CharacterContext
from spellforge.systems.reference import reference_card, table
from spellforge.systems.spell_points.caster import caster_of
from spellforge.systems.spell_points.magic import pricing, spell
from spellforge.systems.spell_points.rules import Book
from spellforge.systems.spell_points.travel.areas import AREAS


def card_face(book: Book, face: CardFace, values: Values, ctx: CharacterContext | None) -> CardFace:
    """A spell with no rule of its own has its boost in the footer, which leaves the room to its description."""
    if values["special"] != "none":
        return face
    lowest = pricing.unboosted_level(book, spell.class_for(values, ctx), values["level"])
    priests = pricing.lowest_level(book, "priest", values["level"])
    differs = not ctx and values["tradition"] == spell.ANYONE and priests not in (lowest, None)
    also = f" (priest {priests})" if differs else ""
    return replace(face, text="", footnote=f"Level {lowest}{also} · +{book.values.boost} a level more")


def _changed(percent: int, added: int) -> str:
    if not percent:
        return f"Always {signed(added)}"
    parts = (f"{percent}%" if percent != 100 else "", signed(added) if added else "")
    return ", ".join(filter(None, parts)) or "Usual"


def references(book: Book, ctx: CharacterContext) -> Iterator[CardFace]:
    rules, class_name = book.values, caster_of(ctx).class_name
    rows = (
        (
            ordinal(level),
            lowest,
            *(pricing.cost(book, {"level": level}, class_name, area).total for area in AREAS),
        )
        for level in range(1, pricing.HIGHEST_SPELL_LEVEL + 1)
        if (lowest := pricing.lowest_level(book, class_name, level))
    )
    yield reference_card(
        "Spell prices",
        "spell-book",
        table(("Spell", "Level", *map(titled, AREAS)), rows),
        f"Each is cast at that level. To go higher, add {counted(rules.boost, 'point')} a level, "
        "before the mana area changes the cost.",
    )
    areas = (
        (
            titled(key),
            _changed(area.cost_percent, area.cost_added),
            _changed(area.recovery_percent, area.recovery_added),
        )
        for key, area in rules.mana_areas.items()
    )
    yield reference_card(
        "Mana areas",
        "vortex",
        table(("Mana", "Cost", "Recovery"), areas),
        "Round a cost down. It is never below 0. Your sheet has your own points an hour for each activity.",
    )
