import pytest

from spellforge.core.errors import SpellforgeError


@pytest.fixture
def refused(table):
    """Checks that an attempt is turned down with these words, and leaves the file as it was."""

    def refused(words, attempt, /, *arguments, **keys):
        before = table.campaign.path.read_bytes(), table.state.world
        with pytest.raises(SpellforgeError, match=words):
            attempt(*arguments, **keys)
        assert (table.campaign.path.read_bytes(), table.state.world) == before

    return refused


@pytest.fixture
def sheet(table):
    """What a character's sheet says, by label: the first character's by default. The first of a label wins."""

    def sheet(name=None):
        ctx = table.state.context(name or next(iter(table.state.world.ids())))
        facts = [fact for section in table.state.system_of(ctx).sections(ctx) for fact in section.facts]
        return {fact.label: fact.value for fact in reversed(facts)}

    return sheet
