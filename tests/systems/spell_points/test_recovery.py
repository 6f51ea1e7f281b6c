from fractions import Fraction

import pytest

from spellforge.campaign.corrections.requests import Void
from spellforge.campaign.forecast.recovery_time import time_until

ACTIVITIES = ("combat", "light-work", "walking", "rest", "sleep")


@pytest.mark.parametrize(
    ("area", "rates"),
    [
        ("very-high", [1, 3, 5, 7, 9]),
        ("high", [0, 2, 4, 6, 8]),
        ("normal", [0, 1, 2, 3, 4]),
        ("low", [0, 0.5, 1, 1.5, 2]),
        ("none", [-1] * 5),
    ],
)
def test_each_activity_in_each_area(make, has, area, rates):
    table = make(intelligence=14, mana_area=area)
    for activity, rate in zip(ACTIVITIES, rates, strict=True):
        table.set("Corvin", activity=activity)
        table.do("Corvin", "set-pool", value=20)
        table.wait("1h")
        assert (table.stats("Corvin")["recovery"], has()) == (rate, 20 + rate)


@pytest.mark.parametrize(
    ("sheet", "rate"),
    [
        ({"activity": "sleep", "mana_area": "very-high"}, 11),  # the text's own example
        ({"activity": "combat", "intelligence": 15}, 1),
        ({"activity": "watch"}, 3),
        ({"intelligence": 19}, 4),
        ({"class_": "priest", "wisdom": 15}, 4),
        ({"class_": "priest", "wisdom": 14, "intelligence": 18}, 3),
        *(({"class_": class_name, "wisdom": 18}, 3) for class_name in ("ranger", "paladin", "bard")),
        ({"items": "staff-of-power", "mana_area": "low"}, 3),
        ({"items": "staff-of-power", "mana_area": "none"}, 0),
    ],
)
def test_bonuses(make, sheet, rate):
    assert make(**sheet).stats("Corvin")["recovery"] == rate


def test_the_gm_can_reward_a_score_above_eighteen(make):
    table = make(intelligence=19)
    make("Ilsa", intelligence=18)
    table.rules({"spell-points.exceptional_score.bonus": 2})
    assert [table.stats(name)["recovery"] for name in ("Corvin", "Ilsa")] == [6, 4]


def test_a_dead_zone_drains_points_only(make, has):
    table = make(mana_area="none", items="staff-of-the-magi")
    assert table.pool("Corvin", "points").spec.recovery.note == "Resting · no mana"
    table.wait("10d")
    assert (has(), has("health"), has("staff-of-the-magi")) == (0, 12, 50)
    assert time_until(table.state, table.state.context("Corvin").id, "points") is None


def test_voiding_a_move_mends_the_sleep_that_followed(make, has):
    table = make(activity="sleep")
    table.do("Corvin", "set-pool", value=0)
    table.set("Corvin", place="low")
    moved = table.entry
    table.wait("3h")
    assert has() == Fraction(15, 2)
    table.campaign.correct(table.campaign.revise(Void(moved)))
    assert has() == 15


@pytest.mark.parametrize(("kind", "gain"), [("mana", 19), ("greater", 56), ("greater-third", 19)])
def test_potions(make, has, kind, gain):
    table = make()
    table.do("Corvin", "set-pool", value=0)
    table.do("Corvin", "potion", kind=kind, dice=[2, 5, 9])
    assert has() == gain


def test_thirds_are_counted_down_and_a_fourth_opens_another_potion(make, has):
    table, left = make(), []
    for _ in range(4):
        table.do("Corvin", "potion", kind="greater-third")
        left.append(table.stats("Corvin")["thirds"])
    assert (left, has()) == ([2, 1, 0, 2], 64)
