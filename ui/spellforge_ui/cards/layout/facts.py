"""Setting what a card says besides its description: subtitle, chips, stats and prices."""

from functools import lru_cache

from spellforge.core.face import CardFace
from spellforge_ui.cards.layout.estimate import least_stats_height, least_width
from spellforge_ui.cards.text.marks import MM, POINT, Icon, Ink, Mark, Strip, height_of, rule
from spellforge_ui.cards.text.typesetting import (
    LABEL,
    TextStyle,
    set_label,
    side_by_side,
    width_of,
)

Pairs = tuple[tuple[str, str], ...]

_GUTTER = 1.5 * MM
_ROOM_FOR_THREE = 49 * MM  # in less, a column would break words


def set_facts(face: CardFace, points: float, width: float, *, tight: bool = False) -> list[Strip]:
    """Everything above the description. Where room is `tight`, the stats take three columns if that saves any."""
    strips: list[Strip] = []
    if face.subtitle:
        strips += set_label(face.subtitle, TextStyle(points, "italic"), width)
    strips += _chips(face.chips, points, width)
    if strips:
        strips.append(rule(width))
    if face.stats:
        in_three = tight and len(face.stats) > 4 and width >= _ROOM_FOR_THREE
        stats = _stats(face.stats, points, width, 3 if in_three else 2)
        if in_three and height_of(stats) >= least_stats_height(face, points):
            stats = min(_stats(face.stats, points, width, 2), stats, key=height_of)
        strips += stats
        strips.append(rule(width))
    return strips


def _chips(chips: Pairs, points: float, width: float) -> list[Strip]:
    style, side = TextStyle(points, "bold"), 1.2 * points * POINT
    strips: list[Strip] = []
    left = width
    for icon, text in chips:
        indent = side + 0.5 * MM if icon else 0
        room = min(width_of(text, style), width - indent)
        if left + indent + room > width:
            strips.append(Strip(side, gap=0.6 * MM))
            left = 0
        first, *rest = set_label(text, style, room, left + indent)
        picture: tuple[Mark, ...] = (Icon(icon, left, 0, side, Ink.ACCENT),) if icon else ()
        strips[-1].marks += picture + first.marks
        strips += rest
        left = width if rest else left + indent + room + 1.8 * MM
    return strips


def _stats(stats: Pairs, points: float, width: float, across: int) -> list[Strip]:
    """A value that would take three lines gets a row of its own, below the others."""
    room = (width + _GUTTER) / across - _GUTTER
    short = [stat for stat in stats if _is_short(stat[1], points, room)]
    rows = [(tuple(short[index : index + across]), room) for index in range(0, len(short), across)]
    rows += [((stat,), width) for stat in stats if stat not in short]
    return [strip for row, cell in rows for strip in _stat_row(row, points, cell if len(row) > 1 else width)]


def _is_short(value: str, points: float, room: float) -> bool:
    return (least_width(value) * points if value.isascii() else width_of(value[:200], TextStyle(points))) <= 1.65 * room


@lru_cache(maxsize=256)
def _stat_row(stats: Pairs, points: float, room: float) -> list[Strip]:
    labels, values = zip(*stats, strict=True)
    cells = [set_label(value, TextStyle(points), room, at * (room + _GUTTER)) for at, value in enumerate(values)]
    return _headings(labels, LABEL, room, room + _GUTTER, 0.25 * MM) + side_by_side(cells, -0.15 * MM)


@lru_cache(maxsize=64)
def _headings(names: tuple[str, ...], style: TextStyle, room: float, pitch: float, gap: float) -> list[Strip]:
    row = side_by_side([set_label(name, style, room, at * pitch) for at, name in enumerate(names)], gap)
    row[-1].holds_next = True
    return row


@lru_cache(maxsize=32)
def set_prices(prices: Pairs, width: float) -> list[Strip]:
    """One row of headed figures, or more where the card is too narrow."""
    if not prices:
        return []
    heading, figure = TextStyle(5.5, "caps", Ink.LABEL, "centre"), TextStyle(8, "bold", align="centre")
    widest = max(max(width_of(word, heading) for word in [*name.split(), "Mmm"]) for name, _ in prices)
    across = max(1, min(len(prices), int(width / (widest + 0.3 * MM))))
    room = width / across
    strips: list[Strip] = []
    for start in range(0, len(prices), across):
        names, values = zip(*prices[start : start + across], strict=True)
        figures = [set_label(value, figure, room, at * room) for at, value in enumerate(values)]
        strips += _headings(names, heading, room, room, 0.5 * MM) + side_by_side(figures, -0.15 * MM)
    return strips
