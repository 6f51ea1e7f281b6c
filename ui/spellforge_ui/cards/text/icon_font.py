"""Icons as the letters of a font, which packaging/icon_font.py makes.

Qt writes a drawing into a PDF again on every card, but a letter only once. With drawings, `spellforge cards` takes
1.4 times as long and its file is four times the size.
"""

import re
from functools import lru_cache
from typing import cast

from spellforge.cards.icons import bundled_icon, game_icons
from spellforge_ui.cards.text.marks import POINT, TextMark
from spellforge_ui.cards.text.typesetting import TextStyle, set_lines

_FIRST_ICON = 0xE000
_LETTER_MAP = re.compile(rb"beginbfrange\n[][<>0-9A-F\s]*endbfrange")
_TAB_OR_ICON = re.compile(rb"<(?:0009|E[0-9A-F]{3})>(?=[^][]*\])")


@lru_cache(maxsize=64)
def set_icon(name: str, side: float) -> TextMark:
    letter = chr(_FIRST_ICON + 2 * game_icons().index(bundled_icon(name)))
    return cast(TextMark, set_lines(letter, TextStyle(side / POINT, "icon"), 2 * side)[0].marks[0])


def with_copyable_text(pdf: bytes) -> bytes:
    """Make icons copy as spaces, and spaces too, which Qt maps to tabs. The file's length stays the same."""
    return _LETTER_MAP.sub(lambda letters: _TAB_OR_ICON.sub(b"<0020>", letters[0]), pdf)
