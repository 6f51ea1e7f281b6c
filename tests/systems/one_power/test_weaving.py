import pytest

from spellforge.core.errors import BadInput, Refused

SHAPE = {"invocation": 4, "range": 3, "area": 1, "duration": 3, "effect": 2}


@pytest.mark.parametrize(
    ("class_name", "costs"),
    [
        ("aes-sedai", [3, 3, 3, 6, 6]),
        ("wilder", [3, 3, 3, 6, 6]),
        ("wise-one", [3, 3, 3, 6, 6]),
        ("ashaman", [3, 6, 6, 3, 3]),
    ],
)
def test_three_points_of_each_power(make, class_name, costs):
    table = make(class_=class_name)
    assert [table.quote("Maren", **{power: 3}).price for power in ("spirit", "air", "water", "earth", "fire")] == costs


def test_the_powers_set_the_cost_and_the_shape_the_difficulty(make):
    table = make()
    plain, shaped = table.quote("Maren", fire=2), table.quote("Maren", fire=2, **SHAPE)
    assert (plain.price, plain.difficulty) == (4, None)
    assert (shaped.price, shaped.difficulty.total, shaped.takes, shaped.lasts) == (4, 13, 60, 900)


@pytest.mark.parametrize(
    ("values", "cause"),
    [({}, "at least one point"), ({"air": 21}, "from 0 to 20"), ({"air": 1, "range": 2}, "all five parameters")],
)
def test_not_even_the_gm_can_weave_nonsense(make, values, cause):
    with pytest.raises(BadInput, match=cause):
        make().cast("Maren", force=True, **values)


def test_the_limit_counts_doubled_mana_and_overdrawing_does_not_lift_it(make):
    table = make()
    assert table.quote("Maren", fire=4, air=1).allowed
    with pytest.raises(Refused, match="10 mana is over the Spell Limit of 9"):
        table.cast("Maren", fire=5, overdraw=True)
    assert table.pool("Maren", "mana").current == 30


def test_held_weaves_count_until_each_is_released(make):
    table = make()
    table.spell("Wall", "one-power", air=5)
    table.cast("Maren", "Wall", hold=True)
    table.cast("Maren", spirit=3, hold=True)
    table.wait("2d")
    assert table.quote("Maren", spirit=1).allowed
    with pytest.raises(Refused, match=r"2 mana and 8 held are over the Spell Limit of 9\. Release a weave"):
        table.cast("Maren", spirit=2)
    table.do("Maren", "release", weave="wall")
    assert table.stats("Maren")["held"] == 3
    table.do("Maren", "release")
    assert table.quote("Maren", spirit=9).allowed
    with pytest.raises(BadInput, match="holding no weave"):
        table.do("Maren", "release")


def test_splitting_flows_needs_level_five(make):
    table = make(level=4)
    table.cast("Maren", air=1, hold=True)
    rules = [[reason.citation.rule for reason in table.quote("Maren", spirit=points).reasons] for points in (1, 7)]
    assert rules == [["one-power.split_level"], ["one-power.split_level", "one-power.within_the_limit"]]
    table.rules({"one-power.split_level": 4})
    assert table.quote("Maren", spirit=1).allowed


@pytest.mark.parametrize(("class_name", "cost", "damage"), [("ashaman", 7, 14), ("aes-sedai", 8, 0)])
def test_an_interrupted_weave_is_paid_for_and_burns_a_man(make, class_name, cost, damage):
    table = make(class_=class_name)
    detail = table.cast("Maren", air=2, fire=3, hold=True, outcome="interrupted")
    assert (detail.facts["cost"], detail.facts["damage"]) == (cost, damage)
    assert (table.pool("Maren", "mana").current, table.stats("Maren")["held"]) == (30 - cost, 0)


def test_mana_returns_at_dawn_and_not_before(make):
    table = make()
    table.cast("Maren", spirit=9)
    table.wait("21h59m59s")
    assert table.pool("Maren", "mana").current == 21
    table.wait("1s")
    assert table.pool("Maren", "mana").current == 30
    table.cast("Maren", spirit=9)
    table.wait("23h")
    assert table.pool("Maren", "mana").current == 21


def test_a_card_shows_the_price_for_both_sexes(make):
    table = make(class_="ashaman")
    values, system = table.spell("Gale", "one-power", spirit=1, air=3, fire=2).values, table.state.systems["one-power"]
    assert (system.face(values, None).badge, system.face(values, table.state.context("Maren")).badge) == ("8–9", "9")
    assert system.face(values, None).subtitle == "Weave · 8 mana for a woman, 9 for a man"
