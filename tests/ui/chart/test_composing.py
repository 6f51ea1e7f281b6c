import pytest

from spellforge.campaign.forecast.curves import History
from spellforge_ui.chart.composing import whole_party


@pytest.mark.parametrize(("mana", "top"), [(40, 100), (20, 200), (0, 100)])
def test_the_partys_chart_has_room_for_a_pool_that_was_once_larger(themed, table, mana, top):
    table.add("Maren", "one-power", mana=40)
    table.wait("1h")
    table.set("Maren", mana=mana)
    pools = {table.state.context("Maren").id: "mana"}
    history = History(table.campaign.timeline, pools, 0)
    assert history.read_on(table.state.world.clock)
    picture = whole_party(table.state, pools, history.curves, 3600)
    past = picture.traces[0]
    assert max(past.curve.levels) * past.scale == picture.top == top
