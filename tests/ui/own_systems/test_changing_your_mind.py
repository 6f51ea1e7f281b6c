"""Undo in the editor, amending a system's entry, and work that outlasts a restart."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QTableWidget

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.own_systems.system_draft import SystemDraft
from spellforge.storage import settings
from spellforge_ui.own_systems.part_form import PartForm
from spellforge_ui.own_systems.saving import keep_unsaved
from tests.own_systems import LANTERNWORK, add_system
from tests.ui.driving import text_of
from tests.ui.own_systems.test_editor import box, editing, open_part, write


def lanternwork(player, table, text=LANTERNWORK):
    add_system(table, text)
    player.catch_up()


def type_in_cell(player, editor, row, column, text):
    """Leaves the cell open."""
    grid = editor.form.findChild(QTableWidget)
    player.click(grid.viewport(), grid.visualItemRect(grid.item(row, column)).center())
    QTest.keyClicks(grid, text[0])
    QTest.keyClicks(grid.findChild(QLineEdit), text[1:])


def test_undo_and_redo_take_each_change_in_turn_and_show_its_part(player, table):
    def undo(editor):
        QTest.keyClick(editor.focusWidget(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        player.settle()

    def edit(editor):
        assert not editor.undo.isEnabled()
        open_part(player, editor, "Sparks")
        write(player, editor, Holds_at_most="12 + 30", A_cast_takes="7")
        undo(editor)
        assert box(player, editor, "A cast takes").text() == "1 if push > power else 0"
        assert box(player, editor, "A cast takes").hasFocus()
        open_part(player, editor, "Nerve")
        player.click("Remove it")
        assert "nerve" not in editor.draft.get(("actions", "flask", "gain"))
        player.click("Undo")
        assert editor.form.path == ("pools", "nerve")
        player.click("Undo")
        assert editor.form.path == ("pools", "sparks")
        assert editor.draft.is_saved
        player.click("Redo")
        assert box(player, editor, "Holds at most").text() == "12 + 30"
        player.click("Save")

    lanternwork(player, table)
    editing(player, [edit])
    definition = player.controller.state.systems["lanternwork"].book.definition
    assert (definition.pools["sparks"].maximum, [*definition.actions["flask"].gain]) == ("12 + 30", ["oil", "nerve"])


def test_a_cell_that_is_still_open_is_saved_and_a_mistake_is_not_left_behind(player, table):
    def edit(editor):
        open_part(player, editor, "Reach")
        type_in_cell(player, editor, 1, 0, "Touch")
        player.click("Move it up")
        open_part(player, editor, "Sparks")
        assert editor.form.path == ("spell", "reach")
        assert "Two rows are called “Touch”" in editor.problem.text()
        player.click("Undo")
        type_in_cell(player, editor, 1, 1, "22")
        player.click("Save")

    lanternwork(player, table)
    editing(player, [edit])
    assert player.controller.state.systems["lanternwork"].book.definition.spell["reach"].steps["A room"] == 22


def test_a_files_comments_are_kept(player, table):
    def edit(editor):
        assert "comments" in editor.status.text()
        write(player, editor, Credit="Us")
        player.click("Save")

    lanternwork(player, table, '[pools.oil]\n# Ask Jo\nmaximum = 9  # was 8\nlabel = "No. #1"')
    editing(player, [edit])
    assert player.controller.state.systems["own"].text.startswith("# Ask Jo\n# maximum: was 8\nformat")


def test_amending_a_system_prices_the_later_casts_again(player, table):
    def change(editor):
        open_part(player, editor, "Oil")
        write(player, editor, A_cast_takes="5")
        player.click("Done")

    def amend(dialog):
        player.click("Change the system…")
        player.click("Preview…")

    lanternwork(player, table, "[pools.oil]\nmaximum = 20\ncost = 2")
    table.add("Tam", "own")
    table.cast("Tam")
    player.catch_up()
    with player.answering(amend, change, "Apply"):
        player.page("Table").journal.amend(table.campaign.timeline.line("1"))
    assert player.pool("Tam", "oil") == 15
    player.controller.undo()
    assert player.pool("Tam", "oil") == 18


def test_a_draft_that_was_open_when_spellforge_stopped_is_offered_again(player, table):
    left = []

    def edit(editor):
        write(player, editor, Credit="Us")
        left.append(SystemDraft(editor.draft.document, saved_as=editor.draft.saved_as))
        key = f"{table.campaign.uid}.unsaved-system"
        while 'credit = "Us"' not in settings.recall(key, dict, {}).get("text", ""):
            QTest.qWait(100)
        player.click("Cancel")

    def go_on(dialog):
        assert "“Lanternwork”" in text_of(dialog)
        player.click("Go on editing")

    lanternwork(player, table)
    editing(player, [edit, "Discard them"])
    with player.answering("Close"):  # nothing is offered after a discard
        player.menu("Edit", "Magic systems")
    keep_unsaved(player.controller, left[0])
    with player.answering(go_on, "Save"):
        player.menu("Edit", "Magic systems")
    assert player.controller.state.systems["lanternwork"].credit == "Us"


def test_a_design_keeps_its_step_when_steps_move_while_the_forge_is_closed(open_window, table):
    add_system(table, LANTERNWORK)
    table.add("Tam", "lanternwork", rank=4)
    first = open_window(Campaign(table.campaign.path))
    first.page("Forge")
    first.slide("Reach", 3)
    first.window.close()
    add_system(table, LANTERNWORK.replace("Touch = 0", "Self = 0, Touch = 0"))
    bench = open_window(table.campaign).page("Forge").bench
    assert bench.designer.quote(bench.design.values).price == 1 + 3


def test_return_in_the_list_opens_the_editor_over_it_with_one_form(player, table):
    def in_list(dialog):
        QTest.keyClick(dialog.systems, Qt.Key.Key_Return)
        player.settle()
        assert dialog.isVisible()
        player.click("Close")

    def edit(editor):
        assert [form for form in editor.findChildren(PartForm) if form.isVisible()] == [editor.form]
        player.click("Cancel")

    lanternwork(player, table)
    with player.answering(in_list, edit):
        player.menu("Edit", "Magic systems")
