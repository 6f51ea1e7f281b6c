"""Level, from experience or the sheet, and the mana that it brings."""

from spellforge.core.breakdown import Breakdown
from spellforge.systems.context import EntryBuilder
from spellforge.systems.dragon_age.mage import Mage, mage_of
from spellforge.systems.dragon_age.rules import Book


def _table(book: Book) -> dict[int, int]:
    return {int(level): needed for level, needed in book.values.experience.items()}


def level_of(book: Book, who: Mage) -> int:
    table = _table(book)
    earned = max((level for level, needed in table.items() if who.xp >= needed), default=None)
    if earned is None:
        return max(who.level, 1)
    return max(earned, who.level) if earned == max(table) else earned


def next_in_table(book: Book, who: Mage) -> tuple[int, int] | None:
    """The next level that experience gives, and the total that it needs."""
    level = level_of(book, who)
    return min(((higher, needed) for higher, needed in _table(book).items() if higher > level), default=None)


def most_mana(book: Book, who: Mage) -> Breakdown:
    rule, level = book.cite("mana"), level_of(book, who)
    if who.mana is not None:
        return Breakdown().add(max(who.mana, 0), "From the sheet", rule)
    rolled = sum(face for each, face in who.mana_dice.items() if int(each) <= level)
    return (
        Breakdown()
        .add(book.values.mana.base, "Base", rule)
        .add(who.magic * level, f"Magic {who.magic} for each level", rule)
        .add(rolled, "Rolled", rule)
        .at_least(0, "Never below nothing", rule)
    )


def roll_missing_mana(book: Book, builder: EntryBuilder) -> None:
    """Where mana is not typed, a die for each level that has none yet."""
    who = mage_of(builder)
    if who.mana is None:
        for level in range(1, level_of(book, who) + 1):
            if str(level) not in who.mana_dice and (face := _roll(book, builder, level)):
                builder.set("mana_dice", face, str(level))


def gain_mana(book: Book, builder: EntryBuilder, from_level: int) -> None:
    """For the levels just gained."""
    who = mage_of(builder)
    roll_missing_mana(book, builder)
    if who.mana is not None:
        for level in range(from_level + 1, level_of(book, who) + 1):
            builder.add("mana", max(who.magic + _roll(book, builder, level), 0))


def _roll(book: Book, builder: EntryBuilder, level: int) -> int:
    rule = book.values.mana
    return builder.dice.total(1, rule.die, "mana", f"Mana for level {level}") if level <= rule.last_rolled_level else 0
