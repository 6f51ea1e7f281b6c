"""Making room on a small screen."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from spellforge_ui.widgets.controls import button, column

_SHORT_PAGE = 540


class Fold(QWidget):
    """Holds a panel. On a short page the panel folds to a bar, which shows it in place of its neighbour."""

    def __init__(self, page: QWidget, panel: QWidget, title: str, neighbour: QWidget) -> None:
        super().__init__()
        self._page, self._panel, self._title, self._neighbour = page, panel, title, neighbour
        self._folded = self._open = False
        self._bar = button("", self._toggle, role="small")
        self.setLayout(column(panel, self._bar))
        self._bar.hide()
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and (self._page.height() < _SHORT_PAGE) != self._folded:
            self._folded, self._open = not self._folded, False
            self._arrange()
        return False

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        if self._open and not visible:  # or nothing could bring the neighbour back
            self._toggle()

    def _toggle(self) -> None:
        self._open = not self._open
        self._arrange()

    def _arrange(self) -> None:
        closed = self._folded and not self._open
        self._bar.setText(f"{'Hide' if self._open else 'Show'} {self._title}")
        self._bar.setAccessibleName(self._bar.text())
        self._bar.setVisible(self._folded)
        self._neighbour.setVisible(not self._open)
        self._panel.setVisible(not closed)
        self.setMaximumHeight(self._bar.sizeHint().height() if closed else self._page.maximumHeight())
