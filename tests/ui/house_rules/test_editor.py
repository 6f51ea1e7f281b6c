import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from spellforge_ui.house_rules.reference import SIZE
from tests.ui.driving import text_of


def editing(player, work, *more):
    with player.answering(work, *more):
        player.menu("Edit", "House rules")
    return player.controller.state.world.house_rules


def type_in_cell(player, dialog, row, column, text):
    """Leaves the cell open, as a player does who goes straight to a button."""
    view = dialog.pane.table
    player.click(view.viewport(), view.visualRect(view.model().index(row, column)).center())
    QTest.keyClick(view, Qt.Key.Key_Return)
    QTest.keyClicks(view.indexWidget(view.currentIndex()), text)


def test_several_changes_are_marked_and_applied_as_one_undo(player):
    def work(dialog):
        player.type("Search the rules", "hour of dawn")
        assert "A ruling" in text_of(dialog)
        player.type("In this campaign", "7")
        assert "Default: 6." in text_of(dialog)
        player.type("Search the rules", "spell limit by level")
        type_in_cell(player, dialog, 0, 1, "5")
        player.click("Apply from now on")

    rules = editing(player, work)
    assert (rules["one-power.dawn_hour"], rules["one-power.spell_limit"]["wilder"][:2]) == (7, [5, 3])
    player.press("Ctrl+Z")
    assert player.controller.state.world.house_rules == {}


def test_a_wrong_value_is_named_and_nothing_on_the_way_to_it_is_kept(player):
    def work(dialog):
        player.type("Search the rules", "hour of dawn")
        player.type("In this campaign", "24")
        player.click("Apply from now on")
        assert "Hour of dawn cannot be “24”" in text_of(dialog)
        player.type("Search the rules", "power costs")
        type_in_cell(player, dialog, 1, 4, "-1")
        player.click("Apply from now on")
        assert "Man · Fire cannot be “-1”" in text_of(dialog)
        player.click("Apply from now on")

    assert editing(player, work) == {}


def test_house_rules_are_listed_and_reset(player, table):
    table.rules({"one-power.dawn_hour": 7, "one-power.burn_out.4.dead": True, "fifth-age.most_schools": 4})

    def work(dialog):
        player.click("House rules only")
        assert sum(not item.isHidden() for item in dialog.rules.items.values()) == 3
        player.type("Search the rules", "dawn")
        player.click("Reset to the default")
        assert dialog.pane.single.given() == {"value": 6}
        player.type("Search the rules", "burn-out")
        view = dialog.pane.table
        view.setCurrentIndex(view.model().index(2, 6))
        QTest.keyClick(view, Qt.Key.Key_Space)
        player.click("Apply from now on")

    assert editing(player, work) == {"fifth-age.most_schools": 4}


def test_closing_asks_before_discarding(player):
    def work(dialog):
        player.type("Search the rules", "hour of dawn")
        player.type("In this campaign", "7")
        player.click("Cancel")
        player.click(dialog.cancel)

    assert editing(player, work, "Keep editing", "Discard") == {}


def test_rules_go_out_to_a_file_and_come_back_and_a_bad_file_is_refused(player, table, tmp_path, monkeypatch):
    path = tmp_path / "ours.toml"
    for ask in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, ask, lambda *_: (str(path), ""))
    table.rules({"one-power.dawn_hour": 7})

    def export_and_reset(dialog):
        player.pick("Export", "The house rules")
        player.click("Reset all")
        player.click("Apply from now on")

    def import_(dialog):
        player.click("Import…")
        path.write_text("[one-power]\nsplit_level = 2\ndiscovery = [1]")
        player.click("Import…")
        assert "ours.toml: one-power.discovery needs 5 values" in text_of(dialog)
        player.click("Apply from now on")

    assert editing(player, export_and_reset) == {}
    assert editing(player, import_) == {"one-power.dawn_hour": 7}


def test_every_rule_of_every_system_fits_the_editor(player):
    def work(dialog):
        dialog.resize(*SIZE)  # the tests' screen is narrower than a laptop's
        for place in dialog.rules.items:
            dialog.rules.choose(place)
            player.settle()
            assert not (dialog.pane.table.isVisible() and dialog.pane.table.horizontalScrollBar().maximum()), place
        assert (dialog.width(), dialog.height()) <= (1280, 720)
        player.click("Cancel")

    editing(player, work)


@pytest.mark.parametrize("name", ["one-power", "dragon-age"])
def test_the_reference_has_every_rule_the_credit_and_this_campaigns_values(player, table, name):
    table.rules({"one-power.dawn_hour": 7})
    system = table.state.systems[name]

    def read(dialog):
        player.type("Search the rules", f"{system.title} {list(system.rulebook.rules)[-1]}")
        text = dialog.page.toPlainText()
        assert all(words in text for words in (system.credit, *(rule.about for rule in system.rulebook.rules.values())))
        assert ("7 (default 6)" in text) == (name == "one-power")
        assert dialog.page.verticalScrollBar().value() > 0
        player.click("Close")

    with player.answering(read):
        player.press("F1")
