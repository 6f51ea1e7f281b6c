"""Weaves that are held, and so count against the Spell Limit until they are released."""

from collections.abc import Iterator
from functools import partial

from spellforge.core.fields import Choice, Field, Option
from spellforge.core.form import Values
from spellforge.core.wording import listed
from spellforge.ledger.world import Ongoing
from spellforge.systems.context import CharacterContext, EntryBuilder
from spellforge.systems.contract import Action, Running
from spellforge.systems.one_power.rules import Book
from spellforge.systems.quote import Quote, invalid_quote

_HELD = "held-"
_ALL = "all"


def held(ctx: CharacterContext) -> dict[str, Ongoing]:
    return ctx.ongoing_under(_HELD)


def held_mana(ctx: CharacterContext) -> int:
    return sum(weave.data["mana"] for weave in held(ctx).values())


def hold(builder: EntryBuilder, name: str, mana: int) -> None:
    builder.start(builder.cast_key(_HELD), "spell", name, data={"mana": mana})


def release_all(builder: EntryBuilder) -> None:
    for key in held(builder):
        builder.stop(key)


def running(ctx: CharacterContext) -> list[Running]:
    return [
        Running(f"{weave.label}, held at {weave.data['mana']} mana", stop=("release", {"weave": key}))
        for key, weave in held(ctx).items()
    ]


def _fields(ctx: CharacterContext, values: Values) -> Iterator[Field]:
    weaves = (Option(key, weave.label) for key, weave in held(ctx).items())
    yield Choice("weave", "Weave", _ALL, options=(Option(_ALL, "Every weave"), *weaves))


def _quote(book: Book, ctx: CharacterContext, values: Values) -> Quote:
    if held(ctx):
        return Quote()
    text = f"{ctx.character.name} is holding no weave."
    return invalid_quote(text, book.cite("within_the_limit"))


def _release(builder: EntryBuilder, values: Values) -> None:
    chosen = {key: weave.label for key, weave in held(builder).items() if values["weave"] in (_ALL, key)}
    for key in chosen:
        builder.stop(key)
    builder.say(f"releases {listed(chosen.values())}")


def actions(book: Book) -> Iterator[Action]:
    yield Action(
        key="release",
        title="Release",
        about="Let go of one held weave, or of them all.",
        fields=_fields,
        quote=partial(_quote, book),
        perform=_release,
        relevant=lambda ctx: bool(held(ctx)),
        button=True,
    )
