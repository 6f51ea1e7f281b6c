"""Drinking lyrium, and breaking the habit."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import prod

from msgspec.structs import replace

from spellforge.core.fields import Choice, Field, Number, options
from spellforge.core.form import Values
from spellforge.core.wording import counted, percent
from spellforge.systems.contract import Action
from spellforge.systems.dragon_age import addiction, chips
from spellforge.systems.dragon_age.ability_tests import Trial, quote_trial, roll, trial
from spellforge.systems.dragon_age.mage import MANA, count_of, mage_of
from spellforge.systems.dragon_age.rules import Book
from spellforge.systems.dragon_age.weaving import hands_full
from spellforge.systems.quote import Meter, Quote, Reason
from spellforge.systems.scene import Scene, Turn

_RESTORES = "lyrium_restores"  # by size
_TRIED = "tried-cold-turkey"


def _resisting(book: Book, scene: Scene, key: str, passed: str) -> Trial:
    target = getattr(book.values.addiction, key)
    return replace(trial(book, scene, "willpower", "self-discipline", target, "addiction"), key=key, passed=passed)


def _trials(book: Book, scene: Scene, size: str) -> list[Trial]:
    constitution, today = mage_of(scene).constitution, addiction.today(scene)
    tests = []
    if sum(today) + book.values.lyrium_doses[size] > constitution:
        tests.append(_resisting(book, scene, "in_a_day", "passing the test for the day’s total"))
    if not today and addiction.days_before_today(scene) + 1 > constitution:
        tests.append(_resisting(book, scene, "days_running", "passing the test for the run of days"))
    return tests


def _carried_in(scene: Scene, size: str) -> str | None:
    return next((place for place in ("belt", "holder") if count_of(scene, place, f"{size}-lyrium")), None)


def _remembered(scene: Scene, size: str) -> int | None:
    """What this size restored last time, for this mage or else for another."""
    amounts = (one.character.values.get(_RESTORES, {}).get(size) for one in (scene, *scene.peers()))
    return next((amount for amount in amounts if amount is not None), None)


def _fields(book: Book, scene: Scene, values: Values) -> Iterator[Field]:
    sizes = list(book.values.lyrium_doses)
    usual = next((size for size in sizes if _carried_in(scene, size)), sizes[0])
    yield Choice("size", "Potion", usual, options=options(*sizes))
    about = "The rules give no figure. Type your table’s, and it is remembered for this size."
    yield Number("restores", "Mana restored", _remembered(scene, values["size"]), optional=True, help=about)
    yield from chips.fields(scene, tests=2)


def _quote(book: Book, scene: Scene, values: Values) -> Quote:
    size = values["size"]
    tests, constitution = _trials(book, scene, size), mage_of(scene).constitution
    reasons = list(hands_full(book, scene))
    if "restores" not in values:
        text = f"Say how much mana a {size} potion restores. It is asked only once."
        reasons.append(Reason(text, book.cite("lyrium_doses"), firm=True))
    passing = prod((test.odds.success for test in tests), start=Fraction(1))
    at_risk = bool(tests) and not addiction.addicted(scene)
    hooked = 1 - passing if at_risk else Fraction(0)
    rolls = ", and then ".join(f"{test.needs.total} or more" for test in tests)
    total, run = sum(addiction.today(scene)) + book.values.lyrium_doses[size], addiction.days_before_today(scene) + 1
    calm = "Already addicted, so it can do no more harm." if addiction.addicted(scene) else "This dose is safe."
    return Quote(
        needs=tests[0].needs if tests else None,
        odds={"addiction": hooked} | ({"success": passing} if tests else {}),
        tests=tuple(test.target for test in tests),
        reasons=(*reasons, *chips.lacking(book, scene, values)),
        risks=(f"{percent(hooked)} chance of addiction. To escape it, the dice must show {rolls}.",) if at_risk else (),
        notes=() if at_risk else (calm,),
        meter=Meter(
            "Lyrium today", total, max(constitution, 0), f"{total} of {constitution} · {counted(run, 'day')} running"
        ),
    )


def _drink(book: Book, turn: Turn, values: Values) -> None:
    size, tests = values["size"], _trials(book, turn, values["size"])
    throws = [
        roll(book, turn, test, values, key) for test, key in zip(tests, (chips.FIRST, chips.SECOND), strict=False)
    ]
    hooked, at_risk = not all(throw.succeeded for throw in throws), bool(tests) and not addiction.addicted(turn)
    if not at_risk:
        turn.record.offers.clear()  # a chip would be wasted
    addiction.record_dose(turn, book.values.lyrium_doses[size])
    turn.adjust(MANA, values["restores"])
    turn.set(_RESTORES, values["restores"], size)
    if place := _carried_in(turn, size):
        turn.add(place, -1, f"{size}-lyrium")
        turn.note(f"From the {place}, which has {count_of(turn, place, f'{size}-lyrium')} more.")
    if hooked:
        turn.set_condition(addiction.ADDICTED, True)
        turn.record.outcome = "failure"
    ending = "" if not at_risk else " and becomes addicted" if hooked else " and resists addiction"
    turn.say(f"drinks {size} lyrium{ending}", "Lyrium")


def _breaking(book: Book, scene: Scene) -> Trial:
    return _resisting(book, scene, "cold_turkey", "breaking the habit")


def _cannot_break(book: Book, scene: Scene) -> Iterator[Reason]:
    name, rule = scene.character.name, book.cite("dry_day")
    if not addiction.addicted(scene):
        yield Reason(f"{name} is not addicted.", rule, firm=True)
    elif not addiction.in_withdrawal(scene):
        yield Reason(f"{name} must first go a whole day without lyrium.", rule)
    elif _TRIED in scene.character.ongoing:
        yield Reason(f"{name} has already tried today, and can again after midnight.", rule)


def _go_cold_turkey(book: Book, turn: Turn, values: Values) -> None:
    throw = roll(book, turn, _breaking(book, turn), values)
    turn.set_condition(addiction.ADDICTED, not throw.succeeded)
    turn.start(_TRIED, "timer", ends_at=0)
    turn.say(f"{'breaks' if throw.succeeded else 'fails to break'} the lyrium habit · {throw}")


def actions(book: Book) -> Iterator[Action]:
    yield Action(
        key="lyrium",
        title="Lyrium",
        about="More than Constitution in a day, or for more days running than that, risks addiction.",
        fields=partial(_fields, book),
        quote=partial(_quote, book),
        perform=partial(_drink, book),
        button=True,
    )
    yield Action(
        key="cold-turkey",
        title="Go cold turkey",
        about="An addict in withdrawal may try once a day to break the habit.",
        fields=lambda scene, values: chips.fields(scene),
        quote=lambda scene, values: quote_trial(
            book, scene, values, _breaking(book, scene), _cannot_break(book, scene)
        ),
        perform=partial(_go_cold_turkey, book),
        relevant=addiction.addicted,
        group="Tests",
    )
