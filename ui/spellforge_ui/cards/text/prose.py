"""Setting a description at one size."""

import re
from functools import lru_cache

from spellforge_ui.cards.text.markdown import Paragraph, TextTable, parse
from spellforge_ui.cards.text.marks import POINT, Ink, Strip, rule
from spellforge_ui.cards.text.tables import set_table
from spellforge_ui.cards.text.typesetting import Rich, TextStyle, plain, set_label, set_lines, width_of

PARAGRAPH_GAP, ITEM_GAP = 0.36, 0.16  # of the type size
_REPEATED = 90  # letters; a shorter paragraph, such as a rule for boosting, is often on many cards
_AFTER_FIGURE = re.compile(r"^([+−±]?\d\S*) ")


@lru_cache(maxsize=8)
def set_prose(source: str, points: float, width: float) -> list[Strip]:
    """The strips are shared, so do not change them."""
    strips: list[Strip] = []
    for block in parse(source):
        if isinstance(block, Paragraph):
            short = len(plain(block.text)) < _REPEATED
            strips += (_short_paragraph if short else _paragraph)(block, points, width)
        elif isinstance(block, TextTable):
            strips += set_table(block, points, width)
        else:
            strips.append(rule(width))
    return strips


@lru_cache(maxsize=128)
def _short_paragraph(paragraph: Paragraph, points: float, width: float) -> list[Strip]:
    return _paragraph(paragraph, points, width)


@lru_cache(maxsize=16)
def _paragraph(paragraph: Paragraph, points: float, width: float) -> list[Strip]:
    em = points * POINT
    style = TextStyle(points, "caps", Ink.ACCENT) if paragraph.heading else TextStyle(points)
    indent = min(paragraph.depth * em, width / 3)
    if paragraph.bullet:
        hang = max(width_of(paragraph.bullet, style) + em / 4, em if paragraph.bullet == "•" else 1.3 * em)
        start = max(0, indent - em)
        indent = start + hang
    lines = set_lines(_figures_joined(paragraph.text), style, width - indent, indent)
    if paragraph.bullet:
        lines[0].marks = set_label(paragraph.bullet, style, hang, start)[0].marks + lines[0].marks
    lines[0].gap = em * (ITEM_GAP if paragraph.bullet else PARAGRAPH_GAP)
    lines[-1].holds_next = paragraph.heading
    return lines


def _figures_joined(text: str | Rich) -> str | Rich:
    """A bold figure stays on one line with the word after it, as in “9 damage”."""
    if isinstance(text, str) or not any(span.bold and _AFTER_FIGURE.match(span.text) for span in text):
        return text
    joined = "\\1\N{NO-BREAK SPACE}"
    return tuple([span._replace(text=_AFTER_FIGURE.sub(joined, span.text)) if span.bold else span for span in text])
