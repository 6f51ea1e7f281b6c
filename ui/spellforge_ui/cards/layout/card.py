"""Laying a face out, once, as one or more cards that any device can paint."""

from msgspec import Struct

from spellforge.cards.blank import BlankFace
from spellforge.cards.sizes import POKER, Size
from spellforge.core.face import CardFace
from spellforge_ui.cards.layout.estimate import least_facts_height, least_height
from spellforge_ui.cards.layout.facts import set_facts, set_prices
from spellforge_ui.cards.layout.flow import CLOSEST, pour
from spellforge_ui.cards.layout.frame import BORDER, MARGIN, set_band, set_footer
from spellforge_ui.cards.text.marks import MM, Hairline, Placed, Strip, height_of, rule, stacked
from spellforge_ui.cards.text.prose import set_prose
from spellforge_ui.cards.text.typesetting import TextStyle, set_lines

TEXT_POINTS = (9, 8.5, 8, 7.5, 7)
_WRITING_LINE = 5.5 * MM


class Card(Struct):
    face: CardFace
    size: Size
    band: float  # the height of the title band
    placed: list[Placed]


def lay_out(face: CardFace, size: Size = POKER) -> list[Card]:
    """The largest text that fits one card, or the smallest over as many as it takes."""
    width, height = size.width * MM - 2 * MARGIN, size.height * MM
    band = set_band(face, size.width * MM, height)
    top, bottom = band.height + 1.1 * MM, height - BORDER - 0.8 * MM
    opening = [line for text in band.overflow for line in set_lines(text, TextStyle(7, "bold"), width)]
    closing: list[Strip] = []

    # The footer and the prices keep their place at the foot, unless they would crowd out the text.
    system, footnote = face.system, face.footnote
    if height_of(set_footer(system, "", footnote, width)) > 0.2 * (bottom - top):
        closing += set_lines(f"{system} {footnote}".strip(), TextStyle(7, "italic"), width)
        system = footnote = ""
    later_room = bottom - top - height_of(set_footer(system, "", footnote, width)) - 0.5 * MM
    prices = [rule(width, 0), *set_prices(face.prices, width)] if face.prices else []
    if height_of(prices) > 0.3 * later_room:
        closing, prices = [rule(width), *prices[1:], *closing], []
    first_room = later_room - (height_of(prices) + 0.5 * MM if prices else 0)

    body = _fitted(face, width, first_room - height_of(opening) - height_of(closing))
    parts = pour(opening + body + closing, first_room, later_room)
    cards = []
    for index, part in enumerate(parts):
        number = f"{index + 1} / {len(parts)}" if len(parts) > 1 else ""
        foot = ([] if index else prices) + set_footer(system, number, footnote, width)
        room, tall = later_room if index else first_room, height_of(part)
        lines = stacked(part, MARGIN, top, max(CLOSEST, room / tall) if tall > max(room, 0) else 1)
        placed = band.placed + lines + stacked(foot, MARGIN, bottom - height_of(foot))
        cards.append(Card(face, size, band.height, placed))
    return cards


def _fitted(face: CardFace, width: float, room: float) -> list[Strip]:
    if isinstance(face, BlankFace):
        return _room_to_write(face, width, room)
    smallest = TEXT_POINTS[-1]
    hopeful = []
    for points in TEXT_POINTS[-2::-1]:
        least = least_height(face.text, points, width)
        if least + least_facts_height(face, min(points, 8)) > room:
            break
        hopeful.append((points, least))
    for points, least in reversed(hopeful):
        facts = set_facts(face, min(points, 8), width)
        if least + height_of(facts) <= room and height_of(body := facts + set_prose(face.text, points, width)) <= room:
            return body
    return set_facts(face, smallest, width, tight=True) + set_prose(face.text, smallest, width)


def _room_to_write(face: BlankFace, width: float, room: float) -> list[Strip]:
    facts = set_facts(face, 11, width)
    line = Strip(_WRITING_LINE, (Hairline(_WRITING_LINE, width),))
    return facts + [line] * int((room - height_of(facts) - 3 * MM) / _WRITING_LINE)
