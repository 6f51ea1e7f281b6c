import pytest

from spellforge.campaign.spellbook.moving import move_spells
from spellforge.campaign.spellbook.spell_lists import starters
from spellforge.campaign.spellbook.spell_search import cards_of
from spellforge.core.spell import Spell
from tests.own_systems import TIDES, add_system


def moved(table, spell, system):
    (saved,) = table.campaign.save_spells([spell])
    move_spells(table.campaign, [saved], system)
    return table.campaign.state.spell(spell.name)


def test_a_fifth_edition_spell_that_was_imported_as_spell_points(table):
    values = {"level": 0, "school": "Illusion", "duration": "Concentration, up to 1 hour"}
    before = Spell(
        name="Mist", system="spell-points", values=values, tags=("ritual",), extras={"Url": "/mist"}, favourite=True
    )
    spell = moved(table, before, "fifth-edition")
    assert spell.values == values | {"ritual": True, "concentration": True}
    assert (spell.extras, spell.printed, spell.favourite) == ({"Url": "/mist"}, (), True)
    table.campaign.undo()
    assert [spell.system for spell in table.campaign.state.spells.values()] == ["spell-points"]


def test_a_weave_that_was_made_from_tick_boxes(table):
    extras = {"Spell Level": "3", "Classical School": "illusion", "Content": "Mist rises."}
    spell = moved(table, Spell(name="Mist", system="one-power", values={"air": 1}, extras=extras), "plain")
    assert (spell.values, spell.tags, spell.description) == (
        {"level": 3, "school": "illusion"},
        ("air",),
        "Mist rises.",
    )


def test_a_real_weave_keeps_its_points_on_the_card(table):
    spell = moved(table, Spell(name="Gust", system="one-power", values={"air": 2, "spirit": 1}), "plain")
    assert (spell.extras, spell.tags) == ({"Spirit": "1", "Air": "2"}, ())


def test_a_missing_figure_is_not_invented(table):
    spell = moved(table, Spell(name="Mist", system="plain", values={"level": 2}), "dragon-age")
    assert spell.unpriced == "Mana and Target number are missing."


@pytest.mark.parametrize("system", ["fifth-age", "fifth-age-d20", "one-power", "spell-points", "dragon-age"])
def test_moving_to_plain_and_back_keeps_every_value(table, system):
    before = table.campaign.save_spells(starters(system))
    there = move_spells(table.campaign, before, "plain")
    back = move_spells(table.campaign, [*there.moved.values()], system)
    assert (there.problems, back.problems) == ([], [])
    assert [(spell.name, spell.values) for spell in back.moved.values()] == [
        (spell.name, spell.values) for spell in before
    ]


def test_an_owner_keeps_a_spell_there_and_back(table):
    table.add("Ilsa", "fifth-age", reason=3, schools="pyromancy")
    ilsa = table.campaign.state.context("Ilsa").id
    spells = table.campaign.save_spells(
        [Spell(name="Ash", system="fifth-age", values={"school": "pyromancy"}, owners=(ilsa,))]
    )
    move = move_spells(table.campaign, spells, "plain")
    assert move.notes == ["Ilsa keeps 1 spell, but casts only those of 5th Age."]
    state = table.campaign.state
    assert [card.face.title for card in cards_of(state, state.context("Ilsa"))] == ["Ash"]
    assert state.owner_of(state.spell("Ash")) is None
    back = move_spells(table.campaign, [state.spell("Ash")], "fifth-age")
    assert (table.campaign.state.spell("Ash").owners, back.notes) == ((ilsa,), [])


def test_the_level_of_the_chosen_class_is_kept(table):
    extras = {"Level": "druid 2, wizard 3"}
    before = Spell(name="Mist", system="plain", values={"level": 3}, extras=extras, printed=("Level",))
    spell = moved(table, before, "spell-points")
    assert (spell.values["level"], spell.extras, spell.unpriced) == (3, extras, "")


def test_a_hidden_field_does_not_join_the_text(table):
    extras = {"Damage": "damage type: Fire, damage at character level: 1: 1d10, 5: 2d10, 11: 3d10, 17: 4d10"}
    before = Spell(name="Bolt", system="fifth-edition", values={"level": 0}, description="It burns.", extras=extras)
    spell = moved(table, before, "plain")
    assert (spell.description, spell.extras, spell.printed) == ("It burns.", extras, ())


def test_a_slider_of_an_own_system_takes_its_starting_value_as_in_an_import(table):
    add_system(table, TIDES)
    table.add("Odile", "own")
    move = move_spells(table.campaign, [table.spell("Bolt", "plain", level=3)], "own")
    assert move.notes == ["Reach starts at Touch for each spell."]
    assert table.quote("Odile", "Bolt").price == 5
