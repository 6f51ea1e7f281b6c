"""Spells to tick, each with its card's colour and icon, and whether the printed card is out of date."""

from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QListView, QStyledItemDelegate, QStyleOptionViewItem

from spellforge.cards.choice import Printed, SpellCard
from spellforge_ui.cards.art.swatch import swatch
from spellforge_ui.theme.colours import palette
from spellforge_ui.theme.fonts import font
from spellforge_ui.widgets.text import draw_line, tip

Index = QModelIndex | QPersistentModelIndex
_ROW_HEIGHT = 38
_TOP = QModelIndex()


class CardListModel(QAbstractListModel):
    """A card is worded only when its row comes into view."""

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[SpellCard] = []
        self.ticked: set[str] = set()  # spell ids
        self.printed: Printed = {}

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        card = self.cards[index.row()]
        match role:
            case Qt.ItemDataRole.AccessibleTextRole:
                return f"{card.spell.name} {card.news(self.printed)}".strip()
            case Qt.ItemDataRole.CheckStateRole:
                return Qt.CheckState.Checked if card.spell.id in self.ticked else Qt.CheckState.Unchecked
            case Qt.ItemDataRole.ToolTipRole:
                return tip(f"{card.spell.name}\n{card.face.subtitle}\n{card.system.title}")
        return None


class _Row(QStyledItemDelegate):
    def __init__(self, rows: CardListModel, parent: QListView) -> None:
        super().__init__(parent)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        card, area, colours = self._rows.cards[index.row()], QRectF(option.rect), palette()
        picture = swatch(card.face.look, 28, painter.device().devicePixelRatio())
        painter.drawPixmap(option.rect.left() + 27, option.rect.top() + 5, picture)
        above, below = area.adjusted(62, 2, -4, -18), area.adjusted(62, 19, -4, -2)
        draw_line(painter, above, card.spell.name, font(13), colours.text)
        if news := card.news(self._rows.printed):
            below.adjust(0, 0, -draw_line(painter, below, news, font(11), colours.accent_text, right=True) - 6, 0)
        owner = f" · {card.owner.character.name}" if card.owner else ""
        draw_line(painter, below, card.system.title + owner, font(11), colours.muted)


class SpellList(QListView):
    """A click or the space bar ticks a row. With Shift, so are those since the last one."""

    ticks_changed = Signal(object)  # the ids of all that are now ticked

    def __init__(self) -> None:
        super().__init__()
        self.rows = CardListModel()
        self._last_row = 0
        self.setModel(self.rows)
        self.setItemDelegate(_Row(self.rows, self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Spells to print")
        self.clicked.connect(self._toggle)
        self.doubleClicked.connect(self._toggle)

    def show_cards(self, cards: list[SpellCard], ticked: set[str], printed: Printed) -> None:
        rows = self.rows
        same = [card.key for card in cards] == [card.key for card in rows.cards]
        if not same:
            rows.beginResetModel()
        rows.cards, rows.ticked, rows.printed = cards, ticked, printed
        if not same:
            self._last_row = 0
            rows.endResetModel()
        elif cards:
            rows.dataChanged.emit(rows.index(0), rows.index(len(cards) - 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.selectionModel().select(self.currentIndex(), self.selectionModel().SelectionFlag.ClearAndSelect)
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _toggle(self, index: QModelIndex) -> None:
        row, cards, ticked = index.row(), self.rows.cards, self.rows.ticked
        extends = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        first, last = sorted((self._last_row if extends else row, row))
        ids = {card.spell.id for card in cards[first : last + 1]}
        self._last_row = row
        self.ticks_changed.emit(ticked - ids if cards[row].spell.id in ticked else ticked | ids)
