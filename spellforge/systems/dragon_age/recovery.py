"""Rest and sleep."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from spellforge.core import limits
from spellforge.core.clock import HOUR
from spellforge.core.dice import dice_name
from spellforge.core.fields import Option
from spellforge.core.wording import number, signed
from spellforge.systems.contract import Event
from spellforge.systems.dragon_age import drunkenness, weaving
from spellforge.systems.dragon_age.mage import MANA, PASSED_OUT, mage_of
from spellforge.systems.dragon_age.rules import Book
from spellforge.systems.scene import Scene, Turn

ACTIVITIES = (Option("active", "Active"), Option("rest", "Resting"), Option("sleep", "Sleeping", ("asleep",)))
_REST, _SLEEP = "resting-since", "sleeping-since"


def hourly_words(book: Book, scene: Scene) -> str:
    magic = mage_of(scene).magic
    return f"{dice_name(1, book.values.recovery.die)}{signed(magic) if magic else ''} an hour"


def follow_activity(turn: Turn) -> None:
    """Start or stop counting the hours. Going between rest and sleep keeps the hour that has begun."""
    activity = mage_of(turn).activity
    for timer, runs in ((_REST, activity != "active"), (_SLEEP, activity == "sleep")):
        if not runs:
            turn.stop(timer)
        elif timer not in turn.character.ongoing:
            turn.start(timer, "timer")
    _unwind(turn)


def break_sleep(turn: Turn) -> None:
    if _SLEEP in turn.character.ongoing:
        turn.start(_SLEEP, "timer")


def _unwind(turn: Turn) -> None:
    """What rest and sleep end."""
    activity = mage_of(turn).activity
    if activity != "active" and weaving.woven(turn):
        weaving.end(turn)
        turn.note("The weave ends.")
    if activity == "sleep" and drunkenness.in_drink(turn):
        drunkenness.sober_up(turn)
        turn.note("Sleep clears the evening’s drinking.")


def events(book: Book, scene: Scene) -> Iterator[Event]:
    ongoing, full = scene.character.ongoing, scene.character.pools[MANA].full

    def next_whole(timer: str, period: int) -> int:
        return scene.now + period - (scene.now - ongoing[timer].since) % period

    if _REST in ongoing and (not full or weaving.woven(scene) or (_SLEEP in ongoing and drunkenness.in_drink(scene))):
        yield Event(next_whole(_REST, HOUR), "rest", partial(_rest_an_hour, book), HOUR, _hours_to_fill(book, scene))
    # After the hour's rest, so that the last hour of a whole sleep rolls its die as any other does.
    if _SLEEP in ongoing and not full:
        yield Event(next_whole(_SLEEP, book.values.recovery.full_sleep_hours * HOUR), "sleep", _sleep_through)
    if (out := ongoing.get(PASSED_OUT)) and out.until is not None:
        yield Event(out.until, "wake", _sleep_it_off)


def _hours_to_fill(book: Book, scene: Scene) -> int:
    """With average dice."""
    rule, pool = book.values.recovery, scene.character.pools[MANA]
    if _SLEEP in scene.character.ongoing:
        return rule.full_sleep_hours
    magic = mage_of(scene).magic
    gains = sum(max(face + magic, 0) for face in range(1, rule.die + 1))
    return (pool.maximum - pool.whole) * rule.die // gains if gains else limits.DURATION


def _sleep_through(turn: Turn) -> None:
    turn.set_pool(MANA, turn.character.pools[MANA].maximum)
    turn.say("has slept well, and has all mana back", "Slept")


def _rest_an_hour(book: Book, turn: Turn) -> None:
    _unwind(turn)
    if not turn.character.pools[MANA].full:
        rolled = turn.dice.amount(1, book.values.recovery.die, "rest", f"{turn.character.name}’s rest")
        gain = max(rolled + mage_of(turn).magic, Fraction(0))
        turn.adjust(MANA, gain)
        turn.say(f"recovers {number(gain)} mana")
    elif turn.record.effects:
        turn.say("settles down")


def _sleep_it_off(turn: Turn) -> None:
    drunkenness.sober_up(turn)
    turn.say("has slept off the drink")
