import pytest

from spellforge.campaign.spellbook.spell_lists import starters


@pytest.fixture
def make(table):
    """Adds Corvin, or changes whatever is given of him, and returns the table."""

    def make(name="Corvin", dice=(), **sheet):
        usual = {"class_": "wizard", "level": 9, "intelligence": 16, "wisdom": 12, "constitution": 12, "luck": 20}
        table.add(name, "spell-points", dice=dice, **usual | sheet)
        return table

    return make


@pytest.fixture
def book(table):
    """The starter spells, saved in the campaign."""
    return {spell.name: spell for spell in table.campaign.save_spells(starters("spell-points"))}


@pytest.fixture
def has(table):
    return lambda pool="points", name="Corvin": table.pool(name, pool).current


@pytest.fixture
def running(table):
    return lambda name="Corvin": list(table.state.systems["spell-points"].running(table.state.context(name)))
