"""Small screens, large ones, long names and large parties."""

import json
import os
import subprocess
import sys

import pytest

from spellforge_ui.window.scale import choose_scale, chosen_scale

_STARTING = """
import os
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu
from spellforge_ui.window.launch import run

def report(app):
    window = next(one for one in app.topLevelWidgets() if one.isVisible())
    while not any(menu.actions() for menu in window.findChildren(QMenu) if menu.title() == "&View"):  # until painted
        QTest.qWait(20)
    (sizes,) = (menu for menu in window.findChildren(QMenu) if menu.title() == "Si&ze")
    sizes.aboutToShow.emit()
    offered = [item for item in sizes.actions() if item.isEnabled()]
    (ticked,) = (item for item in offered if item.isChecked())
    print(window.devicePixelRatio(), window.isMaximized(), "QT_SCALE_FACTOR" in os.environ)
    print(ticked.text(), offered[-1].text(), flush=True)
    os._exit(0)

QApplication.exec = report
run(None)
"""


@pytest.mark.parametrize(
    ("width", "height", "expected"),
    [(1920, 1080, "1.5 True False 150% 175%"), (1366, 768, "1.25 True False 125% 125%")],
)
def test_a_larger_size_holds_from_the_next_start_as_far_as_the_screen_allows(tmp_path, width, height, expected):
    choose_scale(150)
    (tmp_path / "screen.json").write_text(json.dumps({"screens": [{"width": width, "height": height}]}))
    environment = {key: value for key, value in os.environ.items() if key != "QT_SCALE_FACTOR"}
    environment["QT_QPA_PLATFORM"] = "offscreen:configfile=screen.json"
    command = [sys.executable, "-c", _STARTING]
    started = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=100)
    assert started.stdout.split() == expected.split(), started.stderr
    assert chosen_scale() == 150


def test_a_small_screen_is_offered_only_the_usual_size(player):
    choose_scale(150)
    player.menu("View", "Size", "100%")
    assert chosen_scale() == 100


def test_a_long_spell_name_shrinks_to_fit_and_grows_again(player):
    name = player.page("Forge").name
    player.type(name, "Mordenkainen's Faithful Hound")
    assert name.fontMetrics().horizontalAdvance(name.text()) < name.width()
    player.type(name, "Spark")
    assert name.font().pixelSize() == 26


def test_the_chosen_one_of_a_dozen_is_in_sight_after_a_restart(player, table):
    for number in range(12):
        table.add(f"Apprentice {number}", "spell-points")
    player.catch_up()
    player.controller.selection.select(player.controller.state.context("Apprentice 11").id)
    player.restart()
    tile = player.find("Apprentice 11")
    assert tile.visibleRegion().boundingRect().height() == tile.height()
