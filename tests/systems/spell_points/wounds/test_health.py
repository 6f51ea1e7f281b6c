from fractions import Fraction

import pytest

from spellforge.campaign.play.commands import Act

SHOCK = [25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 88, 90, 95, 97, *[99] * 7, 100, 105, 110]


@pytest.fixture
def fighter(make):
    """The text's, with 17 health, after so much damage to it."""

    def fighter(damage, **sheet):
        table = make(class_="paladin", level=3, constitution=17, luck=10, **sheet)
        table.do("Corvin", "damage", amount=10 + damage)
        return table

    return fighter


def test_damage_takes_luck_first(make, has):
    table = make()
    table.do("Corvin", "damage", amount=15)
    assert (has("luck"), has("health")) == (5, 12)
    assert table.preview("Corvin", "damage", amount=17).notes == (
        "Takes luck 5 to 0, then health 12 to 0, which puts Corvin down.",
    )
    table.do("Corvin", "damage", amount=17)
    assert (has("luck"), has("health"), table.conditions("Corvin")) == (0, 0, ["down"])


def test_healing_mends_health_and_then_luck_twice_over(fighter, has):
    fighter(4).do("Corvin", "heal", amount=7)
    assert (has("health"), has("luck")) == (17, 6)


def test_luck_by_the_day_replaces_healing_it(fighter, has):
    table = fighter(4)
    table.rules({"spell-points.luck_by_the_day.on": True})
    table.do("Corvin", "heal", amount=7)
    assert has("luck") == 0
    table.wait("1d")
    assert has("luck") == 5


def test_the_texts_willpower_roll_is_under_wisdom_less_three(fighter):
    table = fighter(20)
    assert table.preview("Corvin", "stay-conscious").odds == {"success": Fraction(8, 20)}
    assert [table.do("Corvin", "stay-conscious", dice=[roll]).outcome for roll in (8, 9)] == ["success", "failure"]


@pytest.mark.parametrize(("health", "chance"), [(0, 97), (-17, 97), (-18, 49), (-26, 49), (-35, 33), (-84, 20)])
def test_the_chance_of_living_through_aid(fighter, health, chance):
    assert fighter(17 - health).preview("Corvin", "aid").odds == {"success": Fraction(chance, 100)}


def test_system_shock_by_constitution(make):
    table = make()
    for constitution, shock in enumerate(SHOCK, 1):
        table.set("Corvin", constitution=constitution)
        table.do("Corvin", "set-pool", pool="health", value=0)
        assert table.preview("Corvin", "aid").needs.total == shock


def test_failed_aid_kills_and_the_dead_neither_heal_nor_recover(fighter, refused):
    table = fighter(43)
    table.do("Corvin", "aid", dice=[50])
    assert (table.conditions("Corvin"), table.stats("Corvin")["recovery"]) == (["dead"], 0)
    refused("is dead", table.do, "Corvin", "heal", amount=5, force=True)


def test_aid_is_due_once_for_each_fall(fighter):
    table = fighter(43)
    table.do("Corvin", "aid", dice=[49])
    assert "already lived through aid" in table.preview("Corvin", "aid").notes[0]
    table.do("Corvin", "damage", amount=1)
    assert table.preview("Corvin", "aid").notes == ()
    table.do("Corvin", "aid", dice=[49])
    table.do("Corvin", "heal", amount=40)
    table.do("Corvin", "set-pool", pool="health", value=-1)
    assert table.preview("Corvin", "aid").notes == ()


def test_first_healing_offers_aid_at_the_health_that_it_found(fighter):
    table = fighter(43)
    healed = [table.campaign.execute(Act("Corvin", "heal", {"amount": 20})).decided[-1] for _ in range(2)]
    assert [[key for _, key in decision.follow_ups] for decision in healed] == [["aid"], []]
    assert (healed[0].detail.rolls, table.conditions("Corvin")) == ((), [])
    quote = table.preview("Corvin", "aid")
    assert (quote.allowed, quote.needs.total) == (True, 49)


@pytest.mark.parametrize("action", ["aid", "stay-conscious"])
def test_someone_standing_makes_neither_roll(make, refused, action):
    refused("not down", make().do, "Corvin", action)


def test_a_berserker_stays_up_until_five_times_their_health_below_nothing(fighter):
    table = fighter(17 + 84, berserk=True)
    assert table.conditions("Corvin") == ["berserk"]
    table.do("Corvin", "berserk")
    assert table.conditions("Corvin") == ["down"]
    table.do("Corvin", "berserk")
    table.do("Corvin", "damage", amount=1)
    assert table.conditions("Corvin") == ["dead"]
    table.set("Corvin", dead=False)
    assert table.conditions("Corvin") == ["down"]


@pytest.mark.parametrize(
    ("size", "dice"), [("tiny", 1), ("small", 2), ("medium", 3), ("large", 6), ("huge", 9), ("gargantuan", 12)]
)
def test_monster_health(make, size, dice):
    detail = make().do("Corvin", "monster-health", size=size, count=2, dice=[6] * dice + [1] * dice)
    assert (detail.facts["health"], {roll.sides for roll in detail.rolls}) == ([6 * dice, dice], {6})
