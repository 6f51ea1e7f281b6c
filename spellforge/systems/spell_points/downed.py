"""The two rolls of a character at 0 health or less: staying conscious, and surviving aid."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil

from spellforge.core.breakdown import Breakdown
from spellforge.core.dice import chance_of
from spellforge.core.form import Values
from spellforge.core.wording import number, percent
from spellforge.systems.contract import Action
from spellforge.systems.quote import Quote, Reason
from spellforge.systems.scene import Scene, Turn
from spellforge.systems.spell_points import health
from spellforge.systems.spell_points.caster import DOWN, HEALTH, caster_of, condition, is_dead
from spellforge.systems.spell_points.rules import Book


def system_shock(book: Book, constitution: int) -> Breakdown:
    table = book.values.system_shock
    row = min(constitution, len(table))
    total = Breakdown().add(table[row - 1], f"System shock at Constitution {row}", book.cite("system_shock"))
    if above := constitution - row:
        total = total.add(above * book.values.shock_above_table, f"{above} more", book.cite("shock_above_table"))
    return total


def _not_down(book: Book, scene: Scene) -> tuple[Reason, ...]:
    if condition(scene) == DOWN:
        return ()
    text = f"{scene.character.name} is {condition(scene) or 'not down'}, and has no need of this roll."
    return health.refused_if_dead(book, scene) or (Reason(text, book.cite("down")),)


def _quote_conscious(book: Book, scene: Scene, values: Values) -> Quote:
    rule = book.cite("down")
    needs = Breakdown().add(caster_of(scene).wisdom, "Wisdom", rule)
    needs = needs.add(scene.character.pools[HEALTH].whole, "Health", rule).add(-1, "A tie fails", rule)
    odds = {"success": chance_of(needs.total, 20)}
    return Quote(needs=needs, rolls_under=True, odds=odds, reasons=_not_down(book, scene))


def _stay_conscious(book: Book, turn: Turn, values: Values) -> None:
    needs = _quote_conscious(book, turn, values).needs
    passed = needs is not None and turn.dice.total(1, 20, "willpower", "Willpower") <= needs.total
    turn.record.outcome = "success" if passed else "failure"
    turn.say("stays conscious this round" if passed else "passes out")


def _survival(book: Book, scene: Scene) -> Breakdown:
    who, rule = caster_of(scene), book.cite("aid")
    found_at = scene.character.pools[HEALTH].whole if who.aid_due_at is None else who.aid_due_at
    total = system_shock(book, who.constitution)
    if (divisor := ceil(Fraction(-found_at, who.constitution))) > 1:
        label = f"Divided by {divisor}, at health {number(found_at)} of {who.constitution}"
        total = total.multiply(Fraction(1, divisor), label, rule).round_up("Whole per cent", rule)
    return total


def _awaits_aid(scene: Scene) -> bool:
    who = caster_of(scene)
    return not is_dead(scene) and not who.aided and (condition(scene) == DOWN or who.aid_due_at is not None)


def _quote_aid(book: Book, scene: Scene, values: Values) -> Quote:
    needs, name = _survival(book, scene), scene.character.name
    chance, reasons = chance_of(needs.total, 100), () if _awaits_aid(scene) else _not_down(book, scene)
    notes = (f"{name} has already lived through aid for these wounds.",) if caster_of(scene).aided else ()
    risks = (f"There is a {percent(1 - chance)} chance that the shock kills {name}.",) if chance < 1 else ()
    return Quote(needs=needs, rolls_under=True, odds={"success": chance}, reasons=reasons, risks=risks, notes=notes)


def _aid(book: Book, turn: Turn, values: Values) -> None:
    lives = turn.dice.total(1, 100, "system-shock", "System shock") <= _survival(book, turn).total
    health.await_aid(turn, None)
    if not lives:
        health.die(turn)
    elif condition(turn) == DOWN:
        turn.set("aided", True)
    turn.record.outcome = "success" if lives else "failure"
    turn.say("gets aid, and lives" if lives else "gets aid, but dies of shock", "Aid")


def actions(book: Book) -> Iterator[Action]:
    yield Action(
        key="stay-conscious",
        title="Stay conscious",
        about="Each round, roll under Wisdom plus health to crawl, bind a wound or drink.",
        quote=partial(_quote_conscious, book),
        perform=partial(_stay_conscious, book),
        relevant=lambda scene: condition(scene) == DOWN,
        button=True,
    )
    yield Action(
        key="aid",
        title="Aid",
        about="Roll system shock when help first arrives. Failure kills.",
        quote=partial(_quote_aid, book),
        perform=partial(_aid, book),
        relevant=_awaits_aid,
        button=True,
    )
