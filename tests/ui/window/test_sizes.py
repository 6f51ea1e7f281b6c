"""Small screens, large ones, long names and large parties."""

import os
import subprocess
import sys

from spellforge_ui.window.scale import chosen_scale

_STARTING = """
import os
from PySide6.QtWidgets import QApplication
from spellforge_ui.window.launch import run

def report(app):
    window = next(one for one in app.topLevelWidgets() if one.isVisible())
    print(window.devicePixelRatio(), window.isMaximized(), "QT_SCALE_FACTOR" in os.environ, flush=True)
    os._exit(0)

QApplication.exec = report
run(None)
"""


def test_a_larger_size_holds_from_the_next_start_and_the_window_still_fits_the_screen(player):
    player.menu("View", "Size", "150%")
    assert chosen_scale() == 150
    unscaled = {key: value for key, value in os.environ.items() if key != "QT_SCALE_FACTOR"}
    started = subprocess.run([sys.executable, "-c", _STARTING], env=unscaled, capture_output=True, text=True)
    assert started.stdout.split() == ["1.5", "True", "False"]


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
