"""A player may type only the total of the three dice."""

import pytest

from spellforge.campaign.corrections.requests import AmendSheet
from spellforge.campaign.play.commands import Act, Cast
from spellforge.core.dice import AskingDice, Dice, KeptDice, RollNeeded
from spellforge.core.errors import BadInput


def needed(table, command, *rolls):
    with pytest.raises(RollNeeded) as stop:
        table.campaign.try_out(command, dice=KeptDice(rolls, AskingDice()))
    return stop.value.request


@pytest.fixture
def wren(table):
    table.add("Wren", "dragon-age", magic=3, cunning=3, mana=30)
    table.spell("Spark", "dragon-age", tn=11)
    return table


def test_research_asks_for_a_dragon_die_that_the_total_allows(wren):
    study = Act("Wren", "research", {"spell": "Spark"})
    dragon = needed(wren, study, total := needed(wren, study).totalling(16))
    assert dragon.possible == (4, 5, 6)
    with pytest.raises(BadInput, match="from 4 to 6"):
        dragon.showing([3])
    receipt = wren.campaign.execute(study, dice=KeptDice([total, dragon.showing([4])], Dice()))
    assert any("progress +4" in note for note in receipt.decided[-1].detail.notes)


def test_a_correction_keeps_a_total_and_invents_no_doubles(wren):
    cast = Cast("Wren", "Spark")
    wren.campaign.execute(cast, dice=KeptDice([needed(wren, cast).totalling(12)], Dice()))
    entry = wren.campaign.timeline.span("")[-1].id
    wren.campaign.correct(wren.campaign.revise(AmendSheet("Wren", {"magic": 4}, None)))
    assert wren.campaign.timeline.line(entry).entry.summary == "Wren casts Spark · total 12"
