from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from spellforge.campaign.corrections.requests import Void
from spellforge.campaign.play.commands import Note
from spellforge.storage.timeline import JournalQuery


def test_entries_stand_under_their_game_session_with_what_they_paid(reader):
    rows = reader.rows
    assert [(row.line.session, row.new_session) for row in rows] == [(2, 0), (2, 0), (1, 1), (1, 0), (1, 0)]
    assert reader.view.entries.index(0).data() == "Day 1 10:00. Ilsa casts Wall. −12"


def test_a_note_keeps_its_lines_and_its_markup_as_text(reader, player):
    text = "<b>Owed</b>: " + "three silver and a story, " * 30 + "the end"

    def write(dialog):
        QTest.keyClicks(dialog.text, text)
        QTest.keyClick(dialog.text, Qt.Key.Key_Return)
        QTest.keyClicks(dialog.text, "Paid")
        player.choose("Who the note is about", "Ilsa")
        player.press("Ctrl+Return")

    def read(dialog):
        assert f"{text}\nPaid" in dialog.reading.toPlainText()
        assert "about Ilsa" in dialog.reading.toPlainText()
        player.click("Close")

    with player.answering(write, read):
        player.click("Add a note")
        assert len(reader.rows[0].words) == 4
        reader.open("Owed")


def test_an_entry_shows_its_dice_its_cost_and_the_override(reader, player, table):
    table.add("Maren", "one-power", dice=[3], class_="aes-sedai", level=1, wisdom=15)
    table.cast("Ilsa", school="pyromancy", force=True)
    player.catch_up()
    seen = []

    def read(dialog):
        seen.append(dialog.reading.toPlainText())
        player.press("Escape")

    with player.answering(read, read):
        reader.open("Maren joins")
        reader.open("override")
    assert "3 on d4" in seen[0]
    assert all(words in seen[1] for words in ("THE GM OVERRODE", "Range: Personal", "27 of 49 → 22 of 49"))


def test_search_and_filters_narrow_the_journal_and_follow_play(reader, player, table, qtbot):
    table.add("Bram", "fifth-age", reason=7, schools="geomancy")
    table.cast("Bram", "Wall")
    player.catch_up()
    player.click("Search the journal")
    QTest.keyClicks(reader.panel.filters.text, "WALL")
    qtbot.waitUntil(lambda: reader.shown == ["Bram casts Wall", "Ilsa casts Wall"])
    player.choose("Whose entries", "Ilsa")
    table.cast("Ilsa", "Wall")
    player.catch_up()
    assert reader.shown == ["Ilsa casts Wall"] * 2
    player.click(player.window.workspace.bar.undo)
    assert reader.shown == ["Ilsa casts Wall"]
    player.choose("Kind of entry", "Notes")
    assert (reader.shown, reader.panel.empty.isVisible()) == ([], True)
    QTest.keyClick(reader.panel.filters.text, Qt.Key.Key_Escape)
    assert len(reader.shown) == 7


def test_a_long_journal_is_reached_from_end_to_end_and_fetched_a_page_at_a_time(reader, player, table):
    table.campaign.execute(*(Note(f"Note {number} " + "and on " * (number % 9)) for number in range(300)))
    player.catch_up()
    view = reader.view
    view.entries.show(view.entries.search)
    assert view.entries.rowCount() == 200
    view.setFocus()
    player.press("End")
    assert view.current.entry.summary == "Ilsa joins the party"
    assert view.visualRect(view.currentIndex()).bottom() < view.height()
    player.press("Home")
    for _ in range(25):
        QTest.keyClick(view, Qt.Key.Key_Down)
    assert view.current.entry.summary.startswith("Note 274")
    top, nowhere = view.verticalScrollBar().value(), (QPointF(), QPointF(), QPoint())
    keys = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(view.viewport(), QWheelEvent(*nowhere, QPoint(0, -120), *keys))
    assert view.verticalScrollBar().value() == top + QApplication.wheelScrollLines()
    reading = reader.shown
    table.wait("1h")
    player.catch_up()
    assert reader.shown == reading


def test_a_game_session_is_begun_and_summed_up(reader, player):
    player.pick("More for the journal", "Begin a game session")
    assert reader.rows[0].line.session == 3
    with player.answering(player.clicking("Copy", "Close")):
        player.menu("Journal", "Recap")
    assert "Sorcery 27 of 49" in QApplication.clipboard().text()
    place, menu = reader.point_at("Bridge"), reader.panel.entry_menu
    QApplication.sendEvent(reader.view.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))
    with player.answering(player.clicking("Copy", "Close")):
        player.click(menu, menu.actionGeometry(menu.actions()[-1]).center())
    assert QApplication.clipboard().text().startswith("# test: game session 1")


def test_the_journal_or_what_was_found_is_exported(reader, player, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.csv"), ""))
    player.menu("Journal", "Export as CSV")
    assert "Exported 5 entries to out.csv" in player.toast
    player.click("Search the journal")
    player.choose("Kind of entry", "Casts")
    player.pick("More for the journal", "Export what was found")
    assert len((tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()) == 1 + 2


def test_earlier_entries_are_fetched_by_scrolling_and_not_by_playing(reader, player, table):
    table.campaign.execute(*(Note(f"Note {number}") for number in range(450)))
    player.catch_up()
    view = reader.view
    view.entries.show(view.entries.search)
    player.click("+10 min")
    player.catch_up()
    QTest.qWait(50)
    assert view.entries.rowCount() == 200 + 1
    view.setFocus()
    for _ in range(60):
        QTest.keyClick(view, Qt.Key.Key_PageDown)
    assert view.current.entry.summary == "Ilsa joins the party"


def test_a_correction_and_its_undo_leave_the_reader_at_the_same_entries(sample_player):
    campaign, view = sample_player.controller.campaign, sample_player.page("Table").journal.view
    view.setCurrentIndex(view.entries.index(3))
    view.verticalScrollBar().setValue(2)
    before = (view.entries.position_at(2), view.current.position)
    cast = campaign.timeline.page(JournalQuery(text="Corvin casts Cone of Cold"))[0]
    campaign.correct(campaign.revise(Void(cast.id)))
    for step in (sample_player.catch_up, sample_player.controller.undo):
        step()
        assert (view.entries.position_at(view.verticalScrollBar().value()), view.current.position) == before
    sample_player.click("+1 h")
    assert view.verticalScrollBar().value() == 0
