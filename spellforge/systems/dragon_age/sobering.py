"""Getting over the drink: purging, and ending what the cards have brought."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from spellforge.core.clock import HOUR
from spellforge.core.form import Values
from spellforge.core.wording import counted, percent
from spellforge.systems.contract import Action
from spellforge.systems.dragon_age import chips, drunkenness, weaving
from spellforge.systems.dragon_age.ability_tests import Trial, quote_trial, roll
from spellforge.systems.dragon_age.drunkenness import DRAIN, LIMIT, PURGES, cards
from spellforge.systems.dragon_age.mage import PASSED_OUT, count_of, helpless
from spellforge.systems.dragon_age.rules import Book
from spellforge.systems.dragon_age.tavern import GROUP, stamina_trial
from spellforge.systems.quote import Quote, Reason, nonsense
from spellforge.systems.scene import Scene, Turn


def _at_limit(scene: Scene) -> bool:
    return LIMIT in scene.character.ongoing


def _purging(book: Book, scene: Scene) -> Trial:
    rule = book.values.purging
    limit = book.values.hit_your_limit
    if _at_limit(scene):
        return replace(stamina_trial(book, scene, limit.purge, "hit_your_limit", "a purge"), key="purging")
    return stamina_trial(book, scene, rule.second if count_of(scene, PURGES) else rule.first, "purging", "a purge")


def _staying_awake(book: Book, scene: Scene) -> Trial:
    limit = book.values.hit_your_limit
    return stamina_trial(book, scene, limit.stay_awake, "hit_your_limit", "staying awake")


def _quote_purge(book: Book, scene: Scene, values: Values) -> Quote:
    limit = book.values.hit_your_limit
    name, reasons, test = scene.character.name, list(helpless(book, scene)), _purging(book, scene)
    if _at_limit(scene):
        out = (1 - test.odds.success) * (1 - _staying_awake(book, scene).odds.success)
        risk = f"{percent(out)} chance of passing out for {counted(limit.asleep_hours, 'hour')}."
        plain = quote_trial(book, scene, values, test, reasons)
        return replace(plain, tests=(limit.purge, limit.stay_awake), risks=(risk,))
    if not cards(scene):
        reasons.append(Reason(f"{name} holds no Drink! cards.", book.cite("purging"), firm=True))
    elif count_of(scene, PURGES) >= 2:
        reasons.append(Reason(f"{name} has tried twice this evening. Only sleep is left.", book.cite("purging")))
    return quote_trial(book, scene, values, test, reasons)


def _purge(book: Book, turn: Turn, values: Values) -> None:
    rule = book.values.purging
    limit = book.values.hit_your_limit
    desperate, throw = _at_limit(turn), roll(book, turn, _purging(book, turn), values)
    if not desperate:
        turn.add(PURGES, 1)
    if throw.succeeded:
        gone = drunkenness.discard(turn, limit.discards if desperate else rule.discards)
        turn.stop(LIMIT)
        turn.say(f"purges, and discards {counted(gone, 'card')} · {throw}")
    elif desperate and not roll(book, turn, _staying_awake(book, turn), values, chips.SECOND).succeeded:
        turn.start(PASSED_OUT, "condition", "Passed out", lasts=limit.asleep_hours * HOUR)
        weaving.end(turn)
        turn.say("fails to purge, and passes out")
    else:
        turn.record.outcome = throw.outcome
        turn.say(f"fails to purge · {throw}")


def _holds(condition: str, scene: Scene) -> bool:
    return condition in scene.character.ongoing


def _quote_ending(book: Book, applies: Callable[[Scene], bool], scene: Scene, values: Values) -> Quote:
    if applies(scene):
        return Quote()
    return nonsense(f"{scene.character.name} has no need of that.", book.cite("drink_cards"))


def _lift(condition: str, said: str, turn: Turn, values: Values) -> None:
    turn.stop(condition)
    turn.say(said)


def _sober_up(turn: Turn, values: Values) -> None:
    drunkenness.sober_up(turn)
    turn.say("is sober again")


def actions(book: Book) -> Iterator[Action]:
    yield Action(
        key="purge",
        title="Purge",
        about="Discard cards, twice an evening. After Hit Your Limit it is easier, but failing risks passing out.",
        fields=lambda scene, values: chips.fields(scene, tests=2 if _at_limit(scene) else 1),
        quote=partial(_quote_purge, book),
        perform=partial(_purge, book),
        relevant=lambda scene: bool(cards(scene)) or _at_limit(scene),
        group=GROUP,
    )
    for key, title, about, said, condition in (
        ("relieve", "Step outside", "Ends Drain the Dragon.", "steps outside for a moment", DRAIN),
        ("wake", "Wake up", "Wakes someone who has passed out.", "is shaken awake", PASSED_OUT),
    ):
        yield Action(
            key=key,
            title=title,
            about=about,
            quote=partial(_quote_ending, book, partial(_holds, condition)),
            perform=partial(_lift, condition, said),
            relevant=partial(_holds, condition),
            group=GROUP,
        )
    yield Action(
        key="sober-up",
        title="Sober up",
        about="Clears the evening’s drinks and cards, as sleep does.",
        quote=partial(_quote_ending, book, drunkenness.in_drink),
        perform=_sober_up,
        relevant=drunkenness.in_drink,
        group=GROUP,
    )
