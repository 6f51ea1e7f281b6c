from itertools import count

import pytest

from spellforge.campaign.forecast.plans import Leg, plan_commands
from spellforge.campaign.play.commands import Cast
from spellforge.campaign.play.quoting import read_cast
from spellforge.campaign.play.resting import TAKE_TURNS, rest_commands, until_ready
from spellforge.campaign.spellbook.fit_to_budget import Budget, nearest_versions
from spellforge.core.clock import HOUR
from spellforge.core.errors import BadInput


@pytest.fixture
def wizards(table):
    for name in ("Ann", "Bob"):
        table.add(name, "spell-points", level=9, intelligence=12, activity="walking")
        table.do(name, "set-pool", value=0)
    return [ctx.id for ctx in table.state.contexts()]


def test_watches_are_shared_and_everyone_gets_up_again(table, wizards):
    table.set("Ann", activity="watch")
    on_watch = table.stats("Ann")["recovery"]
    table.set("Ann", activity="walking")
    table.campaign.execute(*rest_commands(table.state, dict.fromkeys(wizards, TAKE_TURNS), 8 * HOUR))
    for name in ("Ann", "Bob"):
        assert (table.pool(name, "points").current, table.stats(name)["activity"]) == (4 * 4 + 4 * on_watch, "walking")


def test_until_full_waits_for_the_slowest(table, wizards):
    assert until_ready(table.state, dict(zip(wizards, ("sleep", "carry-on"), strict=True))) == 64 // 2 * HOUR


def test_a_plan_that_never_fills_the_pool_says_so(table, wizards):
    with pytest.raises(BadInput, match="never fill"):
        plan_commands(table.state, wizards[0], "points", [Leg({"activity": "combat"})])


@pytest.mark.parametrize(("party", "bob"), [(True, 8), (False, 4)])
def test_the_party_may_follow_a_plan(table, wizards, party, bob):
    legs = [Leg({"activity": "sleep"}, seconds=2 * HOUR)]
    table.campaign.execute(*plan_commands(table.state, wizards[0], "points", legs, party=party))
    assert (table.pool("Ann", "points").current, table.pool("Bob", "points").current) == (8, bob)


def versions(table, name, values, locked=()):
    ctx, casting, _ = read_cast(table.state, Cast(name, values=values))
    return nearest_versions(table.state.system_of(ctx), ctx, casting, locked, Budget())


def test_a_weave_is_fitted_under_the_spell_limit_in_the_fewest_steps(table):
    table.add("Maren", "one-power", level=6, intelligence=17, mana=33)  # a Spell Limit of 11
    found = versions(table, "Maren", {"air": 5, "fire": 5})  # Fire costs a woman double, so 15
    assert [(other.changes, other.price) for other in found][::2] == [({"fire": 3}, 11), ({"air": 1}, 11)]
    assert [version.changes for version in versions(table, "Maren", {"air": 5, "fire": 5}, {"fire"})] == [{"air": 1}]
    assert versions(table, "Maren", {"air": 5, "fire": 5}, {"air", "fire"}) == []


def test_a_number_typed_far_past_its_slider_is_fitted_in_few_quotes(table, monkeypatch):
    table.add("Wren", "dragon-age", level=5, magic=4, mana=40)
    kind, asked = type(table.state.systems["dragon-age"]), count()
    quote = kind.quote

    def counting(*arguments):
        assert next(asked) < 200
        return quote(*arguments)

    monkeypatch.setattr(kind, "quote", counting)
    assert [(version.changes, version.price) for version in versions(table, "Wren", {"mana": 1000})] == [
        ({"mana": 40}, 40)
    ]


@pytest.mark.parametrize(("on_watch", "hours"), [(2, 64 / 3), (0, 32)])
def test_until_full_counts_the_sleep_between_turns_on_watch(table, wizards, on_watch, hours):
    table.rules({"spell-points.watch": on_watch})  # and 4 an hour asleep, for half of the time
    postures = dict.fromkeys(wizards, TAKE_TURNS)
    seconds = until_ready(table.state, postures)
    assert seconds == hours * HOUR
    table.campaign.execute(*rest_commands(table.state, postures, seconds))
    assert table.pool("Ann", "points").full
    assert table.pool("Bob", "points").full
