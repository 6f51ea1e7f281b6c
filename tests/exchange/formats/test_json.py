import json

import pytest

from tests.exchange.files import gist, read


def spell_of(document):
    (spell,) = read(json.dumps(document)).spells
    return spell


def stats(spell, keys):
    return [spell.values.get(key) for key in keys.split()]


def test_5e_database():
    def named(name):
        return {"index": name.lower(), "name": name, "url": f"/api/{name}"}

    record = named("Rust") | {
        "desc": ["Iron rots.", "| d4 | Fate |", "|---|---|", "| 1 | Dust |", "It spreads."],
        "higher_level": ["Steel too."],
        "components": ["V", "M"],
        "material": "A nail.",
        "level": 2,
        "ritual": True,
        "concentration": True,
        "duration": "Up to 1 hour",
        "school": named("Transmutation"),
        "classes": [named("Druid")],
        "dc": {"dc_type": named("CON"), "dc_success": "half"},
        "area_of_effect": {"type": "cube", "size": 5},
    }
    spell = spell_of([record])
    assert spell.description == (
        "Iron rots.\n\n| d4 | Fate |\n|---|---|\n| 1 | Dust |\n\nIt spreads."
        "\n\n**At higher levels.** Steel too.\n\n**Material.** A nail."
    )
    assert stats(spell, "level school components") == [2, "Transmutation", "V, M"]
    assert stats(spell, "duration save area") == ["Concentration, up to 1 hour", "CON for half", "5-foot cube"]
    assert set(spell.tags) == {"ritual", "concentration", "Druid"}


FIRST = {"spell_level": 2, "range": "30 feet", "material": "A nail.", "dnd_class": "Druid", "school": "Illusion"}
FIRST |= {f"requires_{part}_components": part != "somatic" for part in ("verbal", "somatic", "material")}
SECOND = {"level": 2, "range": 30.0, "range_text": "30 feet", "material_specified": "A nail.", "school": "illusion"}
SECOND |= {"verbal": True, "somatic": False, "material": True, "classes": ["srd_druid"]}
OPEN5E = [
    FIRST,
    FIRST | {"level": "2nd-level", "level_int": 2, "components": "V, M", "ritual": "no"},
    SECOND,
    SECOND | {"school": {"name": "Illusion", "key": "illusion"}, "classes": [{"name": "Druid", "key": "srd_druid"}]},
]


@pytest.mark.parametrize("fields", OPEN5E)
def test_open5e_in_both_versions_and_both_shapes(fields):
    fields = {"name": "Rust", "desc": "Iron rots."} | fields
    for document in [{"model": "api.spell", "pk": "rust", "fields": fields}], {"count": 1, "results": [fields]}:
        spell = spell_of(document)
        assert stats(spell, "level school range components") == [2, "Illusion", "30 feet", "V, M"]
        assert (spell.description, spell.tags) == ("Iron rots.\n\n**Material.** A nail.", ("Druid",))


def test_rpg_cards():
    contents = [
        "subtitle | 2nd level illusion",
        "rule",
        "property | Casting time: | 1 action",
        "property | Smell | Wet iron",
        "",
        "fill | 2",
        "text | Roll 1|2 for <b>rust </b>&amp; rot.",
        "section | Later",
        "bullet | Dust",
        "bullet | Ash",
        "doom_track | 3 | 4",
        "picture | https://example.org/rust.png | 40",
    ]
    spell = spell_of([{"title": "Rust", "count": "2", "color": "Maroon", "icon": "fire", "contents": contents}])
    assert stats(spell, "level school casting_time") == [2, "Illusion", "1 action"]
    assert spell.description == (
        "**Smell.** Wet iron\n\nRoll 1|2 for **rust** & rot.\n\n### Later\n\n- Dust\n- Ash\n\n3 | 4"
    )
    assert (spell.colour, spell.icon) == ("#800000", "fire")
    assert spell.extras == {"Picture": "https://example.org/rust.png | 40", "Count": "2"}


def test_a_card_that_is_no_spell_keeps_its_words():
    spell = spell_of([{"title": "Mule", "icon": "../up", "contents": ["subtitle | Stubborn", "property | Load | 9"]}])
    assert (spell.description, spell.icon) == ("*Stubborn*\n\n**Load.** 9", "")
    assert (spell.system, spell.unpriced) == ("plain", "")


@pytest.mark.parametrize(
    "text",
    [
        '[{"spellName": "Rust", "level": "2nd", "description": "Rots."}]',
        '{"name": "Rust", "level": 2, "text": ["Rots."]}',
        '{"version": 3, "spells": [{"name": "Rust", "level": 2.0, "entries": ["Rots."]}]}',
        '[{"name": "Rust", "level": 2E+00, "text": ["Rots.",],},]',
        '{"Rust": {"level": 2, "desc": "Rots."}}',
        '{"name": "Rust", "system": {"level": 2, "description": {"value": "<p>Rots.</p>"}}}',
        '[["Name", "Level", "Text"], ["Rust", 2, "Rots."]]',
    ],
)
def test_anyones_own_json(text):
    assert gist(read(text)) == [("Rust", 2, "Rots.")]


def test_rows_of_several_systems_share_a_column():
    shape = {"school": "Healing", "invocation": 1, "area": 1, "duration": 1, "effect": 1}
    rows = [
        {"name": "Mend", "system": "5th Age", "range": "Melee"} | shape,
        {"name": "Knit", "system": "5th Age d20", "range": 1} | shape,
        {"name": "Rust", "system": "Spell points", "range": "Touch", "level": 1},
    ]
    assert [spell.values["range"] for spell in read(json.dumps(rows)).spells] == [2, 1, "Touch"]


def test_a_comma_in_a_string_is_not_a_trailing_one():
    assert gist(read('[{"name": "A", "text": "[a, ] \\",}",},]')) == [("A", None, '[a, ] ",}')]


def test_rpg_cards_newer_elements_give_their_words_and_not_their_names():
    contents = ["pills_start", "pill | Iron | #333", "pills_end", "divider", "italic | It creaks.", "table_start"]
    contents += ["table_head | d4 | Fate", "table_row | 1 | Dust", "table_end", "footer | Druid"]
    spell = spell_of([{"title": "Rust", "contents": contents}])
    assert spell.description == "*Iron*\n\n*It creaks.*\n\n| d4 | Fate |\n|---|---|\n| 1 | Dust |\n\nDruid"


def test_a_bar_in_a_tables_cell_does_not_start_another():
    cards = spell_of([{"title": "Rust", "contents": ["table_head | d4 | Fate", "table_row | 1 | Dust &#124; ash"]}])
    table = {"colLabels": ["d4", "Fate"], "rows": [["1", "Dust | ash"]]}
    homebrew = spell_of({"spell": [{"name": "Rust", "level": 1, "time": [], "entries": [table]}]})
    assert cards.description == homebrew.description == "| d4 | Fate |\n|---|---|\n| 1 | Dust \\| ash |"


def test_an_open5e_spell_with_no_area_has_none():
    spell = spell_of(
        [{"name": "Rust", "level": 1, "range_text": "Touch", "shape_size": None, "shape_size_unit": "feet"}]
    )
    assert (spell.system, spell.values.get("area")) == ("fifth-edition", None)


def test_json_lines():
    assert gist(read('{"name": "A", "level": 1}\n{"name": "B", "level": 2}\n')) == [("A", 1, ""), ("B", 2, "")]


def test_open5e_times_are_worded_as_a_player_would():
    spell = spell_of(
        [{"model": "spell", "fields": {"name": "Hush", "casting_time": "minute", "duration": "8 hour", "level": 1}}]
    )
    assert (spell.values["casting_time"], spell.values["duration"]) == ("1 minute", "8 hours")


def test_rpg_cards_in_a_script_with_the_level_as_a_property():
    card = {
        "title": "Hush",
        "contents": ["property | Level | 2nd-level illusion", "description | Description | Quiet."],
    }
    (spell,) = read(f"var cards =\n{json.dumps([card])};\n").spells
    assert (spell.values["level"], spell.values["school"], spell.description) == (2, "Illusion", "Quiet.")
