"""Starts Spellforge on a real display, as its command does, casts the sample's first design and closes."""

import os
import sys
import tempfile
import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from spellforge_ui.cli import main
from spellforge_ui.window.main_window import MainWindow

_PATIENCE = 60  # seconds for the chart, which loads in steps
spent = []


def cast_and_close():
    (window,) = (window for window in QApplication.topLevelWidgets() if isinstance(window, MainWindow))
    try:
        assert QTest.qWaitForWindowExposed(window)
        forge, controller = window.workspace.turn_to("forge"), window.controller
        ((pool, cost),) = controller.selection.drawn.items()
        before = controller.selection.current.character.pools[pool].current
        QTest.mouseClick(forge.quote_panel.cast, Qt.MouseButton.LeftButton)
        deadline = time.monotonic() + _PATIENCE
        while forge.chart.plot is None and time.monotonic() < deadline:
            QTest.qWait(20)
        assert forge.chart.plot.isVisible()
        assert controller.selection.current.character.pools[pool].current == before - cost
        spent.append(cost)
    finally:
        window.close()


def exec_with_a_player(*_, run=QApplication.exec):
    sys.excepthook = sys.__excepthook__
    QTimer.singleShot(0, cast_and_close)
    return run()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPELLFORGE_HOME"] = home
        QApplication.exec = exec_with_a_player
        status = main([])
    print(f"The real window cast a spell for {spent[0]}." if spent else "The real window did not cast.")
    sys.exit(status or not spent)
