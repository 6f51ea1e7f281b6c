import pytest

from spellforge.campaign.forecast.recovery_time import pool_named, time_until
from spellforge.campaign.play.commands import EditCharacter, Wait
from spellforge.campaign.status import outlook
from spellforge.core.clock import DAY, HOUR
from spellforge.core.dice import AverageDice
from spellforge.core.errors import BadInput
from spellforge.systems.registry import Systems
from tests.random_play import RandomPlayer


def pool_after(play, state, character, key, seconds):
    play.state = state
    if seconds:
        play.run(Wait(seconds), AverageDice())
    return play.state.context(character).character.pools[key]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("system", Systems())
def test_the_forecast_agrees_with_waiting(system, seed):
    play = RandomPlayer(system, seed)
    play.wander(15)
    state = play.state
    for ctx in state.contexts(foes=True):
        for key, pool in ctx.character.pools.items():
            target = pool.whole_points + play.random.randint(1, 9)
            seconds = time_until(state, ctx.id, key, target)
            if seconds is None:
                assert pool_after(play, state, ctx.id, key, 2 * DAY).current < target
            elif seconds < 30 * DAY:
                before, at = (pool_after(play, state, ctx.id, key, wait).current for wait in (seconds - 1, seconds))
                assert before < target <= at


def forecast(table, name, pool, amount=None):
    return time_until(table.state, table.state.context(name).id, pool, amount)


def test_hourly_recovery(table):
    table.add("Ilsa", "fifth-age", reason=7, schools="geomancy")
    assert outlook(table.state, table.state.context("Ilsa")) == "Full"
    table.do("Ilsa", "set-pool", value=24)
    times = [forecast(table, "Ilsa", "sorcery", amount) for amount in (None, 27, 24, 50)]
    assert times == [25 * HOUR, 3 * HOUR, 0, None]
    assert outlook(table.state, table.state.context("Ilsa")) == "Full in 1 d 1 h"
    table.rules({"fifth-age.recovery_per_hour": 0})
    assert outlook(table.state, table.state.context("Ilsa")) == "Not recovering"


def test_a_daily_refill_and_none_for_the_stilled(table):
    table.add("Maren", "one-power", mana=9)
    table.cast("Maren", air=1)
    assert forecast(table, "Maren", "mana") == 22 * HOUR
    table.set("Maren", stilled=True)
    assert forecast(table, "Maren", "mana") is None


def test_the_main_pool_is_the_default(table):
    table.add("Oren", "fifth-age", spheres="healing")
    table.set("Oren", schools="cryomancy")
    ctx = table.state.context("Oren")
    assert [pool_named(table.state, ctx, name) for name in (None, "Mysticism")] == ["sorcery", "mysticism"]
    with pytest.raises(BadInput, match="Did you mean “Sorcery”"):
        pool_named(table.state, ctx, "sorcory")


def test_no_rolls_are_forecast_for_the_archived_since_waiting_makes_none(table):
    table.add("Wren", "dragon-age", level=5, magic=4, mana=40, activity="rest")
    table.do("Wren", "set-pool", value=1)
    table.run(EditCharacter("Wren", archived=True))
    assert forecast(table, "Wren", "mana") is None
    table.wait("1d")
    assert table.pool("Wren", "mana").current == 1
