import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from spellforge.core.spell import Spell
from spellforge.storage.settings import remember
from spellforge_ui.spellbook.spell_model import Column


class Book:
    """The Spellbook page, as a player reads and clicks it."""

    def __init__(self, player):
        self.player, self.page = player, player.page("Spellbook")

    @property
    def names(self):
        return [row.spell.name for row in self.page.table.rows.listed]

    @property
    def selected(self):
        return [spell.name for spell in self.page.table.selected]

    def click(self, name, column=Column.SPELL, holding=Qt.KeyboardModifier.NoModifier):
        table = self.page.table
        at = table.visualRect(table.rows.index(self.names.index(name), column)).center()
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, holding, at)
        table.setFocus()
        self.player.settle()


@pytest.fixture
def player(open_window, table):
    """The window opens on the Spellbook, so that no other page is built."""
    remember(f"{table.campaign.uid}.page", "spellbook")
    return open_window(table.campaign)


@pytest.fixture
def empty_book(player):
    return Book(player)


@pytest.fixture
def book(player, table):
    """Ilsa has 9 points. Ash costs 5, Blaze 12 and the weave Gust 3."""
    table.add("Ilsa", "fifth-age", reason=3, schools="pyromancy")
    table.campaign.save_spells(
        [
            Spell(name="Blaze", system="fifth-age", values={"school": "pyromancy", "range": 5, "effect": 4}),
            Spell(name="Ash", system="fifth-age", values={"school": "pyromancy"}, description="What fire leaves."),
            Spell(name="Gust", system="one-power", values={"air": 2, "spirit": 1}, tags=("storm",)),
        ]
    )
    player.catch_up()
    return Book(player)
