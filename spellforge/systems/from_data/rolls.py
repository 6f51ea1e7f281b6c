"""Formulas with dice: their exact odds, and rolling them."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import prod

from spellforge.core.dice import AverageDice, Dice
from spellforge.systems.from_data.arithmetic import Amount
from spellforge.systems.from_data.formulas import Formula, dice_of
from spellforge.systems.from_data.scope import Scope, bounded

Ways = tuple[tuple[Amount, int], ...]  # each total, and in how many ways the dice can show it

# A term such as max(d20, d20) has hundreds of outcomes to count, and each slider step asks for its odds again.
_counted: dict[object, Ways] = {}
_MOST_KEPT = 64


def chances(scope: Scope, place: str) -> dict[Amount, Fraction]:
    """Of each total of the formula at this place. Raises Fault."""
    counted = totals(scope, place)
    every = sum(counted.values())
    return {total: Fraction(ways, every) for total, ways in counted.items()}


def highest(scope: Scope, place: str) -> Amount:
    """Raises Fault."""
    return max(totals(scope, place))


def totals(scope: Scope, place: str) -> dict[Amount, int]:
    """In how many ways each can come up. Raises Fault."""
    fixed: Amount = 0
    rolled: Ways = ((0, 1),)
    with scope.at(place) as formula:
        for sign, term in formula.terms:
            if term.dice:
                rolled = _summed(rolled, _ways(scope, term), sign)
            else:
                fixed += sign * bounded(scope.evaluate(term))
        for total, _ in (min(rolled), max(rolled)):
            bounded(total + fixed)
    return {total + fixed: ways for total, ways in rolled}


def roll(scope: Scope, place: str, dice: Dice, label: str) -> Amount:
    """Raises Fault."""
    scope.roll = lambda leaf: dice.total(*dice_of(leaf), place, label)
    return scope.number(place)


def again_and_again(scope: Scope, place: str, dice: Dice, label: str) -> Iterator[Amount]:
    """Each is a `roll`, but the formula is worked out only once for each way that its dice fall. Raises Fault."""
    leaves = {leaf: dice_of(leaf) for leaf in scope.book.formulas[place].dice}

    @cache
    def result(*totals: int) -> Amount:
        scope.roll = dict(zip(leaves, totals, strict=True)).__getitem__
        return scope.number(place)

    while True:
        yield result(*[dice.total(count, sides, place, label) for count, sides in leaves.values()])


def gain(scope: Scope, place: str, dice: Dice, label: str, settle: Callable[[Amount], int]) -> Amount:
    """A roll that goes into a pool, as `settle` rounds it. For a forecast it is the exact mean. Raises Fault."""
    formula = scope.book.formulas[place]
    if not (formula.dice and isinstance(dice, AverageDice)):
        return settle(roll(scope, place, dice, label))
    odds = totals(scope, place)
    mean = Fraction(sum(settle(total) * ways for total, ways in odds.items()), sum(odds.values()))
    # Luck runs from 0 to 1, and moves the mean towards the worst or the best total.
    luck = dice.amount(1, 2, place, label) - 1
    extreme = settle(max(odds) if 2 * luck > 1 else min(odds))
    return mean + (extreme - mean) * abs(2 * luck - 1)


def _ways(scope: Scope, term: Formula) -> Ways:
    if term.name:
        return _dice_ways(*dice_of(term.name))
    key = (term, scope.inputs(term))
    if key not in _counted:
        if len(_counted) >= _MOST_KEPT:
            _counted.clear()
        _counted[key] = _count_ways(scope, term)
    return _counted[key]


def _count_ways(scope: Scope, term: Formula) -> Ways:
    found = Counter[Amount]()
    for outcome in product(*(_dice_ways(*dice_of(leaf)) for leaf in term.dice)):
        scope.roll = {leaf: total for leaf, (total, _) in zip(term.dice, outcome, strict=True)}.__getitem__
        found[bounded(scope.evaluate(term))] += prod(ways for _, ways in outcome)
    return tuple(found.items())


@cache
def _dice_ways(count: int, sides: int) -> Ways:
    one = tuple((face, 1) for face in range(1, sides + 1))
    return one if count == 1 else _summed(_dice_ways(count - 1, sides), one, 1)


@lru_cache(maxsize=256)
def _summed(first: Ways, second: Ways, sign: int) -> Ways:
    found = Counter[Amount]()
    for (total, ways), (other, other_ways) in product(first, second):
        found[total + sign * other] += ways * other_ways
    return tuple(sorted(found.items()))
