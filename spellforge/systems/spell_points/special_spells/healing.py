"""A healing spell, which heals the characters that its cast names."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from spellforge.core.fields import Choices, Field, Number, Option, Text
from spellforge.core.form import FOLDED, Values
from spellforge.systems.context import CharacterContext, EntryBuilder
from spellforge.systems.quote import Quote, Refusal
from spellforge.systems.spell_points.rules import Book
from spellforge.systems.spell_points.wounds import health

_AMOUNT = re.compile(r"(?:([1-9]\d?)?d([1-9]\d?)(?:\+|$))?(\d{1,4})?")


class _Amount(Text, frozen=True, kw_only=True):
    def parse(self, raw: object) -> str:
        if not _AMOUNT.fullmatch(text := "".join(str(raw).casefold().split())) or text.endswith("+"):
            raise self._bad(raw)
        return text

    @property
    def accepts(self) -> str:
        return "dice such as 2d8+1, or a number"


DICE = _Amount("heals", "Heals", help="Dice such as 2d8+1. A cast can then name whom it heals.", group=FOLDED)


def applies(values: Values) -> bool:
    return DICE.key in values or "heal" in values.get("school", "").casefold()


def fields(book: Book, ctx: CharacterContext | None, values: Values) -> Iterator[Field]:
    if ctx:
        yield Choices("targets", "Heal", options=(Option(ctx.id, ctx.character.name), *ctx.peer_options()))
        about = f"For each of them. Leave it empty to roll {values[DICE.key]}." if DICE.key in values else "For each."
        yield Number("amount", "Healing", optional=True, help=about, low=1)


def refine(book: Book, ctx: CharacterContext, values: Values, quote: Quote) -> Quote:
    reasons = [reason for target in values["targets"] for reason in health.refused_if_dead(book, ctx.of(target))]
    if values["targets"] and not values.keys() & {DICE.key, "amount"}:
        text = "Say how much it heals, or give the spell its dice in the Forge."
        reasons.append(Refusal(text, book.cite("healing"), overridable=False))
    return replace(quote, reasons=(*quote.reasons, *reasons), asks=DICE.key in values and not values["targets"])


def take_effect(book: Book, builder: EntryBuilder, values: Values) -> list[str]:
    news = []
    for target in map(builder.of, values["targets"]):
        amount = values.get("amount") or _roll(target, values[DICE.key])
        news.append(f"restores {health.heal(book, target, amount)} to {target.character.name}")
    return news


def _roll(target: EntryBuilder, dice: str) -> int:
    found = _AMOUNT.fullmatch(dice)
    assert found is not None
    count, sides, plus = (int(part or 0) for part in found.groups())
    label = f"Healing for {target.character.name}"
    return plus + (target.dice.total(count or 1, sides, f"healing-{target.id}", label) if sides else 0)
