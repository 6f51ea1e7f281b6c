"""Levels, the taint, talents and discovery."""

from fractions import Fraction

import pytest

from spellforge.core.errors import BadInput, Refused

NO_TALENT = [100] * 5


@pytest.mark.parametrize(
    ("class_name", "sides"), [("aes-sedai", [4, *[100] * 5]), ("ashaman", [4, *[100] * 6])], ids=["woman", "man"]
)
def test_a_level_raises_the_maximum_and_leaves_the_pool(make, class_name, sides):
    table = make(class_=class_name)
    rolls = table.do("Maren", "level-up", dice=[3, 100]).rolls
    assert [roll.sides for roll in rolls] == sides
    talents = [roll.label.split()[-1] for roll in rolls[-5:]]
    assert talents == ["Travelling", "Foretelling", "Dreamwalking", "Healing", "Compulsion"]
    assert (table.pool("Maren", "mana").current, table.pool("Maren", "mana").maximum) == (30, 34)


@pytest.mark.parametrize(("level", "roll", "failed"), [(6, 35, 1), (6, 36, 0), (18, 96, 0), (19, 100, 1)])
def test_the_save_must_exceed_five_times_the_new_level(make, level, roll, failed):
    table = make("Joss", class_="ashaman", level=level)
    assert table.preview("Joss", "level-up").odds["insanity"] == Fraction(5 * (level + 1), 100)
    table.do("Joss", "level-up", dice=[1, roll])
    assert table.stats("Joss")["insanity"] == failed


def test_a_level_beyond_the_tables_says_so(make):
    assert make(level=12, wisdom=20).do("Maren", "level-up", dice=[1, *NO_TALENT]).notes == (
        "The Spell Limit is now 18.",
        "The mana table ends at Wisdom 19, so its last row is used.",
        "The Spell Limit table ends at level 12, so its last row is used.",
    )


def test_the_seven_steps_of_insanity_add_up(make):
    table = make("Joss", class_="ashaman", level=5, intelligence=17, mana=41)
    # Each level gains 2. Level, Intelligence, daily mana, Spell Limit and conditions follow.
    for expected in [
        (6, 17, 43 - 5, 10 + 1, []),
        (7, 17, 45 - 5, 11 + 1 - 3, []),
        (8, 17, 47 - 5, 12 + 1 - 4, ["voices"]),
        (9, 15, 49 - 5, 14 - 4, ["voices"]),
        (10, 12, 51 - 6, 15 - 4, ["voices"]),
        (9, 12, 49 - 5, 14 - 4, ["voices"]),
        (10, 12, 51 - 6, 15 - 4, ["dead", "voices"]),
    ]:
        table.do("Joss", "level-up", dice=[1, 1, *NO_TALENT])
        stats, mana = table.stats("Joss"), table.pool("Joss", "mana").maximum
        assert (stats["level"], stats["intelligence"], mana, stats["spell_limit"], table.conditions("Joss")) == expected
    with pytest.raises(Refused, match="Joss is dead"):
        table.do("Joss", "level-up")


def test_typed_insanity_follows_burn_out_and_lowers_no_typed_score(make):
    table = make("Joss", class_="ashaman", level=7, mana=53, lost_mana=10, lost_limit=3, insanity=6)
    stats = table.stats("Joss")
    assert (stats["level"], stats["intelligence"], stats["spell_limit"]) == (7, 12, 11 - 3 - 2)
    assert table.pool("Joss", "mana").maximum == 53 - 10 - 5


def test_a_talent_is_found_below_its_chance_and_rises_with_each_level(make):
    table = make(level=1, talent="foretelling")
    assert table.do("Maren", "level-up", dice=[1, 5, 25, 4, 5, 5]).facts["found"] == ["dreamwalking"]
    assert table.do("Maren", "level-up", dice=[1, 10, 29, 9, 10]).facts["found"] == ["foretelling", "healing"]
    assert table.stats("Maren")["talents"] == {"dreamwalking": 2, "foretelling": 1, "healing": 1}
    assert table.preview("Maren", "level-up").odds == dict.fromkeys(("travelling", "compulsion"), Fraction(14, 100))


def test_a_seasoned_character_has_missed_once_for_each_later_level(make):
    odds = make(level=4, talent="healing").preview("Maren", "level-up").odds
    assert (odds["healing"], odds["travelling"]) == (Fraction(39, 100), Fraction(19, 100))


@pytest.mark.parametrize(
    ("level", "size", "preparation", "lasts"),
    [
        (1, 1, "8 h", "30 s"),
        (2, 4, "4 h", "1 min"),
        (3, 9, "2 h", "2 min"),
        (4, 16, "1 h", "5 min"),
        (5, 25, "30 min", "10 min"),
        (6, 100, "15 min", "20 min"),
        (9, 100, "15 min", "20 min"),
    ],
)
def test_what_talents_give(make, sheet, level, size, preparation, lasts):
    make(talents=f"traveling:{level},healing:{level},compulsion:{level}")
    facts = sheet("Maren")
    gateway = f"a gateway of {size} sq ft, after {preparation} at the spot, open for {lasts}"
    assert facts["Travelling"] == f"Level {level}: {gateway}"
    assert facts["Healing"] == f"Level {level}: +{level} on a healing weave’s figure"
    assert facts["Compulsion"] == f"Level {level}"


@pytest.fixture
def fighter(make):
    return make("Joss", class_="ashaman", level=0, mana=None)


@pytest.mark.parametrize(("level", "chance"), [(1, 10), (2, 20), (3, 40), (4, 75)])
def test_the_discovery_table(fighter, level, chance):
    assert fighter.preview("Joss", "discover", fighter_level=level).odds == {"discovery": Fraction(chance - 1, 100)}
    assert fighter.do("Joss", "discover", fighter_level=level, dice=[chance]).outcome == "failure"
    assert (fighter.stats("Joss")["level"], fighter.pool("Joss", "mana").maximum) == (0, 0)
    assert fighter.do("Joss", "discover", fighter_level=level, dice=[chance - 1, 3, 6]).outcome == "success"
    assert (fighter.stats("Joss")["level"], fighter.pool("Joss", "mana").maximum) == (1, 9)


def test_discovery_follows_the_fighter_level_and_is_certain_at_five(fighter):
    outcomes = [fighter.do("Joss", "discover", dice=[100]).outcome for _ in range(5)]
    assert outcomes == ["failure"] * 4 + ["success"]
    with pytest.raises(BadInput, match="can already channel"):
        fighter.do("Joss", "discover")


def test_a_fighter_neither_weaves_nor_levels_up(fighter):
    with pytest.raises(Refused, match="has not yet discovered"):
        fighter.cast("Joss", fire=1, overdraw=True)
    with pytest.raises(BadInput, match="still a fighter"):
        fighter.do("Joss", "level-up", force=True)
