"""Drink! cards, and what they do to each ability."""

from collections.abc import Iterator

from spellforge.core.breakdown import Citation
from spellforge.core.clock import DAWN, HOUR
from spellforge.core.form import Values
from spellforge.core.wording import counted
from spellforge.systems.context import CharacterContext, EntryBuilder
from spellforge.systems.contract import Running
from spellforge.systems.dragon_age.mage import PASSED_OUT, count_of
from spellforge.systems.dragon_age.rules import Book

CARDS, DRINKS, PURGES = "drink_cards", "drinks", "purges"
DRAIN, LIMIT, MANAGING = "drain-the-dragon", "hit-your-limit", "managing-drink"
SPECIAL_CARDS = {DRAIN: "Drain the Dragon", LIMIT: "Hit Your Limit"}


def cards(ctx: CharacterContext) -> int:
    return count_of(ctx, CARDS)


def modifiers(book: Book, ctx: CharacterContext, ability: str, focus: str = "") -> Iterator[tuple[int, str, Citation]]:
    table, held = book.values.drink_cards, cards(ctx)
    if held and (ability, focus) != ("willpower", "courage"):
        yield table[min(held, len(table)) - 1][ability], counted(held, "Drink! card"), book.cite("drink_cards")
    for key, name in SPECIAL_CARDS.items():
        if key in ctx.character.ongoing:
            yield book.values.special_cards[key][ability], name, book.cite("special_cards")


def running(ctx: CharacterContext) -> Iterator[Running]:
    if held := cards(ctx):
        yield Running(counted(held, "Drink! card"), stop=("sober-up", {}))
    for key, action in ((LIMIT, None), (PASSED_OUT, ("wake", Values()))):
        if effect := ctx.character.ongoing.get(key):
            yield Running(effect.label, effect.until, action)


def draw(book: Book, builder: EntryBuilder) -> None:
    most = len(book.values.drink_cards) + 1
    if cards(builder) < most:
        builder.add(CARDS, 1)
    if cards(builder) >= most:
        suffer(book, builder, LIMIT)


def discard(builder: EntryBuilder, count: int) -> int:
    """Returns how many there were to discard."""
    count = min(count, cards(builder))
    builder.add(CARDS, -count)
    return count


def suffer(book: Book, builder: EntryBuilder, card: str) -> None:
    if card == LIMIT:
        builder.start(
            card, "condition", SPECIAL_CARDS[card], lasts=book.values.hit_your_limit.hours * HOUR, ends_at=DAWN
        )
    else:
        builder.start(card, "condition", SPECIAL_CARDS[card])


def in_drink(ctx: CharacterContext) -> bool:
    """Whether any drinking is left to clear."""
    marks = (DRAIN, LIMIT, MANAGING, PASSED_OUT)
    return bool(count_of(ctx, DRINKS) or cards(ctx)) or any(key in ctx.character.ongoing for key in marks)


def sober_up(builder: EntryBuilder) -> None:
    for key in (CARDS, DRINKS, PURGES):
        if key in builder.character.values:
            builder.set(key, None)
    for key in (DRAIN, LIMIT, MANAGING, PASSED_OUT):
        builder.stop(key)
