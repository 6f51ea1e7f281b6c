"""Spells written as text: stat blocks, notes and `key: value` files."""

import pytest

from spellforge.core.errors import BadInput
from spellforge.exchange.reading import read_files
from tests.exchange.files import gist, read

BLOCKS = {
    "bullets": "#### Rust\n*2nd-level alteration*\n___\n- **Casting Time:** 1 action\n- **Range:** 30 feet\n\n",
    "bold": "## Rust\n\n_2nd-level alteration_\n\n**Casting Time**: 1 action\n\n**Range**: 30 feet\n\n",
    "no colons": "**Rust**\n*2nd-level alteration*\n**Casting Time** 1 action; **Range** 30 feet\n",
    "pasted": "Rust\nLevel 2 Alteration (Druid)\nCasting Time: 1 action\nRange: 30 feet\n",
    "two columns": "Rust\nLevel: 2\tSchool: Alteration\nRange: 30 feet  Casting Time: 1 action\n\n",
    "unmarked": "Rust\nSchool Alteration; Level druid 2, wizard 3\nCasting Time 1 action\nRange 30 feet\n\n",
    "labels above": "Rust\nLEVEL\n2nd\nCASTING TIME\n1 action\nRANGE/AREA\n30 feet\nSCHOOL\nAlteration\n",
    "keys": "name: Rust\nlevel: 2\nschool: Alteration\ncasting_time: 1 action\nrange: 30 feet\ndescription: ",
    "name later": 'level: 2\nname: "Rust"\nschool: Alteration\ntime: 1 action\nrange: 30 feet\n\n',
}
TEXT = "Iron rots, flakes, and falls.\n\n**At Higher Levels.** Steel too."


@pytest.mark.parametrize("layout", BLOCKS)
def test_each_block_is_one_spell(layout):
    block = BLOCKS[layout] + TEXT
    reading = read(f"# Guild spells\n\n{block}\n\n## 2nd Level\n\n{block.replace('Rust', 'Mist')}\n")
    assert (gist(reading), reading.problems) == ([("Rust", 2, TEXT), ("Mist", 2, TEXT)], [])
    for spell in reading.spells:
        values = [spell.values[key] for key in ("school", "casting_time", "range")]
        assert (spell.system, values) == ("plain", ["Alteration", "1 action", "30 feet"])


def test_headings_lists_and_tables_in_a_description_start_no_spell():
    text = "Roll:\n\n| d4 | Range |\n|---|---|\n| 1 | Far |\n\n##### The beast\nSpeed: 30 feet\n\n- Bite\n\nIt obeys."
    assert gist(read(BLOCKS["bold"] + text)) == [("Rust", 2, text)]


def test_a_label_with_no_field_is_printed():
    (spell,) = read("Rust\nLevel: 2\nRange: Touch\nDrain: F/2\n\nIron rots.").spells
    assert (spell.extras, spell.printed) == ({"Drain": "F/2"}, ("Drain",))


def test_keys_may_follow_a_description_of_several_lines():
    text = "name: Rust\ndescription: |\n  Iron rots.\n\n  Steel too.\nlevel: 2"
    assert gist(read(text)) == [("Rust", 2, "Iron rots.\n\nSteel too.")]


@pytest.mark.parametrize(
    "text",
    [
        'Name,Level,Text\nRust,2,"Iron\nRange: 30 feet\nDuration: 1 hour"',
        'Rust,2,"Iron\nRange: 30 feet\nDuration: 1 hour\nIt rots."',
        "Corvin\nLevel: 5\nSchool: Alteration\nName,Level,Text\nRust,2,Iron",
    ],
)
def test_a_table_with_labelled_lines_is_still_a_table(text):
    assert [spell.name for spell in read(text).spells] == ["Rust"]


@pytest.mark.parametrize(
    "note",
    [
        "---\ntitle: Rust\ntags: [iron, no]\n---\n\n**2nd-level alteration**\n\n**Range**: Touch\n\nIron rots.",
        "---\nlevel: 2\nrange: Touch\ntags:\n  - iron\n  - no\n---\nIron rots.",
        "---\nLevel: 2\ntags: iron, no\n---\n# Rust\nRange: Touch\n\nIron rots.",
    ],
)
def test_a_note_with_front_matter(saved, note):
    (spell,) = (reading := read(saved(note, "Rust.md"))).spells
    assert (gist(reading), spell.values["range"], spell.tags) == ([("Rust", 2, "Iron rots.")], "Touch", ("iron", "no"))


def test_files_that_are_alike_make_one_sheet_and_one_with_no_spell_is_named(saved):
    paths = [
        saved("---\ntitle: Rust\nlevel: 2\n---\nIron rots.", "a.md"),
        saved("---\ntitle: Session 4\n---\nWe met, and left.", "b.md"),
        saved("name: Mist\nlevel: 1", "c.txt"),
        saved("Name,Level\nSpark,0", "d.csv"),
    ]
    (notes, first), (tables, _) = read_files(paths)
    assert ([path.name for path in notes], tables) == (["a.md", "c.txt"], paths[3:])
    assert [row.cells["Name"] for row in first.rows] == ["Rust", "Mist"]
    assert first.notes == ("Cannot read b.md. It holds no spells.",)
    with pytest.raises(BadInput, match="no spells"):
        read_files([paths[1], paths[1]])


def test_a_block_that_was_pasted_without_its_name():
    assert gist(read("Level: 2\nRange: Touch\n\nIron rots.")) == [("Unnamed spell", 2, "Iron rots.")]


def test_short_values_with_no_colon_start_no_spell():
    block = "School alteration; Level druid 2\nRange touch\nDuration Instantaneous\nSaving Throw none\nIron rots.\n"
    reading = read(f"Range Finder\n{block}\nTarget Lock\n{block}")
    assert gist(reading) == [("Range Finder", 2, "Iron rots."), ("Target Lock", 2, "Iron rots.")]
    assert [reading.spells[1].values[key] for key in ("range", "duration")] == ["touch", "Instantaneous"]


@pytest.mark.parametrize(
    "head",
    [
        "Components: V, M (a nail\nand Some salt)\nDuration: 1 hour\nIron rots.",
        "Duration: 1 hour\nComponents: V, M (a\nnail and\nSome salt)\nIron rots.",
        "Duration: 1\nhour\nComponents: V, M (a nail and Some salt)\nIron rots.",
        "DURATION\n1 hour\nCOMPONENTS\nV, M *\nIron rots.\n* - (a nail and Some salt)",
    ],
)
def test_a_value_that_goes_on_in_a_later_line(head):
    (spell,) = read(f"Rust\n2nd-level alteration\n{head}").spells
    values = [spell.values["components"], spell.values["duration"], spell.description]
    assert values == ["V, M (a nail and Some salt)", "1 hour", "Iron rots."]


def test_json_that_was_saved_with_its_code_block(saved):
    assert gist(read(saved('```json\r\n[{"name": "Rust", "level": 2}]\r\n```', "a.json"))) == [("Rust", 2, "")]
