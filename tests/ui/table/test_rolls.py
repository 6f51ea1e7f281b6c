"""Typing dice at the Table."""

import pytest

from spellforge.ledger.entry import paid_or_gained
from tests.ui.evenings.test_spell_points import filling


def test_a_roll_takes_its_total(party, table):
    table.do("Corvin", "set-pool", value=0)
    party.catch_up()
    party.page("Table")
    with party.answering("Drink", filling(party, typed={"Total": "17"})):
        party.click("Potion")
    assert (party.pool("Corvin", "points"), "17 on 3d10" in party.toast) == (20, True)


def test_the_journal_shows_what_a_potion_restored(party, table):
    table.do("Corvin", "set-pool", value=60)
    table.do("Corvin", "potion", dice=[10, 10, 10])
    assert paid_or_gained(table.campaign.timeline.line(table.entry).entry) == 64 - 60


@pytest.mark.parametrize(
    ("total", "dragon", "summary"),
    [
        (14, None, "casts Spark · total 14"),
        (18, None, "casts Spark with 6 stunt points · total 18, Dragon die 6"),
        (17, 5, "casts Spark with 5 stunt points · total 17, Dragon die 5"),  # 17 cannot be made without doubles
        (4, None, "fails Spark · total 4"),  # no mishap is possible, and it is too far for chips
        (9, 6, "has a mishap with Spark · total 9, Dragon die 6"),
    ],
)
def test_three_dice_take_their_total_and_the_dragon_die_only_where_it_matters(player, table, total, dragon, summary):
    table.add("Wren", "dragon-age", magic=0, mana=30)
    table.spell("Spark", "dragon-age", tn=11)
    table.do("Wren", "learn", spell="Spark", mastered=False)
    player.catch_up()
    player.page("Table")

    def roll(dialog):
        filling(player, typed={"Total": str(total)})(dialog)
        if dragon:
            player.rolling([dragon])(dialog)
        if dialog.isVisible():
            player.click("Let it stand")

    with player.answering(roll):
        player.click("Spark")
    assert table.campaign.undo_label == f"Wren {summary}"
