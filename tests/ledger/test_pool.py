from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellforge.core.clock import DAY, HOUR, YEAR
from spellforge.ledger.pool import Pool, PoolSpec, Recovery, Shift

RATES = st.builds(Fraction, st.integers(-6, 6), st.sampled_from([1, 3, 24]))
HOURS = st.integers(0, 23).map(lambda hour: hour * HOUR)
SHIFTS = st.builds(Shift, HOURS, st.integers(1, 23).map(lambda hours: hours * HOUR), RATES)
RECOVERIES = st.builds(Recovery, RATES, st.none() | HOURS, st.just(()) | st.tuples(SHIFTS))
SHAPES = st.builds(PoolSpec, st.just("Mana"), st.integers(0, 200), RECOVERIES, st.sampled_from([0, -10]))
POOLS = st.builds(lambda spec, amount: Pool(Fraction(0), spec).holding(amount), SHAPES, st.integers(-10, 200))
SPANS = st.integers(0, 9 * DAY) | st.integers(0, 9 * 24).map(lambda hours: hours * HOUR)


def hour_by_hour(pool, first, last):
    """Recovery worked out the slow way."""
    level, spec = pool.current, pool.spec
    for hour in range(first, last):
        rate = spec.recovery.rate
        for shift in spec.recovery.shifts:
            if hour % 24 in [(shift.start // HOUR + n) % 24 for n in range(shift.seconds // HOUR)]:
                rate = shift.rate
        level = max(min(level + rate, spec.maximum), spec.minimum)
        if (hour + 1) % 24 * HOUR == spec.recovery.refill_at:
            level = spec.maximum
    return level


@given(POOLS, st.integers(0, 48), st.integers(0, 12 * 24))
def test_recovery_agrees_with_counting_each_hour(pool, first, hours):
    assert pool.after(first * HOUR, (first + hours) * HOUR).current == hour_by_hour(pool, first, first + hours)


@given(POOLS, SPANS, SPANS, SPANS)
def test_waiting_a_then_b_equals_waiting_both(pool, start, a, b):
    assert pool.after(start, start + a).after(start + a, start + a + b) == pool.after(start, start + a + b)


@given(POOLS, SPANS, SPANS)
def test_the_charts_line_ends_where_waiting_does(pool, start, seconds):
    points = list(pool.trace(start, start + seconds + 1))
    assert points[-1] == (start + seconds + 1, pool.after(start, start + seconds + 1).current)
    assert [moment for moment, _ in points] == sorted(moment for moment, _ in points)


@given(POOLS, st.integers(0, 48), st.integers(1, 30))
def test_a_target_is_reached_no_later_than_waiting_shows_it(pool, first, more):
    target, start = pool.current + more, first * HOUR
    moment = pool.reaches(target, start, start + 5 * DAY)
    for earlier in range(start, moment or start + 5 * DAY + 1, HOUR):
        assert pool.after(start, earlier).current < target
    if moment is not None:
        assert pool.after(start, moment - 1).current < target <= pool.after(start, moment).current


def test_nothing_is_banked_at_the_maximum():
    pool = Pool(Fraction(48), PoolSpec("Mana", 49, Recovery(Fraction(1))))
    assert list(pool.trace(0, 5 * HOUR)) == [(HOUR, 49), (5 * HOUR, 49)]


def test_a_century_of_nights():
    nights = Recovery(shifts=(Shift(22 * HOUR, 8 * HOUR, Fraction(1, 8)),))
    assert Pool(Fraction(0), PoolSpec("Mana", 10**6, nights)).after(0, 100 * YEAR).current == 36500


def test_only_whole_points_can_be_spent():
    spec = PoolSpec("Mana", 9, minimum=-9)
    assert [Pool(Fraction(thirds, 3), spec).whole_points for thirds in (8, 9, -1)] == [2, 3, -1]


@pytest.mark.parametrize(("rate", "by"), [(0, 2), (0, -3), (Fraction(-1, 4), 7), (Fraction(1, 4), -7), (-1, 500)])
@pytest.mark.parametrize("hours", [1, 22, 23, 100, 1000])
def test_a_part_refill_in_closed_form_matches_its_line(rate, by, hours):
    pool = Pool(Fraction(40), PoolSpec("Well", 90, Recovery(Fraction(rate), 6 * 3600, refill_by=Fraction(by))))
    start, end = 8 * 3600, (8 + hours) * 3600
    assert pool.after(start, end).current == list(pool.trace(start, end))[-1][1]
