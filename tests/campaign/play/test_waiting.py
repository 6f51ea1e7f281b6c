from random import Random

import pytest
from msgspec.structs import replace

from spellforge.campaign.play.commands import Wait
from spellforge.core import limits
from spellforge.core.dice import Dice
from spellforge.core.errors import BadInput
from spellforge.systems.registry import Systems
from tests.random_play import WAITS, RandomPlayer


def standing(state):
    """Without the keys of what is running, which may be fresh ids."""
    characters = [state.world.shared, *(ctx.character for ctx in state.contexts(foes=True))]
    return state.world.clock, [
        (replace(character, ongoing={}), list(character.ongoing.values())) for character in characters
    ]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("system", Systems())
def test_waiting_a_then_b_equals_waiting_both_given_the_same_dice(system, seed):
    play = RandomPlayer(system, seed)
    for _ in range(3):
        play.wander(8)
        start, (a, b), endings = play.state, play.random.choices(WAITS, k=2), []
        for waits in ([a, b], [a + b]):
            play.state, dice = start, Dice(random=Random(seed))
            for seconds in waits:
                play.run(Wait(seconds), dice)
            endings.append((standing(play.state), dice.rolls))
        assert endings[0] == endings[1]


def test_a_campaign_starts_at_eight_and_only_waiting_moves_the_clock(table):
    table.add("Ilsa", "fifth-age", schools="geomancy")
    assert table.cast("Ilsa", invocation=1).takes == 1800
    assert table.state.world.clock == 8 * 3600
    table.wait("1h30m")
    assert table.state.world.clock == 8 * 3600 + 5400


@pytest.mark.parametrize("seconds", [0, -60, 101 * 365 * 86400])
def test_a_wait_that_cannot_be(table, seconds):
    with pytest.raises(BadInput, match="from 1 second to 100 years"):
        table.run(Wait(seconds))
    assert table.campaign.undo_label == ""


def test_the_limit_on_a_wait_counts_every_characters_events(table, monkeypatch):
    for name in ("Wren", "Tam"):
        table.add(name, "dragon-age", mana=1000, activity="rest")
        table.do(name, "set-pool", value=0)
    monkeypatch.setattr(limits, "EVENTS", 10)
    table.wait("5h")
    with pytest.raises(BadInput, match="More than 10 things"):
        table.wait("6h")
