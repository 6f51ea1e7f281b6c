"""A rest that goes on for days gives what each day's rests would, without an entry for each."""

from random import Random

import pytest

from spellforge.campaign.corrections.requests import Amend, Insert, Void
from spellforge.campaign.forecast.curves import History, forecast
from spellforge.campaign.forecast.recovery_time import time_until
from spellforge.campaign.play.commands import Cast, EditCharacter, Note, Wait
from spellforge.core.clock import CAMPAIGN_START, DAY, HOUR, YEAR
from tests.own_systems import add_system

# It loses 24 a day and regains 30, so it holds 30 at 16:00 on the first day, and 6 more at that time on each later one.
LEAKY = "[pools.well]\nmaximum = 100\nper_hour = -1\nafter_rest = { 8h = 30 }"


def fall_asleep(table, system=LEAKY):
    """At 08:00 on the first day, with an empty pool."""
    add_system(table, system)
    table.add("Ana", "own", activity="sleep")
    table.do("Ana", "set-pool", value=0)
    return table.state.context("Ana").id


def held(table):
    return table.pool("Ana", "well").current


@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_counting_each_hour(table, seed):
    random = Random(seed)
    most, rate, dawn = random.choice([9, 60, 900]), random.choice([-2, -1, 0, 1]), random.choice([-30, 0, 5])
    rests = {hours: random.randint(0, 30) for hours in random.sample([1, 8, 22, 24], 2)}
    fixed = ", ".join(f"{hours}h = {points}" for hours, points in rests.items())
    after_rest = f'{{ {fixed}, 3h = "1d1" }}' if seed % 2 else f"{{ {fixed} }}"
    rests |= {3: 1} if seed % 2 else {}
    fall_asleep(
        table, f"[pools.well]\nmaximum = {most}\nper_hour = {rate}\nat_dawn = {dawn}\nafter_rest = {after_rest}"
    )
    level, hour = 0, 0
    for hours in (random.randint(1, 300) for _ in range(4)):
        table.wait(f"{hours}h")
        for _ in range(hours):
            hour += 1
            for change in (rate, dawn if (8 + hour) % 24 == 6 else 0, rests.get(hour % 24 or 24, 0)):
                level = max(min(level + change, most), 0)
        assert held(table) == level


def test_a_year_makes_entries_for_two_days(table):
    fall_asleep(table)
    assert len(table.campaign.execute(Wait(YEAR)).decided) == 3
    assert held(table) == 100 - 16


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        (EditCharacter("Ana", {"activity": "active"}), 54 - 30),
        (EditCharacter("Ana", archived=True), 54 - 30),
        (Cast("Ana"), 54 - 30 + 30),
    ],
)
def test_it_stops_when_the_rest_does(table, ending, expected):
    """After the cast a new rest pays in 8 hours, and the old one no longer pays in 24."""
    fall_asleep(table)
    table.wait("4d8h")
    table.run(ending)
    table.wait("30h")
    assert held(table) == expected


def test_charts_and_forecasts_show_each_days_rest(table):
    ana = fall_asleep(table)
    table.wait("4d")
    history = History(table.campaign.timeline, {ana: "well"}, CAMPAIGN_START)
    assert history.read_on(table.state.world.clock)
    for curve, days in (
        (history.curves[ana], range(4)),
        (forecast(table.state, ana, "well", 3 * DAY).expected, (4, 6)),
    ):
        levels = dict(zip(curve.times, curve.levels, strict=True))
        assert [levels[day * DAY + 16 * HOUR] for day in days] == [30 + 6 * day for day in days]
    assert time_until(table.state, ana, "well", 60) == DAY + 8 * HOUR


def test_corrections_play_it_again(table):
    def correct(correction):
        table.campaign.correct(table.campaign.revise(correction))
        return held(table)

    fall_asleep(table)
    table.wait("3h")  # entry 4
    table.wait("5d5h")  # two rests, and then entry 7
    assert held(table) == 60
    assert correct(Insert(CAMPAIGN_START + 3 * DAY, Note("A dream"))) == 60
    assert correct(Amend("4", Wait(4 * HOUR))) == 59
    assert correct(Void("5")) == 59 - 6
    woken = EditCharacter("Ana", {"activity": "active"})
    assert correct(Insert(CAMPAIGN_START + 5 * DAY, woken)) == 59 - 6 - 30
