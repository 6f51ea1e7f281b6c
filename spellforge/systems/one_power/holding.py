"""Weaves that are held or still last, and so count against the Spell Limit until they end or are released."""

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


def kept_up(book: Book, ctx: CharacterContext) -> dict[str, Ongoing]:
    """The held weaves, and the lasting ones that are not tied off."""
    if book.values.tying_off:
        return held(ctx)
    return {key: weave for key, weave in ctx.character.ongoing.items() if weave.kind == "spell" and weave.data}


def held_mana(book: Book, ctx: CharacterContext) -> int:
    return sum(weave.data["mana"] for weave in kept_up(book, ctx).values())


def hold(builder: EntryBuilder, name: str, mana: int) -> None:
    builder.start(builder.cast_key(_HELD), "spell", name, data={"mana": mana})


def release_all(book: Book, builder: EntryBuilder) -> None:
    for key in kept_up(book, builder):
        builder.stop(key)


def running(book: Book, ctx: CharacterContext) -> Iterator[Running]:
    counting = kept_up(book, ctx)
    for key, weave in ctx.character.ongoing.items():
        if key in counting:
            mana = weave.data["mana"]
            label = f"{weave.label} ({mana} mana)" if weave.until else f"{weave.label}, held at {mana} mana"
            yield Running(label, weave.until, ("release", {"weave": key}))
        elif weave.kind == "spell":
            yield Running(weave.label, weave.until, ("end-spell", {"spell": key}))


def _fields(book: Book, ctx: CharacterContext, values: Values) -> Iterator[Field]:
    weaves = (Option(key, weave.label) for key, weave in kept_up(book, ctx).items())
    yield Choice("weave", "Weave", _ALL, options=(Option(_ALL, "Every weave"), *weaves))


def _quote(book: Book, ctx: CharacterContext, values: Values) -> Quote:
    if kept_up(book, ctx):
        return Quote()
    text = f"{ctx.character.name} is holding no weave."
    return invalid_quote(text, book.cite("within_the_limit"))


def _release(book: Book, builder: EntryBuilder, values: Values) -> None:
    chosen = {key: weave.label for key, weave in kept_up(book, builder).items() if values["weave"] in (_ALL, key)}
    for key in chosen:
        builder.stop(key)
    builder.say(f"releases {listed(chosen.values())}")


def actions(book: Book) -> Iterator[Action]:
    yield Action(
        key="release",
        title="Release",
        about="Let go of one held or lasting weave, or of them all.",
        fields=partial(_fields, book),
        quote=partial(_quote, book),
        perform=partial(_release, book),
        relevant=lambda ctx: bool(kept_up(book, ctx)),
        button=True,
    )
