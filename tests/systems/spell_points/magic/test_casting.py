from fractions import Fraction

import pytest

from spellforge.cards.faces import face_of
from spellforge.systems.spells import list_price

# Priest, wizard, ranger, paladin and bard, by level, as the text prints them.
POINTS = """
2 2 - - -           | 4 4 - - 2          | 8 8 - - 4          | 14 14 - - 8        | 24 22 - - 10
30 28 - - 14        | 38 40 - - 20       | 52 54 2 - 24       | 68 64 4 2 30       | 86 78 8 4 38
106 102 12 8 44     | 130 132 18 12 52   | 148 156 20 18 62   | 180 170 26 20 70   | 198 188 30 28 80
222 230 36 38 94    | 254 260 36 44 112  | 296 278 36 44 130  | 302 294 36 52 138  | 330 324 36 60 160
"""
LOWEST = {
    "wizard": [1, 3, 5, 7, 9, 12, 14, 16, 18],
    "priest": [1, 3, 5, 7, 9, 11, 14],
    "ranger": [8, 10, 12],
    "paladin": [9, 11, 13, 15],
    "bard": [2, 4, 7, 10, 13, 16],
}
AREAS = ("very-high", "high", "normal", "low", "none")
ARMOUR = {
    0: "none hide padded leather",
    10: "ring-mail studded-leather",
    15: "elven-chain",
    25: "scale brigandine",
    40: "chain",
    50: "splint",
    60: "plate",
    75: "field-plate",
    90: "full-plate",
}


@pytest.mark.parametrize(("column", "class_name"), list(enumerate(["priest", "wizard", "ranger", "paladin", "bard"])))
def test_the_table_of_points(make, column, class_name):
    table, rows = make(class_=class_name), POINTS.strip().replace("\n", "|").replace("-", "0").split("|")
    assert len(rows) == 20
    for level, row in enumerate(rows, 1):
        table.set("Corvin", level=level)
        assert table.pool("Corvin", "points").maximum == int(row.split()[column])


def test_the_last_row_holds_above_level_twenty_with_a_note(make):
    table = make()
    assert "ends at level 20" in table.set("Corvin", level=25).notes[0]
    assert table.pool("Corvin", "points").maximum == 324


def test_base_costs(make):
    table = make(level=18)
    assert [table.quote("Corvin", level=level).price for level in range(10)] == [0, 1, 4, 7, 10, 13, 16, 19, 22, 25]


def test_the_texts_fireball(make, has):
    table = make()
    assert [table.quote("Corvin", level=3, caster_level=at).price for at in (5, 7, 9)] == [7, 9, 11]
    assert table.quote("Corvin", level=3, caster_level=9).brief == "at level 9"
    table.cast("Corvin", level=3, caster_level=9)
    assert has() == 53


@pytest.mark.parametrize("class_name", LOWEST)
def test_each_spell_level_arrives_at_its_class_level(make, class_name):
    table = make(class_=class_name)
    for spell_level, lowest in enumerate(LOWEST[class_name], 1):
        table.set("Corvin", level=lowest)
        quote = table.quote("Corvin", level=spell_level, overcast=True)
        assert (quote.allowed, quote.price) == (True, spell_level * 3 - 2)
        if lowest > 1:
            table.set("Corvin", level=lowest - 1)
            assert f"from level {lowest}" in table.quote("Corvin", level=spell_level).reasons[0].text
    if class_name != "wizard":
        table.set("Corvin", level=30)
        assert "never casts" in table.quote("Corvin", level=len(LOWEST[class_name]) + 1).reasons[0].text


@pytest.mark.parametrize(
    ("cast", "prices"),
    [
        ({"level": 0}, [0, 0, 0, 1, 0]),
        ({"level": 1}, [0, 0, 1, 2, 2]),
        ({"level": 3, "caster_level": 9}, [5, 10, 11, 12, 22]),
        ({"level": 9}, [12, 24, 25, 26, 50]),
        ({"level": 9, "surcharge": 30}, [27, 54, 55, 56, 110]),
        ({"level": 3, "caster_level": 18, "special": "dispel-own"}, [0, 0, 1, 2, 2]),
    ],
)
def test_prices_in_the_five_areas(make, cast, prices):
    table = make(level=18)
    for area, price in zip(AREAS, prices, strict=True):
        table.set("Corvin", mana_area=area)
        assert table.quote("Corvin", **cast).price == price


@pytest.mark.parametrize(
    ("cast", "words"),
    [
        ({"level": 3, "caster_level": 10}, r"cannot boost a spell to level 10. \[spell-points.boost\]"),
        ({"level": 3, "caster_level": 4}, r"at level 5 or higher. \[spell-points.boost\]"),
        ({"level": 6}, r"from level 12, and Corvin is level 9. \[spell-points.lowest_level\]"),
        ({"level": 1, "tradition": "priest"}, r"priest spell.*\[spell-points.traditions\]"),
        ({"level": 10}, "from 0 to 9"),
    ],
)
def test_casts_that_are_refused(make, refused, cast, words):
    refused(words, make().cast, "Corvin", **cast)


def test_overcasting_shows_its_price_and_takes_whole_points_then_health(make, has, refused):
    table = make(mana_area="low", activity="combat")
    table.do("Corvin", "set-pool", value=3)
    table.wait("1h")
    refused("Needs 8, has 3. Overcasting would take 5 from health: health 12 to 7", table.cast, "Corvin", level=3)
    quote = table.quote("Corvin", level=3, overcast=True)
    assert (quote.drawn, len(quote.risks)) == ({"points": 3, "health": 5}, 1)
    table.cast("Corvin", level=3, overcast=True)
    assert (has(), has("health"), has("luck")) == (Fraction(1, 2), 7, 20)


@pytest.mark.parametrize(("surcharge", "warning", "state"), [(11, "puts Corvin down", "down"), (71, "kills", "dead")])
def test_overcasting_can_fell_or_kill(make, refused, surcharge, warning, state):
    table = make()
    table.do("Corvin", "set-pool", value=0)
    assert warning in table.quote("Corvin", surcharge=surcharge, overcast=True).risks[0]
    assert table.cast("Corvin", surcharge=surcharge, overcast=True).outcome == "success"
    assert table.conditions("Corvin") == [state]
    refused(f"Corvin is {state}", table.cast, "Corvin", level=0)


def test_the_gms_override_empties_the_pool_and_spares_health(make, has):
    table = make()
    table.do("Corvin", "set-pool", value=3)
    table.wait("5m")  # for a third of a point
    table.cast("Corvin", level=3, force=True)
    assert (has(), has("health")) == (0, 12)


def test_every_armour_and_shield(make):
    table = make()
    for chance, names in ARMOUR.items():
        for armour in names.split():
            table.set("Corvin", armor=armour)
            assert table.stats("Corvin")["spell_failure"] == chance
    for shield, chance in {"none": 0, "buckler": 0, "small": 5, "medium": 5, "body": 10}.items():
        table.set("Corvin", armor="chain", shield=shield)
        assert table.stats("Corvin")["spell_failure"] == 40 + chance


@pytest.mark.parametrize(
    ("sheet", "chance"),
    [
        ({"armor": "plate", "armor_plus": 5, "shield": "body", "shield_plus": 3}, 35),
        ({"armor": "ring-mail", "armor_plus": 5, "shield": "body"}, 10),
        ({"armor": "elven-chain", "shield": "small", "bond": "item"}, 5),
        ({"armor": "chain", "bond": "item"}, 40),
        ({"armor": "chain", "class_": "bard"}, 40),
        *(({"armor": "full-plate", "class_": class_name}, 0) for class_name in ("priest", "ranger", "paladin")),
    ],
)
def test_spell_failure(make, sheet, chance):
    assert make(**sheet).stats("Corvin")["spell_failure"] == chance


def test_armour_spoils_a_cast_at_or_under_its_chance_and_the_points_are_still_spent(make, has, running):
    table = make(armor="scale")
    assert table.quote("Corvin", level=2).odds == {"success": Fraction(3, 4)}
    outcomes = [table.cast("Corvin", level=2, duration="1 turn", dice=[roll]).outcome for roll in (25, 26)]
    assert (outcomes, has(), len(running())) == (["failure", "success"], 56, 1)


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("2 rounds/level", 840),
        ("1 turn + 1 rd. per level", 1020),
        ("1 hour a level (subject to permanency)", 25200),
        ("Concentration, up to 10 minutes", 600),
        *((words, 0) for words in ("Instant", "3", "1d4 rounds", "1 action", "")),
    ],
)
def test_durations_are_timed_where_they_can_be(make, words, seconds):
    assert make().quote("Corvin", level=1, caster_level=7, duration=words).lasts == seconds


def test_the_starters_cost_what_the_text_says(table, book):
    prices = {
        "Cantrip": 0,
        "Mana Gradient": 1,
        "Magic Missile": 1,
        "Fireball": 7,
        "Dispel Magic": 7,
        "Vampiric Touch": 7,
        "Imbue with Spell Ability": 10,
        "Raise Dead": 13 + 5,
        "Anti-Magic Shell": 16,
        "Ward against Dragon Breath": 16,
        "Shape Mana": 16,
        "Resurrection": 19 + 10,
        "Limited Wish": 19,
        "Permanency": 500,
        "Wish": 25,
    }
    system = table.state.systems["spell-points"]
    assert {name: list_price(system, book[name].values).price for name in prices} == prices


def test_a_card_shows_five_prices_and_the_boost(make, book):
    table = make("Lark", class_="bard")
    system = table.state.systems["spell-points"]
    face = face_of(book["Fireball"], system)
    assert (face.badge, face.subtitle) == ("7", "3rd-level wizard spell · Evocation")
    assert face.prices == (("Very high", "3"), ("High", "6"), ("Normal", "7"), ("Low", "8"), ("None", "14"))
    assert face.footnote == "Caster level 5 · +1 cost a level"
    assert face_of(book["Fireball"], system, table.state.context("Lark")).footnote.startswith("Caster level 7 ")
    assert "Caster level 12 (priest 11)" in face_of(book["Shape Mana"], system).footnote
    assert [face_of(book[name], system).badge for name in ("Raise Dead", "Wish", "Permanency")] == [
        "13+",
        "25+",
        "×500",
    ]
