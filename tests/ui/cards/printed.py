"""Reading a PDF back as a ruler would, in millimetres from each page's top left corner."""

import re
from collections import Counter
from contextlib import closing
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

MM = 72 / 25.4


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def holds(self, other, margin=0):
        return (
            self.x + margin <= other.x
            and self.y + margin <= other.y
            and other.x + other.width <= self.x + self.width - margin
            and other.y + other.height <= self.y + self.height - margin
        )


class Letter(NamedTuple):
    text: str
    area: Area
    points: float
    font: str
    upright: bool


class Page(NamedTuple):
    width: float
    height: float
    letters: list[Letter]
    shapes: list[Area]
    pictures: int

    @property
    def text(self):
        return "".join(letter.text for letter in self.letters)

    @property
    def cards(self):
        """The large shapes that are not centred on one painted before them."""
        cards = []
        for shape in self.shapes:
            centre = Area(shape.x + shape.width / 2, shape.y + shape.height / 2, 0, 0)
            if min(shape.width, shape.height) > 35 and not any(card.holds(centre) for card in cards):
                cards.append(shape)
        return cards

    def letters_on(self, card):
        return [letter for letter in self.letters if card.holds(letter.area)]

    def text_on(self, card):
        return " ".join("".join(letter.text if card.holds(letter.area) else " " for letter in self.letters).split())


def words(text):
    return Counter(re.findall(r"[^\W_]+", text))


def read(path):
    with closing(pypdfium2.PdfDocument(path)) as document:
        return [_page(page) for page in document]


def _page(page):
    width, height = page.get_size()

    def area(left, bottom, right, top):
        return Area(left / MM, (height - top) / MM, (right - left) / MM, (top - bottom) / MM)

    text, letters = page.get_textpage(), []
    for index in range(text.count_chars()):
        matrix, name = raw.FS_MATRIX(), (raw.ctypes.c_char * 80)()
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetFontInfo(text, index, name, 80, None)
        points = round(raw.FPDFText_GetFontSize(text, index) * abs(matrix.a), 2)
        letter = chr(raw.FPDFText_GetUnicode(text, index)).replace("\r", "").replace("\n", " ")
        letter = " " if name.value.startswith(b"SpellforgeIcons") else letter
        letters.append(Letter(letter, area(*text.get_charbox(index)), points, name.value.decode(), matrix.a > 0))
    things = list(page.get_objects())
    shapes = [area(*thing.get_bounds()) for thing in things if thing.type == raw.FPDF_PAGEOBJ_PATH]
    return Page(width / MM, height / MM, letters, shapes, sum(t.type == raw.FPDF_PAGEOBJ_IMAGE for t in things))
