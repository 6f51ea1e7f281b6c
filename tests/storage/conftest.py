import pytest

from spellforge.campaign.play.commands import Begin, Note


@pytest.fixture
def played(table):
    """A small campaign with a spell, a correction's worth of history and something to redo."""
    table.add("Ilsa", "fifth-age", reason=8, schools="pyromancy")
    table.add("Nyn", "one-power", level=5, mana=40)
    table.spell("Spark", "fifth-age", school="pyromancy")
    table.cast("Ilsa", "Spark")
    table.wait("1h")
    table.run(Begin())
    table.run(Note("Ünïcode ☃, and 'quotes'"))
    table.cast("Ilsa", "Spark")
    table.campaign.undo()
    return table
