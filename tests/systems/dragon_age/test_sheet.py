import pytest

from spellforge.campaign.forecast.recovery_time import time_until
from spellforge.core.clock import HOUR

EXPERIENCE = (24500, 28000, 31000, 34000, 37000, 41000, 45000, 49000, 53000, 57000, 61000, 65000, 69000)


def mana(table):
    return table.pool("Wren", "mana")


def test_experience_gives_levels_8_to_20_and_the_rest_are_typed(make):
    table = make(level=7)
    for level, total in enumerate(EXPERIENCE, 8):
        for xp, expected in ((total - 1, level - 1), (total, level)):
            table.set("Wren", xp=xp)
            assert table.stats("Wren")["level"] == expected
    table.set("Wren", level=22)
    assert table.stats("Wren")["level"] == 22


def test_untyped_mana_is_rolled_to_level_10(make):
    table = make(level=1, magic=3, mana=None, dice=[4])
    assert mana(table).maximum == 17
    table.do("Wren", "level-up", [6])
    assert (mana(table).maximum, mana(table).current) == (26, 17)
    table.do("Wren", "experience", [1] * 8, points=37000)
    assert mana(table).maximum == 26 + 10 * 3 + 8


def test_a_level_adds_to_typed_mana(make, refused):
    table = make(xp=30000)
    refused("level 10 at 31,000", table.do, "Wren", "level-up")
    table.do("Wren", "experience", [5], points=4000)
    assert (table.stats("Wren")["level"], mana(table).maximum) == (11, 40 + 9 + 4)


def test_each_whole_hour_of_rest_rolls_and_a_full_pool_does_not(make):
    table = make()
    table.do("Wren", "set-pool", value=25)
    table.wait("3h")
    table.set("Wren", activity="rest")
    table.wait("20m")
    table.set("Wren", activity="sleep")
    table.wait("39m")
    assert mana(table).current == 25
    table.wait("1m", [3])
    assert mana(table).current == 32
    table.wait("1h", [6])
    assert mana(table).current == 40
    assert list(table.state.systems["dragon-age"].events(table.state.context("Wren"))) == []


def test_getting_up_loses_the_hour_begun(make):
    table = make(activity="rest")
    table.do("Wren", "set-pool", value=0)
    table.wait("50m")
    table.set("Wren", activity="active")
    table.set("Wren", activity="rest")
    table.wait("50m")
    assert mana(table).current == 0


@pytest.mark.parametrize(("broken", "left"), [(False, 100), (True, 30)])
def test_six_hours_of_unbroken_sleep_restore_all(make, broken, left):
    table = make(mana=100, activity="sleep")
    table.do("Wren", "set-pool", value=0)
    table.wait("3h", [1, 1, 1])
    if broken:
        table.cast("Wren", mana=0)
    table.wait("3h", [1, 1, 1])  # the sixth hour rolls like any other
    assert mana(table).current == left


def test_the_forecast_takes_the_mean(make):
    table = make(mana=75)
    table.do("Wren", "set-pool", value=0)
    hours = []
    for activity in ("active", "rest", "sleep"):
        table.set("Wren", activity=activity)
        hours.append(time_until(table.state, table.state.context("Wren").id, "mana"))
    assert hours == [None, 10 * HOUR, 6 * HOUR]


@pytest.mark.parametrize(("race", "pounds"), [("human", 40), ("elf", 30), ("dwarf", 50)])
def test_the_allowance(make, race, pounds):
    assert make(race=race, strength=1, constitution=1).stats("Wren")["allowance"] == pounds


def test_each_load_tier_applies_once_it_is_exceeded(make):
    table = make(strength=1, constitution=1, speed=14, dexterity=0)
    tiers = {40: (0, 14), 41: (-1, 12), 60: (-1, 12), 61: (-2, 11), 80: (-2, 11), 81: (-2, 10), 120: (-2, 10)}
    for load, (dexterity, speed) in (tiers | {121: (-3, 4), 160: (-3, 4), 161: (-4, 3)}).items():
        table.set("Wren", load=load)
        assert (table.stats("Wren")["dex_penalty"], table.stats("Wren")["speed"]) == (dexterity, speed)
        assert table.preview("Wren", "test", ability="dexterity", tn=11).needs.total == 11 - dexterity


def test_live_weight_counts_half_and_containers_add_their_own(make, sheet):
    table = make(strength=1, constitution=1, load=10, live_load=41, containers="portage-pack:1")
    assert (sheet()["Carrying"], table.conditions("Wren")) == ("40.5 lb", ["encumbered"])


def test_the_containers(make, sheet):
    make()
    listed = {
        "Small backpack": "2 lb empty, holds 30 lb, 1,000 cubic inches, 9 silver",
        "Medium backpack": "4 lb empty, holds 40 lb, 1,500 cubic inches, 20 silver",
        "Portage pack": "10 lb empty, holds all that can be lifted, 3,500 cubic inches, 50 silver",
        "Shoulder bag": "1 lb empty, holds 10 lb, 1,000 cubic inches, 1 silver",
        "Belt pouch": "holds 1 lb, 1 silver",
        "Burlap sack": "1 lb empty, holds 100 lb, 300 cubic inches, 20 copper",
    }
    assert listed.items() <= sheet().items()


@pytest.mark.parametrize(
    ("potions", "warning"),
    [
        ({"belt": "greater-lyrium:3,other:3", "holder": "standard-lyrium:6"}, ()),
        ({"belt": "greater-lyrium:3,other:4"}, ("A belt has room for 6 potions, and this one has 7.",)),
        ({"holder": "lesser-healing:7"}, ("A holder has room for 6 potions, and this one has 7.",)),
        ({"holder": "greater-healing:1"}, ("Greater potions are too big for a holder.",)),
    ],
)
def test_too_many_potions_are_warned_of(make, potions, warning):
    assert make().set("Wren", **potions).notes == warning


def test_experience_that_drops_below_the_table_says_that_the_typed_level_is_back(make):
    table = make(level=7, xp=24500)
    assert table.set("Wren", xp=24499).notes[0] == "With 24,499 experience, it is level 7."
