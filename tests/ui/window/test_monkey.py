"""Seeded random clicks and keys through the real window, while another writer changes the file."""

from contextlib import closing, suppress
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QColorDialog,
    QDialog,
    QFileDialog,
    QSlider,
    QWidget,
)

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.corrections.requests import Void
from spellforge.campaign.files.checkup import check
from spellforge.campaign.play.commands import EditCharacter
from spellforge.core.dice import Dice
from spellforge.core.errors import SpellforgeError
from spellforge.storage.timeline import JournalQuery
from tests.campaign.corrections.test_history import some_command

STEPS = 220
KEYS = [Qt.Key.Key_Return, Qt.Key.Key_Delete, Qt.Key.Key_Down, Qt.Key.Key_1, Qt.Key.Key_Q, Qt.Key.Key_F7, Qt.Key.Key_F8]
SPARED = ("New campaign", "Print…")


class Monkey:
    """Each step runs from a timer, so that the next one comes even while a dialog or a menu is open."""

    def __init__(self, player, other, seed):
        self.player, self.other, self.random, self.left = player, other, Random(seed), STEPS

    def step(self):
        self.left -= 1
        QTimer.singleShot(0, self.step if self.left else self.back_out)
        chance, popup = self.random.random(), QApplication.activePopupWidget()
        if popup:
            self.click(popup)
            with suppress(RuntimeError):  # a menu may delete itself
                popup.close()
        elif chance < 0.2:
            self.write_elsewhere()
        elif chance < 0.27:
            self.player.controller.attempt(self.player.controller.campaign.refresh)
        elif chance < 0.37:
            QTest.keyClick(self.player.front.focusWidget() or self.player.front, self.random.choice(KEYS))
        elif controls := self.controls(QAbstractItemView if chance < 0.5 else QAbstractButton | QSlider):
            control = self.random.choice(controls)
            self.click(control.viewport() if isinstance(control, QAbstractItemView) else control)

    def controls(self, kinds):
        found = (child for child in self.player.front.findChildren(QWidget) if isinstance(child, kinds))
        return [
            other for other in found if other.isVisible() and other.isEnabled() and other.accessibleName() not in SPARED
        ]

    def click(self, widget):
        place = QPoint(
            self.random.randrange(widget.width() or 1), self.random.randrange(min(widget.height(), 150) or 1)
        )
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place)

    def write_elsewhere(self):
        other, random = self.other, self.random
        with suppress(SpellforgeError, IndexError):
            other.refresh()
            match random.choice(["play", "undo", "undo", "redo", "void", "leave", "archive", "delete"]):
                case "play":
                    other.execute(some_command(other.state, random), dice=Dice(random=random))
                case "undo" | "redo" as way:
                    other.undo() if way == "undo" else other.redo()
                case "void" | "leave" as what:
                    search = JournalQuery(kinds=("character",) if what == "leave" else ())
                    other.correct(other.revise(Void(random.choice(other.timeline.page(search)).id)))
                case "archive":
                    other.execute(EditCharacter(random.choice(other.state.contexts()).id, archived=True))
                case "delete":
                    other.delete_spells([random.choice(list(other.state.spells))])

    def back_out(self):
        if front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            front.done(0) if isinstance(front, QDialog) else front.close()
            QTimer.singleShot(0, self.back_out)
        else:
            self.left = None


@pytest.mark.parametrize("seed", range(4))
def test_nothing_raises_and_the_file_stays_sound(sample_player, seed, qtbot, monkeypatch):
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([], ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor())
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    path = sample_player.controller.campaign.path
    sample_player.page("Table")
    with closing(Campaign(path)) as other:
        monkey = Monkey(sample_player, other, seed)
        QTimer.singleShot(0, monkey.step)
        qtbot.waitUntil(lambda: monkey.left is None, timeout=100_000)
    assert check(path).title
