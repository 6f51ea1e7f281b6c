"""Painting a row of the list of spells."""

from collections.abc import Mapping
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPixmap, QStaticText

from spellforge.campaign.spellbook.spell_index import IndexedSpell
from spellforge.cards.icons import bundled_icon
from spellforge.core.face import CardFace, Look
from spellforge_ui.cards.text.inks import inks
from spellforge_ui.cards.text.marks import Ink
from spellforge_ui.spellbook.spell_model import Column, SpellTableModel
from spellforge_ui.theme.colours import faded, palette
from spellforge_ui.theme.fonts import font
from spellforge_ui.theme.icons import drawing, icon


def paint_row(
    painter: QPainter, rows: SpellTableModel, row: int, cells: Mapping[Column, QRect], *, selected: bool
) -> None:
    colours, spell = palette(), rows.listed[row]
    whole = min(cells.values(), key=QRect.left).united(cells[Column.COST])
    if selected:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(colours.chosen, 0.75))
        painter.drawRoundedRect(whole.adjusted(0, 0, 0, -1), 6, 6)
    else:
        painter.fillRect(whole.left(), whole.bottom(), whole.width(), 1, faded(colours.border, 0.55))
    for column, cell in cells.items():
        area = cell.adjusted(6, 0, -6, 0)
        match column:
            case Column.STAR:
                star = ("ui/star-filled", colours.accent_text) if spell.spell.favourite else ("ui/star", colours.muted)
                painter.setOpacity(1 if spell.spell.favourite else 0.5)
                icon(*star).paint(painter, cell.left() + 9, cell.center().y() - 7, 16, 16)
                painter.setOpacity(1)
            case Column.SPELL:
                _paint_spell(painter, area, spell, rows.list_face(row))
            case Column.TAGS:
                _paint_tags(painter, area, spell.spell.tags)
            case Column.COST if spell.spell.unpriced:
                _write(painter, area, "Unpriced", 12, colours.bad, right=True)
            case Column.COST if rows.shows_level(row):
                _write(painter, area, rows.words(row, column), 12, colours.muted, right=True)
            case Column.COST:
                _write(painter, area, rows.words(row, column), 15, colours.accent_text, bold=True, right=True)
            case _:
                ink = colours.text if column == Column.OWNERS else colours.muted
                _write(painter, area, rows.words(row, column), 12, ink)


def _paint_spell(painter: QPainter, area: QRect, spell: IndexedSpell, face: CardFace) -> None:
    swatch = _swatch(face.look, painter.device().devicePixelRatioF())
    painter.drawPixmap(area.left(), area.center().y() - 14, swatch)
    below = " · ".join(filter(None, (face.system, face.kind)))
    _write(painter, area.adjusted(40, 3, 0, -20), spell.spell.name, 13, palette().text, bold=True)
    _write(painter, area.adjusted(40, 21, 0, -4), below, 11, palette().muted)


@lru_cache(maxsize=256)
def _swatch(look: Look, scale: float) -> QPixmap:
    colours, picture = inks(look.colour), QPixmap(round(30 * scale), round(30 * scale))
    picture.setDevicePixelRatio(scale)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours[Ink.GROUND])
        painter.drawRoundedRect(0, 0, 30, 30, 7, 7)
        drawing(f"game/{bundled_icon(look.icon)}", colours[Ink.TITLE].name()).render(painter, QRectF(4, 4, 22, 22))
    return picture


def _paint_tags(painter: QPainter, area: QRect, tags: tuple[str, ...]) -> None:
    """As many as fit, then a count of the rest."""
    left = area.left()
    for at, tag in enumerate(tags):
        room = area.right() - left - (24 if at + 1 < len(tags) else 0)
        width = _shaped(tag, 11, False, area.width())[1] + 16
        if at and width > room:
            _write(painter, QRect(left, area.top(), 28, area.height()), f"+{len(tags) - at}", 11, palette().muted)
            return
        chip = QRect(left, area.center().y() - 9, min(width, room), 20)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(palette().muted, 0.16))
        painter.drawRoundedRect(QRectF(chip), 10, 10)
        _write(painter, chip.adjusted(8, 0, -6, -1), tag, 11, palette().text)
        left = chip.right() + 5


def _write(
    painter: QPainter, area: QRect, text: str, pixels: int, colour: str, *, bold: bool = False, right: bool = False
) -> None:
    if text:
        left, top, room, height = area.x(), area.y(), area.width(), area.height()
        shaped, width, tall = _shaped(text[:200], pixels, bold, room)
        painter.setFont(font(pixels, bold=bold))
        painter.setPen(colour)
        painter.drawStaticText(left + room - width if right else left, top + (height - tall) // 2, shaped)


@lru_cache(maxsize=2048)
def _shaped(text: str, pixels: int, bold: bool, room: int) -> tuple[QStaticText, int, int]:
    """With its width and height. Shaping is most of the cost of a row, and most words come again and again."""
    metrics = QFontMetrics(font(pixels, bold=bold))
    shown = metrics.elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideRight, room)
    shaped = QStaticText(shown)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped, metrics.horizontalAdvance(shown), metrics.height()
