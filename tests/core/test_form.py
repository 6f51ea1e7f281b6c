from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellforge.core.errors import BadInput
from spellforge.core.fields import Choice, Choices, Number, Numbers, Option, Ranks, Switch, Text, options
from spellforge.core.form import checked_name, fill, fill_leniently

LEVEL = Number("level", "Level", 1, low=-5, high=20)
CLASS = Choice("class", "Class", options=(Option("ashaman", "Asha’man"), Option("wise-one", "Wise One", ("sage",))))
SCHOOLS = Choices("schools", "Schools", options=options("fire", "ice", "air"), most=2)
TALENTS = Ranks("talents", "Talents", options=options("healing", "travelling"), rank=LEVEL)
EXTRAS = Numbers("extras", "Extras", each=LEVEL, most=2)
HOLD = Switch("hold", "Hold")
NOTE = Text("note", "Note", longest=10)
FIELDS = (LEVEL, CLASS, SCHOOLS, TALENTS, EXTRAS, HOLD, NOTE)


@pytest.mark.parametrize(
    ("field", "raw", "value"),
    [
        (LEVEL, " +7 ", 7),
        (LEVEL, "−2", -2),
        (LEVEL, 3.0, 3),
        (CLASS, "ASHA'MAN", "ashaman"),
        (CLASS, "wise_one", "wise-one"),
        (CLASS, "Sage", "wise-one"),
        (SCHOOLS, "Ice, fire,ice,", ["ice", "fire"]),
        (TALENTS, "travelling: 3, Healing", {"travelling": 3, "healing": 1}),
        (EXTRAS, "2, 3", [2, 3]),
        (HOLD, "Yes", True),
        (HOLD, "off", False),
    ],
)
def test_values_as_people_type_them(field, raw, value):
    assert field.parse(raw) == value


@pytest.mark.parametrize(
    ("field", "raw", "cause"),
    [
        (LEVEL, 21, "Level cannot be “21”. It takes a whole number from -5 to 20"),
        (LEVEL, "2.5", "whole number"),
        (LEVEL, "9" * 5000, "whole number"),
        (CLASS, "wize one", "Did you mean “Wise One”"),
        (SCHOOLS, "fire,ice,air", "at most 2, not 3"),
        (TALENTS, "healing:99", "from -5 to 20"),
        (TALENTS, "healing:2,healing:3", "Healing twice"),
        (EXTRAS, "1,2,3", "up to 2 numbers"),
        (HOLD, "maybe", "yes or no"),
        (NOTE, "x" * 11, "The most is 10"),
        (NOTE, "a\0b", "not text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_value_names_its_cause(field, raw, cause):
    with pytest.raises(BadInput, match=cause):
        field.parse(raw)


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-30, 30) | st.floats() | st.text(max_size=8) | st.just("healing"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("healing"), inner),
    max_leaves=3,
)


@given(st.fixed_dictionaries({field.key: ANYTHING for field in FIELDS}))
def test_anything_gives_a_value_or_a_message_and_a_sketch_never_fails(draft):
    form = fill_leniently(lambda values: FIELDS, draft)
    assert fill_leniently(lambda values: FIELDS, form.values) == form
    for field in FIELDS:
        with suppress(BadInput):
            assert field.parse(field.parse(draft[field.key])) == field.parse(draft[field.key])


def dependent(values):
    yield CLASS
    yield Number("spell_level", "Spell level", 1, high=3 if values.get("class") == "ashaman" else 9)


def test_given_values_go_over_kept_ones_and_blank_ones_take_the_default():
    kept = {"class": "wise-one", "spell_level": 5}
    assert fill(dependent, {"Spell-Level": "7"}, kept).values == {"class": "wise-one", "spell_level": 7}
    assert fill(dependent, {"spell_level": " "}, kept).values["spell_level"] == 1


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({}, "Class is needed"),
        ({"clas": "sage"}, "Did you mean “class”"),
        ({"class": "ashaman", "spell_level": 5}, "from 0 to 3"),
    ],
)
def test_a_form_that_cannot_be_filled(keys, cause):
    with pytest.raises(BadInput, match=cause):
        fill(dependent, keys)


def test_a_sketch_gives_way_where_an_earlier_field_rules_a_value_out():
    assert fill_leniently(dependent, {"class": "ashaman", "spell_level": 5}).values["spell_level"] == 3
    assert fill_leniently(lambda values: [LEVEL], {"level": True}).values == {"level": 1}
    assert fill_leniently(lambda values: [Number("minutes", "Minutes", 999, high=60)], {}).values == {"minutes": 60}


def test_names_are_tidied_and_never_empty():
    assert checked_name("  Ilsa \n Varr ") == "Ilsa Varr"
    with pytest.raises(BadInput, match="cannot be empty"):
        checked_name(" ")
