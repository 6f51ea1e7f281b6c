"""The controls that choose a colour and an icon."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QGridLayout, QLineEdit, QListView, QPushButton, QWidget

from spellforge.cards.icons import common_icons, find_icons, game_icons, icons_for
from spellforge.core.face import Look
from spellforge.core.wording import titled
from spellforge_ui.theme.colours import palette
from spellforge_ui.theme.icons import icon
from spellforge_ui.widgets.controls import STRETCH, button, column, row
from spellforge_ui.widgets.text import heading, label

COLOURS = {
    "Crimson": "#8f1f2c",
    "Brick": "#96301f",
    "Rust": "#8c451e",
    "Amber": "#96601a",
    "Gold": "#7d6410",
    "Umber": "#6b4a25",
    "Olive": "#5e5a26",
    "Leaf": "#38682c",
    "Emerald": "#23704a",
    "Teal": "#1b6b68",
    "Sea": "#1f6079",
    "Sapphire": "#234f91",
    "Indigo": "#3d3f86",
    "Violet": "#54408f",
    "Purple": "#6f3486",
    "Plum": "#86356f",
    "Rose": "#8e3450",
    "Slate": "#4b5568",
    "Charcoal": "#34313c",
    "Black": "#141318",
}
_SWATCHES_ACROSS = 10
_MOST_SUGGESTED = 27
_TOP = QModelIndex()


class IconModel(QAbstractListModel):
    """An icon is drawn only when it comes into view."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.names: list[str] = []

    def show_names(self, names: list[str]) -> None:
        self.beginResetModel()
        self.names = names
        self.endResetModel()

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = _TOP) -> int:
        return 0 if parent.isValid() else len(self.names)

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        match role:
            case Qt.ItemDataRole.DecorationRole:
                return icon(f"game/{self.names[index.row()]}", palette().text)
            case Qt.ItemDataRole.ToolTipRole | Qt.ItemDataRole.AccessibleTextRole:
                return titled(self.names[index.row()])
            case Qt.ItemDataRole.SizeHintRole:
                return QSize(42, 42)
        return None


class LookChooser(QWidget):
    colour_picked = Signal(str)
    icon_picked = Signal(str)

    def __init__(self, name: str) -> None:
        """The icons that suit `name` come first."""
        super().__init__()
        self._look = Look()
        self._first = list(dict.fromkeys([*icons_for(name)[:_MOST_SUGGESTED], *common_icons(), *game_icons()]))
        self.swatches = {colour: self._swatch(words, colour) for words, colour in COLOURS.items()}
        grid = QGridLayout()
        grid.setSpacing(5)
        for index, swatch in enumerate(self.swatches.values()):
            grid.addWidget(swatch, *divmod(index, _SWATCHES_ACROSS))
        other = button("Other…", self._mix_colour, role="small", about="Any other colour")
        self.search = QLineEdit(placeholderText=f"Search {len(game_icons()):,} icons", clearButtonEnabled=True)
        self.search.setAccessibleName("Find an icon")
        self.search.setMaximumWidth(190)
        self.search.textChanged.connect(self._find_icons)
        self.found = label(role="muted")
        self.model = IconModel(self)
        self.icons = self._icon_list()
        icon_row = row(heading("Icon"), STRETCH, self.found, self.search)
        self.setLayout(column(row(heading("Colour"), STRETCH, other), grid, icon_row, self.icons))
        self._find_icons("")

    def show_look(self, look: Look) -> None:
        self._look = look
        for colour, swatch in self.swatches.items():
            swatch.setIcon(icon("ui/check", "#ffffff" if colour == look.colour.lower() else colour))
        if look.icon in self.model.names:
            self.icons.setCurrentIndex(self.model.index(self.model.names.index(look.icon)))

    def _swatch(self, name: str, colour: str) -> QPushButton:
        swatch = button("", partial(self.colour_picked.emit, colour), about=name)
        swatch.setFixedHeight(28)
        swatch.setStyleSheet(
            f"QPushButton {{ background: {colour}; padding: 0; border: 1px solid {palette().chosen} }}"
            f"QPushButton:focus, QPushButton:hover {{ border: 2px solid {palette().accent_text} }}"
        )
        return swatch

    def _icon_list(self) -> QListView:
        icons = QListView()
        icons.setAccessibleName("Icon")
        icons.setIconSize(QSize(34, 34))
        icons.setGridSize(QSize(44, 44))
        icons.setStyleSheet(
            f"QListView::item {{ padding-top: 3px; border: 1px solid transparent; border-radius: 6px }}"
            f"QListView::item:selected {{ background: {palette().chosen}; border-color: {palette().accent_text} }}"
        )
        icons.setViewMode(QListView.ViewMode.IconMode)
        icons.setMovement(QListView.Movement.Static)
        icons.setResizeMode(QListView.ResizeMode.Adjust)
        icons.setUniformItemSizes(True)
        icons.setModel(self.model)
        icons.selectionModel().selectionChanged.connect(self._icon_selected)
        icons.clicked.connect(lambda index: self.icon_picked.emit(self.model.names[index.row()]))
        return icons

    def _icon_selected(self) -> None:
        for index in self.icons.selectionModel().selectedIndexes():
            if (name := self.model.names[index.row()]) != self._look.icon:
                self.icon_picked.emit(name)

    def _find_icons(self, text: str) -> None:
        self.model.show_names(find_icons(text) if text.strip() else self._first)
        self.found.setText(f"{len(self.model.names):,} found" if text.strip() else "")

    def _mix_colour(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self._look.colour), self, "Card colour")).isValid():
            self.colour_picked.emit(colour.name())
