"""A rest that goes on for days gives what each day's rests would, without an entry for each."""

from contextlib import closing
from functools import partial
from random import Random

import msgspec
import pytest

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.corrections.differences import made_by
from spellforge.campaign.corrections.requests import Amend, Insert, Reinstate, Void
from spellforge.campaign.forecast.curves import History, forecast
from spellforge.campaign.forecast.recovery_time import time_until
from spellforge.campaign.play.commands import Act, Cast, EditCharacter, Note, Wait
from spellforge.campaign.status import outlook
from spellforge.core.clock import CAMPAIGN_START, DAY, HOUR, YEAR
from spellforge.core.dice import Dice, roll_lines
from spellforge.ledger.entry import Entry
from spellforge.ledger.fold import apply
from spellforge.storage.timeline import JournalQuery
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
    for hours in (random.randint(1, 600) for _ in range(4)):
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
    correct = partial(corrected, table)
    fall_asleep(table)
    table.wait("3h")  # entry 4
    table.wait("5d5h")  # two rests, and then entry 7
    assert held(table) == 60
    assert correct(Insert(CAMPAIGN_START + 3 * DAY, Note("A dream"))) == 60
    assert correct(Amend("4", Wait(4 * HOUR))) == 59
    assert correct(Void("5")) == 59 - 6
    woken = EditCharacter("Ana", {"activity": "active"})
    assert correct(Insert(CAMPAIGN_START + 5 * DAY, woken)) == 59 - 6 - 30


# It loses 24 a day and regains 21 to 26, so every die counts.
ROLLED = '[pools.well]\nmaximum = 1000\nper_hour = -1\nafter_rest = { 8h = "1d6 + 20" }'
FACES = Random(1).choices(range(1, 7), k=365)


def sleep_with_dice(table, days):
    """From 500 points. The entries are 5 to 11 for a week, 12 for the other days, and 13 for the wait."""
    ana = fall_asleep(table, ROLLED)
    table.do("Ana", "set-pool", value=500)
    return ana, table.campaign.execute(Wait(days * DAY), dice=Dice(FACES[:days])).decided


def after_days(days):
    return 500 + sum(FACES[:days]) - 4 * days


def corrected(table, correction):
    table.campaign.correct(table.campaign.revise(correction))
    return held(table)


def test_a_year_of_rolled_rests_lists_a_week_and_then_one_entry(table):
    ana, decided = sleep_with_dice(table, 365)
    assert len(decided) == 7 + 1 + 1
    assert decided[7].entry.summary == f"Ana rests on, and rolls {sum(FACES[7:]) + 20 * 358:,} for Well in 358 days"
    assert list(roll_lines(decided[7].detail.rolls)) == [f"Well after a rest, 358 × d6: {str(FACES[7:])[1:-1]}"]
    with closing(Campaign(table.campaign.path)) as again:
        assert again.state.context(ana).character.pools["well"].current == held(table) == after_days(365)


def test_the_chart_shows_each_of_those_rolls_on_its_day(table):
    ana, _ = sleep_with_dice(table, 40)
    history = History(table.campaign.timeline, {ana: "well"}, CAMPAIGN_START + 20 * DAY)
    assert history.read_on(table.state.world.clock)
    levels = dict(zip(history.curves[ana].times, history.curves[ana].levels, strict=True))
    assert [levels[day * DAY + 16 * HOUR] for day in range(20, 40)] == [after_days(day) + 16 for day in range(21, 41)]


def test_those_rolls_outlast_a_cut_a_shorter_wait_and_a_void(table):
    sleep_with_dice(table, 40)
    assert corrected(table, Amend("13", Wait(20 * DAY))) == after_days(20)
    assert corrected(table, Amend("13", Wait(3 * DAY))) == after_days(3)
    assert corrected(table, Amend("13", Wait(40 * DAY))) == after_days(40)
    assert corrected(table, Void("12")) == max(after_days(7) - 33 * 24, 0)
    assert corrected(table, Reinstate("12")) == after_days(40)
    for day in (20, 30, 3):
        assert corrected(table, Insert(CAMPAIGN_START + day * DAY, Note("A dream"))) == after_days(40)
    assert corrected(table, Amend("4", Act("Ana", "set-pool", {"value": 501}))) == after_days(40) + 1


def test_rolls_that_were_voided_together_stay_void_when_their_wait_is_cut(table):
    sleep_with_dice(table, 20)
    corrected(table, Void("12"))
    assert corrected(table, Insert(CAMPAIGN_START + 12 * DAY, Note("A dream"))) == after_days(7) - 13 * 24
    for line in table.campaign.timeline.page(JournalQuery(voided=True))[::-1]:
        if line.entry.voided:
            corrected(table, Reinstate(line.id))
    assert held(table) == after_days(20)


def test_the_shared_entry_tells_where_its_days_leave_the_pool(table):
    sleep_with_dice(table, 20)
    timeline = table.campaign.timeline
    (found,) = made_by(table.state, timeline, timeline.line("12"))
    assert (found.before, found.after) == (f"{after_days(7) - 8} of 1000", f"{after_days(20)} of 1000")


def test_a_pool_that_rises_and_never_fills_says_so(table):
    fall_asleep(table, LEAKY.replace("30", "24"))
    assert outlook(table.state, table.state.context("Ana")) == "Will not fill"


def test_no_more_is_rolled_once_a_pool_is_full_for_good(table):
    fall_asleep(table, '[pools.well]\nmaximum = 20\nafter_rest = { 8h = "1d6" }')
    decided = table.campaign.execute(Wait(YEAR), dice=Dice([2] * 10)).decided
    assert (sum(len(each.detail.rolls) for each in decided), held(table)) == (10, 20)


@pytest.mark.parametrize("seed", range(12))
def test_corrections_that_change_nothing_keep_every_roll(table, seed):
    random = Random(seed)
    pool = "[pools.{}]\nmaximum = {}\nper_hour = '{}'\nafter_rest = {{ 1h = '1d4 - 2', {}h = '2d6' }}\n"
    shapes = (
        (key, random.choice([9, 400]), random.choice([0, "-1/3"]), random.choice([8, 24])) for key in ("well", "b")
    )
    fall_asleep(table, "".join(pool.format(*shape) for shape in shapes))
    table.add("Bo", "own", activity="rest")
    table.do("Bo", "set-pool", pool="b", value=1)
    for _ in range(3):
        table.campaign.execute(Wait(random.randint(1, 30 * 24) * HOUR), dice=Dice(random=random))

    def pools():
        return [ctx.character.pools for ctx in table.state.contexts()]

    before = pools()
    for _ in range(4):
        corrected(table, Insert(random.randint(CAMPAIGN_START, table.state.world.clock), Note("A dream")))
        assert pools() == before
        line = random.choice(table.campaign.timeline.page(JournalQuery(kinds=("event", "wait"))))
        corrected(table, Void(line.id))
        corrected(table, Reinstate(line.id))
        assert pools() == before


def test_each_rolled_day_counts_towards_the_limit_of_one_wait(table, refused):
    fall_asleep(table, ROLLED.replace("{ 8h", '{ 1h = "1d2", 8h'))
    refused("More than 50,000 things", table.wait, "100y")


def test_the_stored_form_of_rolled_days(table):
    ana = fall_asleep(table, "[pools.well]\nmaximum = 100")
    effect = {"do": "daily", "character": ana, "pool": "well", "points": [1, 20, 300]}
    world = apply(table.state.world, msgspec.convert({"kind": "event", "summary": "", "effects": [effect]}, Entry))
    later = (world.records[ana].at(world.clock + seconds) for seconds in (0, DAY - 1, DAY, 2 * DAY))
    assert [character.pools["well"].current for character in later] == [1, 1, 21, 100]
