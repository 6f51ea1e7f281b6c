from fractions import Fraction

import pytest

from spellforge.core.breakdown import Breakdown, Citation
from spellforge.core.wording import counted, listed, number, percent, signed

RULE = Citation("test.rule", "text")


def test_the_total_and_the_formula_come_from_the_steps():
    halved = Breakdown().add(7, "Base", RULE).add(2, "Extra", RULE).multiply(Fraction(1, 2), "Half", RULE)
    cost = halved.round_up("Round", RULE).add(-8, "Staff", RULE).at_least(1, "Least", RULE).at_most(9, "Most", RULE)
    assert [total for _, total in cost.rows()] == [7, 9, Fraction(9, 2), 5, -3, 1, 1]
    assert (cost.total, halved.round_down("Round", RULE).exact) == (1, 4)
    assert cost.formula() == "(7 + 2) ×0.5, round up − 8, at least 1"


@pytest.mark.parametrize(
    ("amount", "text"),
    [(0, "0"), (100, "100"), (Fraction(53, 2), "26.5"), (Fraction(12999, 1000), "12.99"), (-3, "−3")],
)
def test_a_number_never_shows_a_point_that_is_not_there(amount, text):
    assert number(amount) == text


def test_only_a_certainty_shows_as_one():
    chances = (0, Fraction(1, 10**6), Fraction(1, 360), Fraction(1, 10), 1 - Fraction(1, 10**6), 1)
    assert [percent(Fraction(chance)) for chance in chances] == ["0%", "<0.1%", "0.3%", "10%", ">99.9%", "100%"]


def test_words():
    assert [signed(2), signed(0), signed(-2)] == ["+2", "0", "−2"]
    assert [listed([]), listed("a"), listed("abc", "or")] == ["", "a", "a, b or c"]
    assert [counted(1, "roll"), counted(0, "roll")] == ["1 roll", "0 rolls"]
