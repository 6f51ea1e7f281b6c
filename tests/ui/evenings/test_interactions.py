"""The rulings on how rules meet, as a player comes upon them."""

import pytest

from tests.ui.driving import text_of
from tests.ui.evenings.newcomer import add_character, sheet_text
from tests.ui.evenings.test_spell_points import filling


@pytest.mark.parametrize(("system", "class_name"), [("Spell points", "Fighter"), ("Dragon Age", "Warrior")])
def test_someone_without_magic_is_at_home_on_every_page(player, table, system, class_name):
    add_character(player, "Brand", system, chosen={"Class": class_name})
    for page in ("Forge", "Spellbook", "Print", "Table"):
        player.page(page)
    assert "No spells yet" not in text_of(player.page("Table"))
    assert f"{class_name} · level 1" in sheet_text(player)
    with player.answering(filling(player)):
        player.menu("Party", "Rest")
    assert "rests for 8 h" in player.toast


def test_the_rest_dialog_says_which_weaves_sleep_releases(player, table):
    table.add("Maren", "one-power", level=5, mana=20)
    table.cast("Maren", air=3, hold=True)
    player.catch_up()
    with player.answering(filling(player, sees=["To sleep, Maren releases Air."])):
        player.menu("Party", "Rest")
    assert table.stats("Maren")["held"] == 0


def test_fighting_while_bonding_offers_to_abandon_the_bond(player, table):
    table.add("Corvin", "spell-points", level=9)
    table.do("Corvin", "bond")
    player.catch_up()
    player.page("Table")
    with player.answering("Abandon the bonding"):
        player.choose("Activity", "Fighting")
    assert (table.stats("Corvin")["activity"], table.state.context("Corvin").character.ongoing) == ("combat", {})


def test_the_window_says_when_a_spell_runs_out(player, table):
    table.add("Ilsa", "fifth-age", reason=8, schools="geomancy")
    table.cast("Ilsa", invocation=4, duration=2)
    player.catch_up()
    player.click("+10 min")
    assert "Ilsa: Geomancy ends" in player.toast
