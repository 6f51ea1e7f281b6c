"""A spell gets a price only from a system that its file is for."""

import pytest

from spellforge.cards.faces import face_of
from spellforge.core.errors import BadInput
from spellforge.exchange.reading import read_text
from spellforge.exchange.tables.conversion import spells_in
from spellforge.exchange.tables.system_choice import guess
from tests.exchange.files import SYSTEMS, read

LEVELS = "Name,Level,School\nRust,2,Alteration\nMist,1,Illusion"
TICKS = "Name,Level,air,fire\nRust,2,0,1\nMist,1,1,0"
PARAMETERS = "Name,School,Invocation,Range,Area,Duration,Effect\nMend,Healing,1,1,2,3,4"


def stats(spell):
    return {stat.label: stat.words for stat in face_of(spell, SYSTEMS[spell.system]).stats}


@pytest.mark.parametrize(
    ("text", "party", "system"),
    [
        (LEVELS, [], "plain"),
        (LEVELS, ["spell-points"], "spell-points"),
        (LEVELS, ["fifth-edition"], "fifth-edition"),
        (LEVELS, ["spell-points", "one-power"], "plain"),
        (LEVELS, ["dragon-age"], "plain"),
        ("Name,Range\nRust,Touch", ["fifth-edition"], "plain"),
        ("Name,Level\nRust,14\nMist,12", ["spell-points"], "plain"),
        ("Name,Level,System\nRust,2,Pathfinder", ["spell-points"], "plain"),
        ("Name,Level,System\nRust,2,D&D 5e", ["spell-points"], "fifth-edition"),
        ("Name,Level,School,Cost\nRust,2,Primal,4", [], "plain"),
        ("Name,Cost\nRust,4", ["simple-mana"], "simple-mana"),
        ("Name,School,Cost,Difficulty\nRust,Primal,4,12", ["spell-points"], "dragon-age"),
        ("Name,School,Cost,Difficulty\nRust,Hedge,4,12", [], "plain"),
        (TICKS, [], "plain"),
        (TICKS, ["one-power"], "plain"),
        ("Name,Air,Fire\nGust,3,0\nSpark,0,1", [], "one-power"),
        ("Name,Air,Fire\nGust,3,0\nA,0,0\nB,0,0", [], "plain"),
        (PARAMETERS, [], "fifth-age"),
        (PARAMETERS, ["fifth-age-d20"], "fifth-age-d20"),
    ],
)
def test_the_system_that_a_list_is_for(text, party, system):
    reading = read(text, party=party)
    assert ({spell.system for spell in reading.spells}, reading.problems) == ({system}, [])


def test_columns_of_ticks_are_tags():
    reading = read(TICKS)
    assert [spell.tags for spell in reading.spells] == [("fire",), ("air",)]
    assert reading.notes[0].startswith("No spell has a description")


def test_a_plain_card_prints_the_lists_own_columns():
    lore = "Smiths of the river towns were the first to fear it, and the first to use it."
    reading = read(f'Name,Level,Drain,Resistance,Text,Lore,Page\nRust,high,F/2,no,Iron rots.,"{lore}",14')
    (spell,) = reading.spells
    assert (spell.description, reading.problems) == (f"Iron rots.\n\n**Lore.** {lore}", [])
    assert stats(spell) == {"Level": "high", "Drain": "F/2", "Resistance": "no"}
    assert reading.notes == ["Kept as extra fields, which cards do not show: “Page”."]


def test_descriptions_that_are_in_either_of_two_columns():
    text = '[{"name": "A", "description": "One."}, {"name": "B", "content": ["Two.", "Three."]}]'
    assert [spell.description for spell in read(text).spells] == ["One.", "Two.\n\nThree."]


def test_a_school_never_blocks_a_price():
    rows = "Name,School,Cost,TN\nA,CRÉATION,4,12\nB,Esprit,4,12\nC,Glace,4,12\nD,,4,12"
    reading = read(rows)
    assert ([spell.values["school"] for spell in reading.spells], reading.problems) == (
        ["creation", "spirit", "other", "other"],
        [],
    )
    assert [stats(spell).get("School") for spell in reading.spells] == [None, "Esprit", "Glace", None]
    (mend,) = read(PARAMETERS.replace("Healing", "Guérison")).spells
    assert (face_of(mend, SYSTEMS["fifth-age"]).badge, stats(mend)["School"]) == ("11", "Guérison")


BY_CLASS = 'Name,Level\nRust,"druid 2, sorcerer/wizard 3"\nMist,Clr 4 Sor/Wiz 1\nSpark,"маг 6"'


@pytest.mark.parametrize("system", ["plain", "spell-points"])
def test_levels_by_class(system):
    sheet = read_text(BY_CLASS)
    plan = guess(sheet, SYSTEMS, system)
    spells = spells_in(sheet, plan, SYSTEMS).spells
    assert [spell.values["level"] for spell in spells] == [2, 1, 6]
    assert stats(spells[1])["Level"] == "Clr 4 Sor/Wiz 1"
    assert [spell.values["level"] for spell in spells_in(sheet, plan.for_class(sheet, "Wiz"), SYSTEMS).spells] == [
        3,
        1,
        6,
    ]
    with pytest.raises(BadInput, match="Did you mean “Druid”"):
        plan.for_class(sheet, "druit")


def test_a_spell_of_a_system_that_is_not_here_is_plain():
    spell = '{"name": "A", "system": "runes", "values": {"might": 3}}'
    own = f'{{"format": "spellforge-spells", "version": 1, "spells": [{spell}]}}'
    for text in own, "Name,System,Level,Might\nB,Spell points,1,\nA,Runes,,3":
        reading = read(text)
        assert (reading.spells[-1].system, stats(reading.spells[-1])["Might"], reading.problems) == ("plain", "3", [])
    assert "no system “runes”" in read(own).notes[0]
