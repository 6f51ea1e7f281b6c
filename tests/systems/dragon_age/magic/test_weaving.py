import pytest


@pytest.mark.parametrize(("level", "limit"), [(4, 0), (5, 4), (9, 4), (10, 8), (14, 8), (15, 12), (20, 12)])
def test_the_limit_follows_the_tier(make, refused, level, limit):
    table = make(level=level)
    assert table.stats("Wren")["weave_limit"] == limit
    assert table.preview("Wren", "weave", points=limit).allowed
    refused("dragon-age.weaving", table.do, "Wren", "weave", points=limit + 1)


def test_weaving_takes_a_minute_for_each_new_point_and_spends_nothing(make, refused):
    table = make(level=10, mana=7)
    assert [table.do("Wren", "weave", points=points).takes for points in (4, 6, 5)] == [240, 120, 0]
    table.wait("1d")
    assert (table.stats("Wren")["woven"], table.pool("Wren", "mana").current) == (5, 7)
    refused("Needs 8, has 7", table.do, "Wren", "weave", points=8)


def test_woven_mana_helps_only_when_it_covers_the_cost_and_any_cast_ends_it(make, fist):
    table = make()
    assert table.quote("Wren", mana=0, tn=13).difficulty.total == 13
    table.do("Wren", "learn", spell="Stone Fist")
    assert table.preview("Wren", "weave", points=3).notes == ("Stone Fist: 62.5% → 90.7%",)
    table.do("Wren", "weave", points=3)
    assert [table.quote("Wren", mana=mana, tn=13).difficulty.total for mana in (2, 3, 4)] == [10, 10, 13]
    table.cast("Wren", mana=9)
    assert (table.stats("Wren")["woven"], table.pool("Wren", "mana").current) == (0, 31)


@pytest.mark.parametrize("activity", ["rest", "sleep"])
def test_rest_and_sleep_end_the_weave(make, activity):
    table = make()
    table.do("Wren", "weave", points=3)
    table.set("Wren", activity=activity)
    assert table.stats("Wren")["woven"] == 0
    table.do("Wren", "weave", points=3)
    table.wait("1h")
    assert table.stats("Wren")["woven"] == 0


def test_a_weaver_takes_no_other_action_and_a_free_one_tests_at_13(make, refused):
    table = make(focuses="self-discipline")
    table.do("Wren", "weave", points=3)
    refused("is weaving", table.do, "Wren", "lyrium", restores=5)
    assert table.preview("Wren", "free-action").tests == (13,)
    table.do("Wren", "free-action", (2, 3, 4))
    assert table.stats("Wren")["woven"] == 3
    table.do("Wren", "free-action", (2, 3, 3))
    assert table.stats("Wren")["woven"] == 0


def test_a_master_directs_five_times_magic_to_a_ritual(make, refused):
    table = make(talents="primal:journeyman", mana=5)
    make("Sextus", level=15, magic=3)
    make("Alder", level=14)
    refused("not leading a ritual", table.do, "Sextus", "direct-mana", to="Wren")
    table.do("Wren", "ritual", mages=1)
    refused("level 15", table.do, "Alder", "direct-mana", to="Wren")
    table.do("Sextus", "direct-mana", points=10)
    refused("can direct 5 more", table.do, "Sextus", "direct-mana", points=6)
    assert table.quote("Wren", mana=10, tn=15).difficulty.total == 12
    table.cast("Wren", mana=12)
    assert (table.pool("Wren", "mana").current, table.pool("Sextus", "mana").current) == (3, 30)
    assert not table.quote("Wren", mana=4).allowed
