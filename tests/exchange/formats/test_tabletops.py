"""Fight Club's XML and Foundry's JSON."""

import json

import pytest

from tests.exchange.files import gist, read


def test_fight_club():
    reading = read(
        '<?xml version="1.0"?><compendium><monster><name>Ogre</name><spells>Rust</spells></monster>'
        "<spell><name>Rust &amp; Rot</name><level>2</level><school>T</school><ritual>YES</ritual><time>1 hour</time>"
        "<duration>Concentration, up to 1 day</duration><classes>Druid, Wizard</classes>"
        "<text>Iron rots.</text><text/><text>\tSteel too.</text><roll>1d4</roll><roll>2d4</roll></spell></compendium>"
    )
    (spell,) = reading.spells
    assert (gist(reading), spell.system) == ([("Rust & Rot", 2, "Iron rots.\n\nSteel too.")], "fifth-edition")
    values = [spell.values[key] for key in ("school", "casting_time", "ritual", "concentration")]
    assert values == ["Transmutation", "1 hour", True, True]
    assert ({"Druid", "Wizard"} <= set(spell.tags), spell.extras) == (True, {"Roll": "1d4, 2d4"})


def test_other_xml_is_for_no_game():
    (spell,) = read('<spells><spell level="2"><name>Rust</name><text>Iron rots.</text></spell></spells>').spells
    assert (spell.system, spell.values["level"], spell.description) == ("plain", 2, "Iron rots.")


RUST = {
    "level": 2,
    "school": "trs",
    "description": {"value": "<p>It rots @UUID[Item.x1]{a nail} for [[/r 2d4]].</p>", "chat": ""},
    "activation": {"type": "bonus", "cost": 1},
    "range": {"value": 30, "units": "ft"},
    "duration": {"value": "10", "units": "minute"},
}
OLDER = {"name": "Rust", "type": "spell", "data": RUST | {"components": {"vocal": True, "concentration": True}}}
NEWER = {"name": "Rust", "type": "spell", "system": RUST | {"properties": ["vocal", "concentration"]}}
LAMP = {"name": "Lamp", "type": "loot", "system": {"weight": 1}}


@pytest.mark.parametrize(
    "document", [OLDER, [LAMP, NEWER], {"name": "Corvin", "type": "npc", "system": {"hp": 4}, "items": [LAMP, NEWER]}]
)
def test_foundry(document):
    (spell,) = (reading := read(json.dumps(document))).spells
    assert (gist(reading), spell.system) == ([("Rust", 2, "It rots a nail for 2d4.")], "fifth-edition")
    values = [spell.values[key] for key in ("school", "casting_time", "range", "components", "concentration")]
    assert values == ["Transmutation", "1 bonus action", "30 feet", "V", True]


def test_another_game_in_foundry_is_plain():
    data = {"level": {"value": 10}, "traits": {"value": ["earth"]}, "description": {"value": "<p>It rots.</p>"}}
    (spell,) = read(json.dumps({"name": "Rust", "type": "spell", "system": data})).spells
    assert (spell.system, spell.values["level"], spell.tags) == ("plain", 10, ("earth",))


def test_pathfinder_damage_is_printed_as_words():
    text = "<p>Take @Damage[2d6[persistent,acid]], then @Damage[1d4[fire]]{a burn}.</p>"
    item = {"name": "Rust", "type": "spell", "system": {"level": {"value": 2}, "description": {"value": text}}}
    assert gist(read(json.dumps(item))) == [("Rust", 2, "Take 2d6 persistent acid, then a burn.")]


def test_5etools_homebrew():
    record = {
        "name": "Rust",
        "level": 2,
        "school": "V",
        "time": [{"number": 1, "unit": "bonus"}],
        "range": {"type": "point", "distance": {"type": "feet", "amount": 30}},
        "components": {"v": True, "m": {"text": "a nail", "cost": 1}},
        "duration": [{"type": "timed", "duration": {"type": "minute", "amount": 10}, "concentration": True}],
        "meta": {"ritual": True},
        "entries": [
            "Deal {@damage 2d6} to {@creature golem|book|golems}.",
            {"type": "list", "items": ["Iron", "Tin"]},
            {"type": "table", "colLabels": ["d2", "Hue"], "rows": [["1", "Red"]]},
        ],
        "entriesHigherLevel": [{"type": "entries", "name": "At Higher Levels", "entries": ["Steel too."]}],
    }
    (spell,) = read(json.dumps({"spell": [record]})).spells
    assert (spell.system, spell.values) == (
        "fifth-edition",
        {
            "level": 2,
            "school": "Evocation",
            "casting_time": "1 bonus action",
            "range": "30 feet",
            "components": "V, M (a nail)",
            "duration": "Concentration, up to 10 minutes",
            "ritual": True,
            "concentration": True,
        },
    )
    assert spell.description.split("\n\n") == [
        "Deal 2d6 to golems.",
        "- Iron\n- Tin",
        "| d2 | Hue |\n|---|---|\n| 1 | Red |",
        "**At Higher Levels.** Steel too.",
    ]
