"""Every step of both sets of scales, as the text prints it."""

import pytest

from spellforge.core.errors import BadInput
from spellforge.systems.parameters import difficulty_band
from spellforge.systems.registry import Systems

ORIGINAL = {
    "invocation": ["30 minutes", "20 minutes", "10 minutes", "1 minute", "Instant"],
    "range": ["Personal", "Melee", "Near missile", "Far missile", "Artillery"],
    "area": [
        "Individual",
        "Couple · small room",
        "Small group (5) · large room",
        "Large group (10) · small house",
        "Crowd (25) · large house",
    ],
    "duration": ["Instant", "1 minute", "15 minutes", "30 minutes", "1 hour"],
    "effect": [
        "Irritating",
        "Troublesome · ±2 or 5 damage",
        "Hindering · ±3 or 9 damage",
        "Impeding · ±4 or 15 damage",
        "Painful · ±5 or 20 damage",
    ],
}
CONVERSION = {
    "invocation": ["30 minutes", "10 minutes", "1 minute", "Full round", "Standard action"],
    "range": [
        "Personal · touch",
        "Melee · close blast, burst or aura",
        "Near missile · 5 squares",
        "Far missile · 15 squares",
        "Artillery · 30 squares",
    ],
    "area": [
        "Single target",
        "2 targets · 5 ft radius or burst 2",
        "5 targets · 10 ft radius or burst 4",
        "10 targets · 15 ft radius or burst 5",
        "20 targets · 20 ft radius or burst 6",
    ],
    "duration": ["Instant · 1 round", "1 round a level", "1 minute", "1 minute a level", "1 hour", "1 hour a level"],
    "effect": [
        "Irritating",
        "Troublesome · 1d6 or −2 to hit",
        "Hindering · 2d6 or −4 to hit",
        "Impeding · 3d6 or blind",
        "Painful · 4d6 or stun/daze",
        "Crippling · 5d6 or paralyse",
    ],
}


def slider(system, key, ctx=None):
    return next(field for field in Systems()[system].spell_fields({}, ctx) if field.key == key)


@pytest.mark.parametrize("key", ORIGINAL)
@pytest.mark.parametrize(
    ("system", "steps"), [("fifth-age", ORIGINAL), ("one-power", ORIGINAL), ("fifth-age-d20", CONVERSION)]
)
def test_each_step_speaks_in_the_texts_terms_and_reads_them_back(system, steps, key):
    field = slider(system, key)
    assert field.span == (1, len(steps[key]))
    for value, words in enumerate(steps[key], 1):
        assert field.show(value) == words
        assert field.parse(words.upper()) == field.parse(words.replace(" · ", ", ")) == value
    for outside in (0, len(steps[key]) + 1):
        with pytest.raises(BadInput, match=key.capitalize()):
            field.parse(outside)


@pytest.mark.parametrize(
    ("system", "key", "steps"),
    [
        ("fifth-age", "area", {"6 targets": 4, "5 people": 3, "25 opponents": 5, "large room": 3, "crowd": 5}),
        ("fifth-age", "duration", {"2 minutes": 3, "15m": 3, "31 min": 5, "30 s": 2}),
        ("fifth-age", "invocation", {"1 second": 5, "5 minutes": 4, "20m": 2, "2 hours": 1}),
        ("fifth-age", "effect", {"2 damage": 1, "6 damage": 3, "20 dmg": 5}),
        ("fifth-age-d20", "area", {"3 targets": 3, "12 ft radius": 4, "10' radius": 3, "blast 3": 3, "burst 6": 5}),
        ("fifth-age-d20", "range", {"touch": 1, "aura": 2, "6 squares": 4}),
        ("fifth-age-d20", "duration", {"1 round": 1, "1 round/level": 2, "3 rounds": 3, "20 minutes": 5}),
        ("fifth-age-d20", "invocation", {"1 round": 4, "full round action": 4, "20 minutes": 2}),
        ("fifth-age-d20", "effect", {"1d3": 1, "3d6": 4, "-4 to hit": 3, "daze": 5}),
    ],
)
def test_a_value_between_steps_takes_the_cheapest_that_covers_it(system, key, steps):
    assert {text: slider(system, key).parse(text) for text in steps} == steps


@pytest.mark.parametrize(("key", "text"), [("area", "26 targets"), ("duration", "61 min"), ("effect", "21 damage")])
def test_a_value_beyond_the_last_step_is_refused(key, text):
    with pytest.raises(BadInput, match=text):
        slider("fifth-age", key).parse(text)


def test_a_worked_out_duration_does_not_hide_a_cheaper_step(table):
    table.add("Bram", "fifth-age-d20", level=1, schools="pyromancy")
    duration = slider("fifth-age-d20", "duration", table.state.context("Bram"))
    assert duration.show(6) == "1 hour a level · 1 h"
    assert (duration.parse("1 min"), duration.parse("1 h")) == (3, 5)


def test_where_a_total_stands():
    words = [difficulty_band(total) for total in (5, 7, 8, 15, 16, 19, 20, 25)]
    assert words == ["minor", "minor", "typical", "typical", "hard", "hard", "hardest", "hardest"]


def test_a_house_rule_on_a_scale_reaches_weaves_and_spares_the_conversion(table):
    table.rules({"fifth-age.duration.5": 120, "fifth-age-d20.area.5.targets": 30})
    table.add("Ilsa", "fifth-age", schools="geomancy")
    table.add("Maren", "one-power", mana=9)
    table.add("Bram", "fifth-age-d20", schools="geomancy")
    shape = {"invocation": 5, "range": 1, "area": 1, "duration": 5, "effect": 1}
    assert table.quote("Ilsa", **shape).lasts == table.quote("Maren", air=1, **shape).lasts == 7200
    assert table.quote("Bram", **shape).lasts == 3600
    assert table.quote("Bram", area="30 targets").price == 9
