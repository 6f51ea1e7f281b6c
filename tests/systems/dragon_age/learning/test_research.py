from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from spellforge.campaign.play.commands import Act
from spellforge.core.clock import DAY, HOUR
from spellforge.core.dice import Dice
from spellforge.systems.dragon_age.learning.research_odds import HORIZON, finished_by, never

THROWS = list(product(range(1, 7), repeat=3))
SUCCESS, FAILURE = (6, 5, 4), (1, 1, 2)


def stage(table, name="Stone Fist"):
    return table.stats("Wren")["spells"].get(name)


def test_landon_with_a_terrible_book_needs_13_and_with_sextus_6(make, fist):
    table = make("Landon")
    table.spell("Weakness", "dragon-age", school="entropy", tn=11)
    alone = table.preview("Landon", "research", spell="Stone Fist", book=-3)
    assert (alone.needs.total, alone.odds["success"], alone.takes) == (13, Fraction(56, 216), 4 * HOUR)
    taught = table.preview("Landon", "research", spell="Weakness", teacher="journeyman", hours=2)
    assert (taught.needs.total, taught.takes) == (6, 2 * HOUR)
    assert table.preview("Landon", "research", spell="Weakness", teacher="master").needs.total == 4


@pytest.mark.parametrize(
    ("talents", "needs"),
    [("", 8), ("primal:novice", 5), ("primal:journeyman", 4), ("primal:master", 2), ("spirit:master", 8)],
)
def test_talent_and_arcane_lore(make, fist, talents, needs):
    table = make(talents=talents, focuses="arcane-lore")
    assert table.preview("Wren", "research", spell="Stone Fist").needs.total == needs


def test_failures_raise_the_threshold_and_the_book_keeps_the_story(make, fist, sheet, refused):
    table = make(talents="primal:novice")
    table.do("Wren", "research", FAILURE, spell="Stone Fist", book=-1, source="Molding Spells")
    for dice in ((3, 3, 5), (3, 3, 6)):
        table.do("Wren", "research", dice, teacher="master", hours=2, source="Sextus")
    assert sheet()["Stone Fist"] == (
        "Research 11 of 12. Studied from Molding Spells (−1) and under Sextus (Master): 3 tests, 8 h."
    )
    refused("still researching", table.cast, "Wren", "Stone Fist")
    table.do("Wren", "research", (3, 3, 1))
    assert stage(table) == "known"
    refused("already knows", table.do, "Wren", "research", spell="Stone Fist")


def test_a_week_is_fourteen_tests_and_stops_when_the_spell_is_known(make, fist, refused):
    table = make()
    week = table.do("Wren", "research", FAILURE * 14, spell="Stone Fist", days=7)
    assert (len(week.rolls), week.takes, stage(table)) == (14, 7 * DAY, "researching")
    table.campaign.undo()
    refused("too short", table.do, "Wren", "research", spell="Stone Fist", days=1, hours=9)
    refused("name the tests that get chips", table.do, "Wren", "research", spell="Stone Fist", days=1, chips=1)
    week = table.do("Wren", "research", SUCCESS * 3, spell="Stone Fist", days=7)
    assert (len(week.rolls), week.takes, stage(table)) == (3, 2 * DAY, "known")


def test_chips_turn_chosen_failures_in_days_of_research(make, fist, sheet, refused):
    table, keys = make(), {"spell": "Stone Fist", "days": 2}
    dice = (2, 2, 4, 4, 4, 1, 1, 1, 6, 2, 2, 5)  # against 10: two short, one short, past help, and one short

    def offered(**more):
        command = Act("Wren", "research", keys | more)
        return [offer["chips_on"] for _, offer in table.campaign.try_out(command, dice=Dice(dice)).decided[-1].offers]

    assert (offered(), offered(chips_on="4"), offered(chips_on="4,2")) == ([[4], [2], [1]], [[4, 2], [4, 1]], [])
    refused("cannot make it 8", table.do, "Wren", "research", dice, chips_on="3", **keys)
    refused(r"Test 4 takes 1 chip, and Wren has 0.*chips", table.do, "Wren", "research", dice, chips_on="1,2,4", **keys)
    table.do("Wren", "research", dice, chips_on="2,4", **keys)
    assert (sheet()["Stone Fist"].partition(".")[0], table.stats("Wren")["chips"]) == ("Research 8 of 13", 1)


@pytest.mark.parametrize(("needs", "left"), [(3, 11), (6, 11), (13, 11), (14, 4), (17, 7)])
def test_the_forecast_agrees_with_following_every_throw(needs, left):
    @cache
    def chance(gap, tests):
        if gap <= 0 or not tests:
            return Fraction(gap <= 0)
        return sum(chance(gap - throw[2] if sum(throw) >= needs else gap + 1, tests - 1) for throw in THROWS) / 216

    assert list(finished_by(needs, left, 1)[:5]) == [chance(left, tests) for tests in range(1, 6)]


@pytest.mark.parametrize(("needs", "left"), [(15, 1), (15, 11), (16, 4), (17, 13), (18, 7)])
def test_the_chance_of_never_finishing_is_where_the_forecast_levels_off(needs, left):
    chances = finished_by(needs, left, 1)
    assert len(chances) == HORIZON
    assert 0 <= 1 - never(needs, left, 1) - chances[-1] < 0.003  # the few who finish after the horizon


def test_the_threshold_can_outrun_the_student_from_14():
    assert (never(13, 40, 1), never(19, 1, 1), never(18, 11, 0)) == (0, 1, 0)
    # At 14 a test gains 175/216 on average and loses 181/216.
    assert never(14, 1, 1) == Fraction(6, 181)
    for left in range(7, 20):
        ahead = sum(never(14, left - throw[2] if sum(throw) >= 14 else left + 1, 1) for throw in THROWS) / 216
        assert never(14, left, 1) == ahead


def test_the_preview_forecasts_from_where_the_research_stands(make, fist):
    table = make()
    quote = table.preview("Wren", "research", spell="Stone Fist", book=-5)
    assert quote.facts["never"] == never(15, 11, 1)
    assert "chance of never finishing" in quote.notes[1]
    table.do("Wren", "research", (6, 6, 6), spell="Stone Fist")
    assert table.preview("Wren", "research", book=-5).facts["never"] == never(15, 5, 1)
    # Needing 3, one test in three shows a 5 or a 6.
    assert table.preview("Wren", "research", book=7).facts["hours_for_even_odds"] == 8


@pytest.mark.parametrize(
    ("level", "magic", "limit"),
    [(1, 4, 5), (2, 4, 5), (3, 4, 6), (5, 4, 7), (6, 4, 10), (10, 4, 14), (11, 4, 19), (20, 5, 30), (1, 1, 3)],
)
def test_the_limit_on_mastered_spells(make, level, magic, limit):
    assert make(level=level, magic=magic).stats("Wren")["mastery_limit"] == limit


def test_three_successes_master_a_spell_in_any_order(make, fist):
    table = make()
    assert table.quote("Wren", "Stone Fist").needs.total == 7  # an empty book
    table.do("Wren", "learn", spell="Stone Fist")
    for dice in (SUCCESS, FAILURE, SUCCESS, FAILURE, SUCCESS):
        assert (stage(table), table.quote("Wren", "Stone Fist").needs.total) == ("known", 10)
        table.cast("Wren", "Stone Fist", dice)
    assert (stage(table), table.quote("Wren", "Stone Fist").needs.total) == ("mastered", 7)


def test_at_the_limit_a_spell_waits_for_room(make, fist, sheet, refused):
    table = make(level=1, magic=2)
    for name in "ABC":
        table.spell(name, "dragon-age")
        table.do("Wren", "learn", spell=name, mastered="yes")
    refused("not in Wren’s book", table.cast, "Wren", "Stone Fist")
    refused("3 mastered spells is the limit", table.do, "Wren", "learn", spell="Stone Fist", mastered="yes")
    table.do("Wren", "learn", spell="Stone Fist", note="From the Circle.")
    for _ in range(3):
        table.cast("Wren", "Stone Fist", SUCCESS)
    assert sheet()["Stone Fist"] == "Waits for room under the limit. From the Circle."
    table.set("Wren", level=3)
    assert stage(table) == "mastered"


def test_a_spell_that_is_struck_out_or_deleted_leaves_the_book(make, fist):
    table = make()
    table.do("Wren", "research", SUCCESS, spell="Stone Fist")
    table.do("Wren", "forget", spell="Stone Fist")
    assert table.preview("Wren", "research", spell="Stone Fist").notes[0] == "Progress 0 of 11."
    table.do("Wren", "learn", spell="Stone Fist")
    table.campaign.delete_spells([fist.id])
    assert table.stats("Wren")["spells"] == {}
    table.campaign.undo()
    assert stage(table) == "known"
