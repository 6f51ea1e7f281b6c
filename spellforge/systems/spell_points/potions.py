"""Potions of mana restoration."""

from collections.abc import Iterator
from functools import partial

from spellforge.core.dice import dice_name
from spellforge.core.fields import Choice, Field, Option
from spellforge.core.form import Values
from spellforge.core.wording import counted, number
from spellforge.systems.contract import Action
from spellforge.systems.quote import Quote
from spellforge.systems.scene import Scene, Turn
from spellforge.systems.spell_points.caster import POINTS, caster_of, is_dead
from spellforge.systems.spell_points.health import refused_if_dead
from spellforge.systems.spell_points.rules import Book

_THIRD = "greater-third"
_NAMES = {"mana": "a mana potion", "greater": "a greater mana potion", _THIRD: "a third of a greater potion"}


def _fields(book: Book, scene: Scene, values: Values) -> Iterator[Field]:
    potions = book.values.potions
    kinds = tuple(
        Option(key, f"{_NAMES[key].capitalize()} · {dice_name(one.dice, one.sides)}+{one.plus}")
        for key, one in potions.items()
    )
    yield Choice("kind", "Potion", _THIRD if caster_of(scene).thirds else "mana", options=kinds)


def _quote(book: Book, scene: Scene, values: Values) -> Quote:
    potions = book.values.potions
    one, pool, thirds = potions[values["kind"]], scene.character.pools[POINTS], caster_of(scene).thirds
    span = f"{one.dice + one.plus} to {one.dice * one.sides + one.plus}"
    notes = [f"Restores {span} points. There is room for {number(pool.maximum - pool.current)}."]
    if values["kind"] == _THIRD:
        notes.append(f"The open potion has {counted(thirds, 'third')} left." if thirds else "It opens a new potion.")
    return Quote(notes=tuple(notes), reasons=refused_if_dead(book, scene))


def _drink(book: Book, turn: Turn, values: Values) -> None:
    potions = book.values.potions
    one = potions[values["kind"]]
    gain = turn.dice.total(one.dice, one.sides, "potion", "Potion") + one.plus
    turn.adjust(POINTS, gain)
    if values["kind"] == _THIRD:
        left = (caster_of(turn).thirds or 3) - 1
        turn.set("thirds", left)
        turn.note(f"The potion has {counted(left, 'third')} left." if left else "That was the last of it.")
    turn.say(f"drinks {_NAMES[values['kind']]}", "Potion")


def actions(book: Book) -> Iterator[Action]:
    yield Action(
        key="potion",
        title="Potion",
        about="Drink a potion of mana restoration.",
        fields=partial(_fields, book),
        quote=partial(_quote, book),
        perform=partial(_drink, book),
        relevant=lambda scene: not is_dead(scene),
        button=True,
    )
