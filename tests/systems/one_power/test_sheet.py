"""The Spell Limit and daily mana tables, races and classes."""

import pytest

from spellforge.core.errors import BadInput

TOWER = [3, 4, 6, 7, 9, 10, 11, 12, 14, 15, 17, 18]
WILDER = [2, 3, 5, 6, 8, 10, 11, 12, 14, 15, 17, 18]


@pytest.mark.parametrize(
    ("class_name", "limits", "bonuses"),
    [
        ("aes-sedai", TOWER, [0, 1, 1, 2, 2]),
        ("wise-one", TOWER, [0, 1, 1, 2, 2]),
        ("ashaman", TOWER, [0, 1, 1, 2, 2]),
        ("wilder", WILDER, [0, 1, 1, 1, 1]),
    ],
)
def test_the_spell_limit_tables(make, sheet, class_name, limits, bonuses):
    table = make(class_=class_name)
    for level, limit in enumerate([*limits, 18], 1):
        table.set("Maren", level=level)
        assert table.stats("Maren")["spell_limit"] == limit
        assert ("Note" in sheet("Maren")) == (level == 13)
    for intelligence, bonus in zip((16, 17, 18, 19, 25), bonuses, strict=True):
        table.set("Maren", intelligence=intelligence)
        assert table.stats("Maren")["spell_limit"] == 18 + bonus


def test_a_house_rule_can_deny_wise_ones_the_bonus(make):
    table = make(class_="wise-one", intelligence=19)
    table.rules({"one-power.wise_one_bonus": "no"})
    assert table.stats("Maren")["spell_limit"] == 9


@pytest.mark.parametrize(
    ("wisdoms", "first", "later", "die"),
    [((11, 12, 13), 5, 0, 4), ((14, 15), 6, 1, 4), ((16, 17), 7, 2, 4), ((18,), 8, 1, 6), ((19, 20), 9, 2, 6)],
)
def test_the_daily_mana_table(table, wisdoms, first, later, die):
    for wisdom in wisdoms:
        detail = table.add(f"W{wisdom}", "one-power", level=3, wisdom=wisdom, dice=[3, 1, die])
        assert [roll.sides for roll in detail.rolls] == [4, die, die]
        assert table.pool(f"W{wisdom}", "mana").current == (first + 3) + (later + 1) + (later + die)
        assert bool(detail.notes) == (wisdom == 20)


def test_low_wisdom_needs_typed_mana_and_then_uses_the_first_row(make):
    with pytest.raises(BadInput, match="With Wisdom 10, type the daily mana"):
        make(wisdom=10, mana=None)
    table = make(wisdom=10, mana=8)
    table.do("Maren", "level-up", dice=[3])
    assert table.pool("Maren", "mana").maximum == 11


def test_a_change_of_wisdom_counts_from_the_next_level(make):
    table = make()
    table.set("Maren", wisdom=19)
    assert table.pool("Maren", "mana").maximum == 30
    table.do("Maren", "level-up", dice=[6])
    assert table.pool("Maren", "mana").maximum == 38


def test_emptying_mana_rolls_it_again(make):
    table = make(level=1)
    assert [roll.sides for roll in table.set("Maren", mana=None).rolls] == [4]
    assert 7 <= table.pool("Maren", "mana").maximum <= 10


@pytest.mark.parametrize("race", ["human", "aiel", "Seafolk", "seanchan"])
def test_only_aiel_are_wise_ones_and_any_race_is_anything_else(make, race):
    for class_name in ("aes-sedai", "wilder", "ashaman"):
        make(class_name, class_=class_name, race=race)
    if race == "aiel":
        assert len(make(class_="wise-one", race=race).state.contexts()) == 4
    else:
        with pytest.raises(BadInput, match="Choose from: Aiel"):
            make(class_="wise-one", race=race)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"level": 0}, "Level cannot be"),
        ({"insanity": 1}, "no key “insanity”"),
        ({"class_": "ashaman", "level": 0}, "is a fighter, and has no mana"),
        ({"class_": "ashaman", "insanity": 8}, "from 0 to 7"),
        ({"talents": "flying:2"}, "Talents found cannot be"),
    ],
)
def test_a_sheet_that_cannot_be(make, values, cause):
    with pytest.raises(BadInput, match=cause):
        make(**values)


def test_the_sheet_shows_what_race_and_class_allow(make, sheet):
    assert make(race="aiel").stats("Maren")["intelligence"] == 12
    facts = sheet("Maren")
    assert {"First oath", "Second oath", "Third oath"} <= facts.keys()
    assert facts["Starting weaves"].startswith("Five")
    assert (facts["Scores"], facts["Armour"]) == ("+1 Constitution, +1 Dexterity", "Robes only")
    assert facts["Costly Powers"] == "Earth ×2, Fire ×2"
