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
