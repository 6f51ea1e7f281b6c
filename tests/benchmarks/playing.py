"""The real window, and the things that a player does most in it."""

from contextlib import contextmanager
from itertools import cycle
from time import sleep

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.commands import Act
from spellforge.storage.backups import backups_of
from spellforge.storage.settings import remember
from spellforge_ui.theme.style import apply_theme
from spellforge_ui.widgets.editors import SliderEditor
from spellforge_ui.window.play import ASK_DICE
from tests.ui.driving import Player


def shown():
    """The next frame is painted. No timer has yet fired."""
    QApplication.sendPostedEvents()


def settled():
    """So is whatever follows a frame later."""
    QApplication.processEvents()
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@contextmanager
def seated(path):
    app = QApplication.instance() or QApplication([])
    app.setStyle("Fusion")
    apply_theme(app)
    remember(ASK_DICE, False)
    player = Player(Campaign(path))
    for page in ("Print", "Spellbook"):
        player.page(page)
    for page in ("Table", "Forge"):
        player.chart_of(player.page(page))
    # The backup that follows opening is left to finish.
    while not any(one.path.parent.name.startswith(path.stem) for one in backups_of(path)):
        QTest.qWait(20)
        sleep(0.2)
    yield player
    player.window.close()
    player.window.deleteLater()
    settled()


def interactions(player):
    """Each one's name, and one go at it. Taking the next from here sets the window up for it."""
    desk, workspace = player.desk, player.window.workspace
    party = list(desk.state.world.ids())[:4]
    forge = player.page("Forge")
    for hero in party:
        desk.selection.select(hero)
        slider = next(one.slider for one in forge.form.editors.values() if isinstance(one, SliderEditor))
        yield f"Slider step, {forge.system.title}", _keys(slider, [Qt.Key.Key_Right] * 3 + [Qt.Key.Key_Left] * 3)
    yield "Change of character, Forge", _each(party, desk.selection.select)
    yield "Change of page", _each(["table", "spellbook", "printing", "forge"], workspace.turn_to)
    table = player.page("Table")
    yield "Change of character, Table", _each(party, desk.selection.select)
    desk.selection.select(party[1])
    desk.write(lambda: desk.campaign.execute(Act(party[1], "set-pool", {"value": 90})))
    tile = next(one for one in table.hand.tiles if one.quote.allowed)
    yield "Cast, then undo", _each([tile, workspace.bar.undo], QAbstractButton.click)  # from the button's release
    yield "Journal scroll", _keys(table.journal.view, [Qt.Key.Key_PageDown] * 20 + [Qt.Key.Key_PageUp] * 20)
    yield "Chart pan", _keys(table.chart.plot, [Qt.Key.Key_Left] * 60 + [Qt.Key.Key_Right] * 60)
    player.click("Day")
    search = player.page("Spellbook").filters.search
    yield (
        "Search keystroke",
        _keys(search, [*"fire", *[Qt.Key.Key_Backspace] * 4, *"ward", *[Qt.Key.Key_Backspace] * 4]),
    )


def _each(items, work):
    items = cycle(items)
    return lambda: (work(next(items)), shown())


def _keys(widget, keys):
    return _each(keys, lambda key: QTest.keyClick(widget, key))
