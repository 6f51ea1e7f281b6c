"""A row's cells become values, and nothing in it is lost."""

import pytest

from spellforge.core.errors import BadInput
from spellforge.exchange.reading import read_text
from spellforge.systems.spells import list_price
from tests.exchange.files import SYSTEMS, delimited, gist, read


def one(system=None, **cells):
    reading = read(delimited([["Name", *cells], ["Rust", *cells.values()]]), system)
    return reading.spells[0], reading.problems


@pytest.mark.parametrize(
    "cell", ["3", "3.0", "3,0", "3rd", "Third", "III", "Level 3", "lvl3", "3rd-level", "3. Grad", "Sor/Wiz 3, Clr 3"]
)
def test_ways_to_write_a_level(cell):
    spell, problems = one(Level=cell)
    assert (spell.values["level"], problems) == (3, [])


@pytest.mark.parametrize("cell", ["third-ish", "10", "-1", "2.5", "1-3", "Level 1-3", "about 3", ""])
def test_a_doubtful_level_is_not_guessed(cell):
    spell, (problem,) = one("spell-points", Level=cell, Range="Touch")
    assert (problem.row, problem.column, problem.cause) == (2, "Level", spell.unpriced)
    assert "level" not in spell.values
    assert spell.extras.get("Level", "") == cell


def test_numbers_and_the_scales_words_both_price():
    rows = (
        "Name,School,Invocation,Range,Area,Duration,Effect\n"
        "A,Healing,1,1,2,3,4\nB,cryomancy,1 minute,Far missile,Couple,1 hour,Painful"
    )
    prices = [list_price(SYSTEMS[spell.system], spell.values).price for spell in read(rows).spells]
    assert prices == [1 + 1 + 2 + 3 + 4, 4 + 4 + 2 + 5 + 5]


def test_a_missing_parameter_is_not_taken_for_its_default():
    spell, (problem,) = one("fifth-age", School="Healing", Invocation=1, Range=1, Area=1)
    assert (spell.unpriced, problem.column) == ("Duration and Effect are missing.", "")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [("4", (4, None, False)), ("4 MP", (4, None, False)), ("2 – 6", (2, 6, False)), ("12+", (12, None, True))],
)
def test_costs_with_a_range(cell, expected):
    spell, _ = one(School="Spirit", Cost=cell, TN=11)
    assert spell.system == "dragon-age"
    assert tuple(map(spell.values.get, ("mana", "mana_max", "open_ended"))) == expected


def test_a_range_that_a_spreadsheet_made_a_date():
    assert "into a date" in one("dragon-age", School="Spirit", Mana="08-Mar", TN=11)[0].unpriced


def test_a_weave_needs_only_the_powers_that_it_uses():
    spell, problems = one(Air=2, Fire="-", Range="30 feet")
    assert (spell.system, spell.values["air"], spell.values["fire"], problems) == ("one-power", 2, 0, [])
    assert spell.extras == {"Range": "30 feet"}


def test_what_the_rules_refuse_comes_in_unpriced():
    assert "at least one point" in one("one-power", Air=0)[0].unpriced


def test_unknown_blank_and_repeated_headings_are_kept():
    (spell,) = read("Name,Level,Source,,Page,Page\nRust,1,Guild,odd,3,4").spells
    assert spell.extras == {"Source": "Guild", "Column 4": "odd", "Page": "3", "Page (2)": "4"}


def test_columns_that_belong_on_the_card():
    cells = {"Text": "<p>Iron <i>rots</i>.</p>", "At Higher Levels": "Steel too.", "Ritual": "x", "Concentration": "no"}
    spell, _ = one("spell-points", Level=1, Class="Bard; Druid", **cells)
    assert spell.description == "Iron *rots*.\n\n**At higher levels.** Steel too."
    assert spell.tags == ("Bard", "Druid", "ritual")


def test_text_stays_text():
    text = "<img src=x.png> <b>bold</b> &amp;"
    assert gist(read(delimited([["Name", "Level", "Text"], ["<b>=1+1", 1, text]]))) == [("<b>=1+1", 1, text)]


def test_a_row_with_no_name_or_too_many_cells_is_kept_and_listed():
    reading = read("Name,Level,Text\n,1,Who?\nRust,2,Iron, and steel\nMist,3,Grey")
    assert [spell.name for spell in reading.spells] == ["Unnamed spell", "Rust", "Mist"]
    assert reading.spells[1].extras == {"Column 4": "and steel"}
    assert [(problem.row, problem.column) for problem in reading.problems] == [(2, "Name"), (3, "")]


def test_a_guess_can_be_corrected():
    text = "Name,Level,Power,Lore\nRust,12,3,Old."
    (spell,) = read(text, "spell-points", power="Spell level", **{"4": "description"}).spells
    assert (spell.values["level"], spell.description, spell.extras) == (3, "Old.", {"Level": "12"})
    with pytest.raises(BadInput, match="Did you mean “Power”"):
        read(text, Powr="level")


@pytest.mark.parametrize(("cell", "level"), [("1.0E+00", 1), ("3,00E+00", 3), ("0.00e0", 0), ("1.5E+00", None)])
def test_a_figure_in_scientific_notation(cell, level):
    assert read(f"Name\tLevel\nRust\t{cell}").spells[0].values.get("level") == level


@pytest.mark.parametrize("row", ["Total,7,", "TOTAL:,,", ",Sum,7", "Total spells: 2,,", "Average,3.5,#DIV/0!"])
def test_a_row_of_totals_is_named_and_is_no_spell(row):
    text = f"Name,Level,School\nTotal Recall,7,\nCount,0,Divination\n{row}"
    assert [spell.name for spell in read(text).spells] == ["Total Recall", "Count"]
    assert read_text(text).notes[0].startswith("Row 4 adds up the others")


def test_a_column_for_each_class_or_component():
    text = "Spell,Level,Verbal,Somatic,Material,Bard,Wizard,Cleric\nRust,2,1,0,1,X,,3\nMist,1,0,1,0,,Wizard,4"
    assert [(spell.values["components"], spell.tags, spell.extras) for spell in read(text).spells] == [
        ("V, M", ("bard",), {"Cleric": "3"}),
        ("S", ("wizard",), {"Cleric": "4"}),
    ]


def test_tags_between_bars_or_none_and_a_ritual_in_another_language():
    text = "Name,Level,School,Class\nRuggine,2° livello,illusione (rituale),|mago|bardo\nNebbia,1,illusione,none"
    rust, mist = read(text).spells
    assert (rust.values["school"], set(rust.tags), mist.tags) == ("illusione", {"ritual", "mago", "bardo"}, ())


def test_classes_after_the_school_are_tags():
    (spell,) = read("Name;Subtitle\nRust;Level 2 Evocation (Sorcerer, Wizard)").spells
    assert (spell.values["level"], spell.values["school"], spell.tags) == (2, "Evocation", ("Sorcerer", "Wizard"))
