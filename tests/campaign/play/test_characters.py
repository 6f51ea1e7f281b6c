import pytest

from spellforge.campaign.play.characters import clone_of
from spellforge.campaign.play.commands import EditCharacter
from spellforge.core.errors import BadInput


@pytest.fixture
def ilsa(table):
    table.add("Ilsa", "fifth-age", reason=7, schools="geomancy")
    return table


def test_names_match_in_any_case_and_a_slip_gets_the_nearest(ilsa):
    assert ilsa.state.context(" ILSA ").character.name == "Ilsa"
    with pytest.raises(BadInput, match="Did you mean “Ilsa”"):
        ilsa.cast("Elsa")


def test_an_accent_matches_however_it_was_typed(table):
    table.add("Zoe\u0308", "one-power")
    assert table.state.context("zo\u00eb").id == table.state.context("Zoe\u0308").id
    with pytest.raises(BadInput, match="already a character"):
        table.add("Zo\u00eb", "one-power")


def test_two_characters_cannot_share_a_name(ilsa):
    ilsa.add("Maren", "One Power")
    with pytest.raises(BadInput, match="already a character"):
        ilsa.run(EditCharacter("Maren", name="ilsa"))
    ilsa.run(EditCharacter("Ilsa", name="ILSA", archived=True))
    with pytest.raises(BadInput, match="already an archived character"):
        ilsa.add("Ilsa", "one-power")


def test_an_edit_changes_only_what_is_given_and_says_so(ilsa):
    ilsa.set("Ilsa", reason=9)
    assert (ilsa.pool("Ilsa", "sorcery").current, ilsa.pool("Ilsa", "sorcery").maximum) == (49, 81)
    assert ilsa.campaign.undo_label == "Ilsa: reason 9"
    ilsa.set("Ilsa", reason=5)
    assert ilsa.pool("Ilsa", "sorcery").current == 25


def test_a_bad_edit_changes_nothing(ilsa):
    before = ilsa.campaign.path.read_bytes()
    for values in ({"reason": 9, "schools": ""}, {"reasn": 9}, {"reason": "high"}):
        with pytest.raises(BadInput):
            ilsa.set("Ilsa", **values)
    assert (ilsa.campaign.path.read_bytes(), ilsa.stats("Ilsa")["reason"]) == (before, 7)


def test_the_archived_leave_the_party_and_can_return(ilsa):
    ilsa.run(EditCharacter("Ilsa", archived=True))
    assert ilsa.state.contexts() == []
    with pytest.raises(BadInput, match="is archived"):
        ilsa.cast("Ilsa")
    ilsa.run(EditCharacter("Ilsa", archived=False))
    assert ilsa.quote("Ilsa").allowed


def test_a_clone_is_rested_and_rolls_nothing_again(table):
    table.add("Joss", "one-power", class_="ashaman", level=3, insanity=1, talents="healing:2", dice=[4, 4, 4])
    table.cast("Joss", fire=3, hold=True)
    assert table.run(clone_of(table.state, "Joss", "Teal")).rolls == ()
    assert table.stats("Teal") == table.stats("Joss") | {"held": 0}
    assert table.pool("Teal", "mana").current == 20 - 2


def test_a_rate_follows_a_pool_that_the_same_edit_clamps(table):
    """With Constitution 5, health of −30 is past the point of death, and the dead regain nothing."""
    table.add("Corvin", "spell-points", constitution=18)
    table.do("Corvin", "set-pool", pool="health", value=-30)
    assert table.pool("Corvin", "points").spec.recovery.rate > 0
    table.set("Corvin", constitution=5)
    assert table.pool("Corvin", "points").spec.recovery.rate == 0
