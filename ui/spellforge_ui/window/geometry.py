"""A window's place and size as text, for the settings."""

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QWidget


def geometry_of(window: QWidget) -> str:
    return window.saveGeometry().toHex().toStdString()


def restore_geometry(window: QWidget, saved: str) -> bool:
    """False if the text holds none."""
    return window.restoreGeometry(QByteArray.fromHex(saved.encode()))
