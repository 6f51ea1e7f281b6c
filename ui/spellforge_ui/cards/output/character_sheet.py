"""Laying out a character's sheet: a mana track to tick, and their spells with their prices."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QPainter

from spellforge.cards.character_sheet import CharacterSheet, Track
from spellforge.cards.options import PrintOptions
from spellforge.cards.sizes import PAPER_SIZES, Size
from spellforge.core.face import CardFace, Look
from spellforge.core.progress import Progress
from spellforge_ui.cards.layout.flow import pour
from spellforge_ui.cards.layout.painter import CardPainter
from spellforge_ui.cards.output.pages import Document, Page
from spellforge_ui.cards.text.inks import Inks, inks
from spellforge_ui.cards.text.marks import MM, POINT, Box, Hairline, Icon, Ink, Mark, Placed, Strip, height_of, stacked
from spellforge_ui.cards.text.typesetting import Span, TextStyle, set_label, set_lines, side_by_side, width_of

_MARGIN = 13 * MM
_GUTTER = 5 * MM
_BOXES_ACROSS = 25
_HEADING = TextStyle(10, "caps", Ink.ACCENT)

# Columns, type size and whether stats are shown, from the roomiest to the tightest.
_ARRANGEMENTS = ((1, 10, True), (2, 8.5, True), (2, 7, True), (2, 8, False), (3, 7, False), (4, 6, False))


def character_sheet(sheet: CharacterSheet, options: PrintOptions) -> Document:
    """One page, unless the spells are too many for it even as a bare list."""
    paper = PAPER_SIZES.get(options.paper, PAPER_SIZES["a4"])
    look = sheet.faces[0].look if sheet.faces else Look()
    colours = inks(look.colour, ink_saving=options.ink_saving)

    def pages(progress: Progress) -> Iterator[Page]:
        for placed in _lay_out(sheet, look, paper, progress):
            yield partial(_paint, placed=placed, colours=colours)

    extent = Size(paper.width - 2 * _MARGIN / MM, paper.height - 2 * _MARGIN / MM)
    return Document(sheet.name, paper, extent, "none", pages)


def _paint(painter: QPainter, placed: list[Placed], colours: Inks) -> None:
    CardPainter(painter).marks(placed, colours)


def _lay_out(sheet: CharacterSheet, look: Look, paper: Size, progress: Progress) -> list[list[Placed]]:
    width, bottom = paper.width * MM - 2 * _MARGIN, paper.height * MM - _MARGIN
    head = _banner(sheet, look, width)
    for track in sheet.tracks:
        head += _track(track, width)
    head += side_by_side([set_lines("Spells", _HEADING, width)], 5 * MM)
    top = _MARGIN + height_of(head) + MM
    for tried, (across, points, with_stats) in enumerate(_ARRANGEMENTS):
        progress(tried, len(_ARRANGEMENTS))
        room = (width + _GUTTER) / across - _GUTTER
        rows = [line for face in sheet.faces for line in _spell(face, points, room, with_stats=with_stats)]
        columns = pour(rows, bottom - top, bottom - top)
        if len(columns) <= across:
            break
    pages = []
    for start in range(0, len(columns), across):
        placed = stacked(head, _MARGIN, _MARGIN)
        for index, column in enumerate(columns[start : start + across]):
            placed += stacked(column, _MARGIN + index * (room + _GUTTER), top)
        pages.append(placed)
    return pages


def _banner(sheet: CharacterSheet, look: Look, width: float) -> list[Strip]:
    padding, side = 3.5 * MM, 12 * MM
    left = side + 2 * padding
    room = width - left - padding
    words = set_lines(sheet.name, TextStyle(20 if len(sheet.name) < 45 else 12, "caps", Ink.TITLE), room, left)
    words += set_lines(sheet.subtitle, TextStyle(10, "italic", Ink.TITLE), room, left)
    tall = height_of(words) + 2 * padding
    ground = Box(0, 0, width, tall, Ink.GROUND, 2.5 * MM, Ink.TITLE)
    return [
        Strip(padding, (ground, Icon(look.icon, padding, (tall - side) / 2, side, Ink.TITLE))),
        *words,
        Strip(padding),
    ]


def _track(track: Track, width: float) -> list[Strip]:
    worth = f", {track.step} to a box" if track.step > 1 else ""
    strips = side_by_side([set_lines(f"{track.label}: {track.maximum}{worth}", _HEADING, width)], 4 * MM)
    fives = 1.6 * MM
    pitch = (width - fives * (_BOXES_ACROSS // 5 - 1)) / _BOXES_ACROSS
    side, boxes = pitch - 0.7 * MM, track.boxes
    for start in range(0, len(boxes), _BOXES_ACROSS):
        marks: list[Mark] = []
        for index, value in enumerate(boxes[start : start + _BOXES_ACROSS]):
            left = index * pitch + index // 5 * fives
            marks.append(Box(left, 0, side, side, Ink.PAPER, 0.9 * MM, Ink.LABEL))
            figure = set_lines(str(value), TextStyle(5.5, ink=Ink.LABEL), side - 0.7 * MM, left + 0.7 * MM)
            marks += figure[0].marks
        strips.append(Strip(side, tuple(marks), MM))
    return strips


def _spell(face: CardFace, points: float, width: float, *, with_stats: bool) -> list[Strip]:
    em = points * POINT
    cost = TextStyle(points, "bold", Ink.ACCENT, "end")
    cost_room = min(width_of(face.badge, cost), width / 3)
    name = set_lines(face.title, TextStyle(points, "bold" if with_stats else "regular"), width - cost_room - em / 2)
    strips = side_by_side(
        [name, set_label(face.badge, cost, cost_room, width - cost_room)], (0.3 if with_stats else 0.1) * em
    )
    if with_stats:
        small = TextStyle(max(6, points - 1.5))
        facts = [Span(f"{face.subtitle}   ", italic=True)] if face.subtitle else []
        facts += [Span(f"{text}   ") for _, text in face.chips]
        for spans in filter(None, (facts + _labelled(face.stats), _labelled(face.prices, bold=True))):
            strips += set_lines(tuple(spans), small, width)
        strips = side_by_side([strips], strips[0].gap)
    strips[-1].height += strips[0].gap
    strips[-1].marks += (Hairline(strips[-1].height, width),)
    return strips


def _labelled(pairs: tuple[tuple[str, str], ...], *, bold: bool = False) -> list[Span]:
    spans: list[Span] = []
    for label, value in pairs:
        spans += (Span(f"{label}: ".replace(" ", "\N{NO-BREAK SPACE}"), italic=True), Span(f"{value}   ", bold))
    return spans
