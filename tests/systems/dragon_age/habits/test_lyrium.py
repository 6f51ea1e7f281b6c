from fractions import Fraction

import pytest

from spellforge.campaign.corrections.requests import Void
from spellforge.campaign.play.commands import Act
from spellforge.core.dice import Dice

PASS, FAIL = (6, 6, 5), (1, 1, 2)


def dose(table, size="lesser", dice=(), **keys):
    return table.do("Wren", "lyrium", dice, size=size, restores=5, **keys)


def due(table, size="lesser"):
    return table.preview("Wren", "lyrium", size=size, restores=5).tests


def test_alain_can_have_one_standard_or_two_lesser_for_two_days(make):
    table = make(constitution=2)
    assert [due(table, size) for size in ("lesser", "standard", "greater")] == [(), (), (13,)]
    assert dose(table).rolls == dose(table).rolls == ()
    assert due(table) == (13,)
    table.wait("16h")  # to midnight
    assert dose(table, "standard").rolls == ()
    table.wait("1d")
    assert (due(table), due(table, "greater")) == ((17,), (13, 17))
    dose(table, dice=PASS)
    assert due(table) == ()
    table.wait("2d")
    assert due(table) == ()


def test_the_warning_gives_the_exact_odds_of_failing_either_test(make):
    quote = make(constitution=0, willpower=2, focuses="self-discipline").preview("Wren", "lyrium", restores=5)
    assert quote.odds["addiction"] == 1 - Fraction(160, 216) * Fraction(56, 216)
    assert quote.risks[0].startswith("80.8% chance of addiction")


@pytest.mark.parametrize(("dice", "hooked"), [(PASS + PASS, False), (FAIL + PASS, True), (PASS + FAIL, True)])
def test_either_failure_addicts(make, dice, hooked):
    table = make(constitution=0)
    dose(table, dice=dice)
    assert ("addicted" in table.conditions("Wren")) == hooked


def test_chips_are_offered_on_both_tests_as_far_as_they_go(make):
    table, dice = make(constitution=0), (4, 4, 1, 6, 6, 2)

    def offered(**keys):
        command = Act("Wren", "lyrium", {"restores": 5} | keys)
        return [offer for _, offer in table.campaign.try_out(command, dice=Dice(dice)).decided[-1].offers]

    assert offered() == [{"chips": 2}, {"second_chips": 1}]
    assert (offered(chips=2), offered(second_chips=1), offered(second_chips=2)) == (
        [{"second_chips": 1}],
        [{"chips": 2}],
        [],
    )
    dose(table, dice=dice, chips=2, second_chips=1)
    assert (table.conditions("Wren"), table.stats("Wren")["chips"]) == ([], 0)


def test_what_a_potion_restores_is_asked_once_and_it_leaves_the_belt(make, refused, sheet):
    table = make(belt="lesser-lyrium:2,lesser-healing:1", constitution=5)
    table.do("Wren", "set-pool", value=28)
    refused("how much mana a lesser potion restores", table.do, "Wren", "lyrium")
    table.do("Wren", "lyrium", restores=7)
    refused("how much mana a greater", table.do, "Wren", "lyrium", size="greater")
    table.do("Wren", "lyrium")
    assert (table.pool("Wren", "mana").current, sheet()["Potion belt"]) == (40, "1 of 6: 1 lesser healing")


def test_withdrawal_and_cold_turkey(make, refused):
    table = make()
    refused("not addicted", table.do, "Wren", "cold-turkey")
    dose(table, "greater", FAIL)
    table.wait("39h59m")
    refused("whole day without", table.do, "Wren", "cold-turkey")
    table.wait("1m")
    assert table.conditions("Wren") == ["addicted", "withdrawal"]
    needs = [
        table.preview("Wren", "test", ability=ability, tn=11).needs.total
        for ability in ("cunning", "willpower", "magic")
    ]
    assert needs == [8, 10, 7]
    table.do("Wren", "cold-turkey", (5, 5, 5))
    refused("already tried today", table.do, "Wren", "cold-turkey")
    table.wait("1d")
    assert table.preview("Wren", "cold-turkey").tests == (17,)
    table.do("Wren", "cold-turkey", (5, 5, 6))
    assert table.conditions("Wren") == []


def test_a_dose_ends_withdrawal(make):
    table = make(addicted="yes")
    table.wait("100d")
    assert "withdrawal" in table.conditions("Wren")
    dose(table)
    assert table.conditions("Wren") == ["addicted"]


def test_voiding_an_old_dose_mends_the_run(make):
    table = make()
    dose(table)
    first = table.entry
    table.wait("1d")
    dose(table)
    table.wait("1d")
    assert due(table) == (17,)
    table.campaign.correct(table.campaign.revise(Void(first)))
    assert due(table) == ()


def test_an_addict_still_rolls_but_is_neither_warned_nor_offered_a_chip(make):
    table = make(addicted="yes")
    quote = table.preview("Wren", "lyrium", size="greater", restores=5)
    assert (quote.tests, quote.risks, quote.odds) == ((13,), (), {"addiction": 0, "success": Fraction(1, 2)})
    command = Act("Wren", "lyrium", {"size": "greater", "restores": 5})
    assert table.campaign.try_out(command, dice=Dice((4, 4, 2))).decided[-1].offers == ()
    dose(table, "greater", PASS)
    assert table.conditions("Wren") == ["addicted"]
