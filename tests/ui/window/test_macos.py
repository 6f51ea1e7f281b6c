"""What differs on a Mac, as far as it can be shown on any system."""

import re
import subprocess
import sys
from collections import Counter

import pytest

from spellforge.campaign.campaign import Campaign
from spellforge_ui.session import mac_keys
from spellforge_ui.session.actions import EVERYWHERE, AppAction

_DOUBLE_CLICKS = """
import os, sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog
from spellforge_ui.window.launch import run

def double_click(app):
    window = next(one for one in app.topLevelWidgets() if one.isVisible())
    dialog = QDialog(window, modal=True)
    dialog.show()
    app.sendEvent(app, QFileOpenEvent(sys.argv[1]))
    print(window.controller.campaign.title == "Krynn")
    dialog.close()
    for _ in range(600):
        if window.controller.campaign.title != "Krynn":
            QTest.qWait(50)
    print(window.controller.campaign.title == "Krynn")
    workspace = window.workspace
    app.sendEvent(app, QFileOpenEvent(sys.argv[1]))
    print(window.workspace is workspace, flush=True)
    os._exit(0)

QApplication.exec = double_click
run(None)
"""


@pytest.fixture
def mac(monkeypatch, qapp):
    monkeypatch.setattr(mac_keys, "ON_MAC", True)


def test_a_double_clicked_campaign_opens_once_no_dialog_is_open(tmp_path):
    Campaign.create(path := tmp_path / "Krynn.spellforge", "Krynn").close()
    done = subprocess.run([sys.executable, "-c", _DOUBLE_CLICKS, path], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "True", "True"], done.stderr


def main_keys(actions):
    return [key.toString() for one in actions for at in range(len(one.value.keys)) for key in one.shortcuts(at)[:1]]


def test_no_main_key_needs_fn_or_types_a_character(mac):
    assert [key for key in main_keys(AppAction) if re.fullmatch(r"Alt\+.|(.*\+)?(F\d+|Del|Home|End|Pg.*)", key)] == []


def test_no_key_that_works_everywhere_has_a_second_job(mac):
    jobs = Counter(main_keys(AppAction))
    assert [key for key in main_keys(one for one in AppAction if one.value.place == EVERYWHERE) if jobs[key] > 1] == []


def test_the_keys_work(mac, sample_player):
    controller = sample_player.controller
    party, before = list(controller.state.world.ids()), controller.state.world.clock
    sample_player.press("Ctrl+Alt+2")
    sample_player.press("Alt+3")
    assert controller.selection.current.id == party[1]
    for key in ("Ctrl+T", "F5", "Ctrl+U"):
        sample_player.press(key)
    assert controller.state.world.clock - before == 80 * 60


def test_the_delete_key_voids_an_entry(mac, sample_player):
    journal = sample_player.page("Table").journal.view
    asked = []
    journal.void_wanted.disconnect()
    journal.void_wanted.connect(asked.append)
    journal.take_focus()
    sample_player.press("Backspace")
    assert asked == [journal.current]
