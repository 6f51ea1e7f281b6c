"""What every card of a spell repeats: the title band with its icon and cost, and the footer."""

from functools import lru_cache

from msgspec import Struct

from spellforge.cards.blank import BlankFace
from spellforge.core.face import CardFace
from spellforge_ui.cards.text.marks import MM, POINT, Box, Icon, Ink, Placed, Strip, height_of, rule, stacked
from spellforge_ui.cards.text.typesetting import TextStyle, set_label, set_lines, side_by_side, width_of

BORDER = 1.8 * MM
MARGIN = 3.7 * MM  # from the card's edge to its text

_BAND = 11.0 * MM
_BAND_PADDING = 1.7 * MM
_ICON = 6.0 * MM
_BADGE = 7.6 * MM
_TITLE_POINTS = (11, 10, 9, 8, 7, 6)
_FOOTER = TextStyle(6, "caps", Ink.LABEL)
_NUMBER_ROOM = 9 * MM


class Band(Struct):
    height: float
    placed: list[Placed]
    overflow: list[str]  # what it could not show in full, for the body to show


def set_band(face: CardFace, width: float, height: float) -> Band:
    overflow = []
    badge = _badge(face.badge, width) if face.badge or isinstance(face, BlankFace) else (0, [])
    if badge is None:
        overflow.append(face.badge)
    badge_width, badge_marks = badge or (0, [])
    left = BORDER + _ICON + 2.0 * MM
    room = width - left - BORDER - badge_width - 1.2 * MM
    title, whole = _title(face.title, room, max(_BAND, 0.28 * height) - 2 * _BAND_PADDING)
    if not whole:
        overflow.insert(0, face.title)
    tall = max(_BAND, height_of(title) + 2 * _BAND_PADDING)
    icon = Icon(face.look.icon, BORDER + 0.6 * MM, (tall - _ICON) / 2, _ICON, Ink.TITLE)
    placed: list[Placed] = [(0, 0, Strip(0, (icon,)))]
    if isinstance(face, BlankFace):
        placed.append((left, (tall - _BADGE) / 2, Strip(0, (Box(0, 0, room, _BADGE, Ink.PAPER, MM, Ink.TITLE),))))
    placed += stacked(title, left, (tall - height_of(title)) / 2)
    placed += [(x, y + tall / 2, strip) for x, y, strip in badge_marks]
    return Band(tall, placed, overflow)


@lru_cache(maxsize=8)
def _title(text: str, width: float, height: float) -> tuple[list[Strip], bool]:
    """The largest lines that fit with their words whole, and whether they hold all the text."""
    longest = max(text.split(), key=len, default="")
    for points in _TITLE_POINTS:
        style = TextStyle(points, "caps", Ink.TITLE)
        if points > 7 and len(longest) * points * POINT > width and width_of(longest, style) > width:
            continue
        lines = set_lines(text, style, width)
        if height_of(lines) <= (height if points <= 7 else _BAND - 2 * _BAND_PADDING):
            return lines, True
    return set_lines(f"{text[:12]}…", style, width)[:2], False


@lru_cache(maxsize=64)
def _badge(text: str, card_width: float) -> tuple[float, list[Placed]] | None:
    """A disc, stretched where the cost is long, and centred on y = 0. None where the cost is too long for that."""
    for points in (12, 10, 8.5, 7):
        style = TextStyle(points, "bold", align="centre")
        wide = max(_BADGE, width_of(text, style) + 1.8 * MM)
        if wide <= (_BADGE if points > 10 else 0.18 * card_width if points > 7 else 0.3 * card_width):
            left = card_width - BORDER - wide
            disc = Strip(0, (Box(0, 0, wide, _BADGE, Ink.PAPER, _BADGE / 2, Ink.TITLE),))
            figure = set_lines(text, style, wide)[0]
            return wide, [(left, -_BADGE / 2, disc), (left, -figure.height / 2 - 0.15 * MM, figure)]
    return None


@lru_cache(maxsize=64)
def set_footer(system: str, number: str, footnote: str, width: float) -> list[Strip]:
    """The system, the card's number among its spell's, and the footnote. A number never changes its height."""
    sides = width - _NUMBER_ROOM
    left = min(width_of(system, _FOOTER), sides / 2)
    right = min(width_of(footnote, _FOOTER), sides - left)
    centre = min((width - _NUMBER_ROOM) / 2, sides - right)
    columns = [
        set_label(system, _FOOTER, left),
        set_label(number, TextStyle(6, "bold", Ink.ACCENT, "centre"), _NUMBER_ROOM, centre)[:1],
        set_label(footnote, _FOOTER._replace(align="end"), right, width - right),
    ]
    return [rule(width, 0.5 * MM), *side_by_side(columns)]
