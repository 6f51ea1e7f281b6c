"""Opening a campaign that the desktop hands to the running app."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from spellforge_ui.window.main_window import MainWindow

_PAUSE = 250  # milliseconds


def open_from_desktop(window: MainWindow, path: Path) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    _open_when_free(window, path)


def _open_when_free(window: MainWindow, path: Path) -> None:
    if QApplication.activeModalWidget():  # the dialog works on the present campaign
        QTimer.singleShot(_PAUSE, window, lambda: _open_when_free(window, path))
    elif path.resolve() != window.controller.campaign.path.resolve():
        window.open_campaign(path)
