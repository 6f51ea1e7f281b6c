from contextlib import closing
from random import Random

import pytest

from spellforge.campaign.campaign import Campaign
from spellforge.core.dice import Dice
from spellforge.core.errors import BadInput, SpellforgeError
from spellforge.systems.registry import Systems
from tests.random_play import RandomPlayer


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", Systems())
def test_undo_restores_each_state_and_redo_repeats_it_after_a_restart(table, system, seed):
    play, campaign, random = RandomPlayer(system, seed), table.campaign, Random(seed)
    campaign.save_spells(play.state.spells.values())
    campaign.execute(*play.founding, dice=Dice(random=random))
    worlds = [campaign.state.world]
    for _ in range(25):
        play.state, saved = campaign.state, campaign.path.read_bytes()
        try:
            campaign.execute(play.any_command(), dice=Dice(random=random))
            worlds.append(campaign.state.world)
        except SpellforgeError:
            assert (campaign.path.read_bytes(), campaign.state.world) == (saved, worlds[-1])
    for world in reversed(worlds[:-1]):
        campaign.undo()
        assert campaign.state.world == world
    with closing(Campaign(campaign.path)) as restarted:
        restarted.database.sql.execute("PRAGMA synchronous = OFF")
        for world in worlds[1:]:
            restarted.redo()
            assert restarted.state.world == world


def test_a_new_change_ends_what_could_be_redone(table):
    table.wait("1h")
    assert table.campaign.undo() == table.campaign.redo_label == "Time passes: 1 h"
    with pytest.raises(BadInput, match="nothing to undo"):
        table.campaign.undo()
    table.wait("2h")
    with pytest.raises(BadInput, match="nothing to redo"):
        table.campaign.redo()
    assert table.state.world.clock == 10 * 3600


def test_spells_and_house_rules_are_undone_too(table):
    table.add("Ilsa", "fifth-age", schools="geomancy")
    table.campaign.delete_spells([table.spell("Bridge", "fifth-age", school="geomancy").id])
    table.rules({"fifth-age.needs": "no"})
    table.campaign.undo()
    table.campaign.undo()
    assert table.quote("Ilsa", "Bridge").needs.total == 0
    table.campaign.undo()
    assert not table.state.spells
