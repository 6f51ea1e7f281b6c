"""Weaves that are held, and so count against the Spell Limit until they are released."""

from collections.abc import Iterator
from functools import partial

from spellforge.core.fields import Choice, Field, Option
from spellforge.core.form import Values
from spellforge.core.wording import listed
from spellforge.ledger.world import Ongoing
from spellforge.systems.contract import Action, Running
from spellforge.systems.one_power.rules import Book
from spellforge.systems.quote import Quote, nonsense
from spellforge.systems.scene import Scene, Turn

_HELD = "held-"
_ALL = "all"


def held(scene: Scene) -> dict[str, Ongoing]:
    return scene.ongoing_under(_HELD)


def held_mana(scene: Scene) -> int:
    return sum(weave.data["mana"] for weave in held(scene).values())


def hold(turn: Turn, name: str, mana: int) -> None:
    turn.start(turn.cast_key(_HELD), "spell", name, data={"mana": mana})


def release_all(turn: Turn) -> None:
    for key in held(turn):
        turn.stop(key)


def running(scene: Scene) -> list[Running]:
    return [
        Running(f"{weave.label}, held at {weave.data['mana']} mana", stop=("release", {"weave": key}))
        for key, weave in held(scene).items()
    ]


def _fields(scene: Scene, values: Values) -> Iterator[Field]:
    weaves = (Option(key, weave.label) for key, weave in held(scene).items())
    yield Choice("weave", "Weave", _ALL, options=(Option(_ALL, "Every weave"), *weaves))


def _quote(book: Book, scene: Scene, values: Values) -> Quote:
    if held(scene):
        return Quote()
    text = f"{scene.character.name} is holding no weave."
    return nonsense(text, book.cite("within_the_limit"))


def _release(turn: Turn, values: Values) -> None:
    chosen = {key: weave.label for key, weave in held(turn).items() if values["weave"] in (_ALL, key)}
    for key in chosen:
        turn.stop(key)
    turn.say(f"releases {listed(chosen.values())}")


def actions(book: Book) -> Iterator[Action]:
    yield Action(
        key="release",
        title="Release",
        about="Let go of one held weave, or of them all.",
        fields=_fields,
        quote=partial(_quote, book),
        perform=_release,
        relevant=lambda scene: bool(held(scene)),
        button=True,
    )
