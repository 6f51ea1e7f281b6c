"""What the cards say, read back from the PDF."""

import random

import pytest
from msgspec.structs import replace

from spellforge.cards.blank import blank_for
from spellforge.cards.sizes import POKER, Size
from spellforge.core.face import CardFace, Look, Stat
from spellforge.systems.registry import Systems
from spellforge_ui.cards.layout import card
from spellforge_ui.cards.text.letters import missing_letters, missing_letters_warning
from spellforge_ui.cards.text.marks import MM
from spellforge_ui.cards.text.typesetting import TextStyle, set_lines
from tests.ui.cards.printed import words

GALE = CardFace(
    title="Cinder Gale",
    badge="8",
    subtitle="A weave of great effect",
    chips=(("tornado", "Air 3"), ("fire", "Fire 2")),
    stats=(
        Stat("Range", "Near missile"),
        Stat("Area", "Small group"),
        Stat("Material", "A pinch of ash from a cold hearth, and a feather"),
    ),
    prices=(("Very high", "3"), ("High", "6"), ("Normal", "7"), ("Low", "9"), ("None", "14")),
    system="One Power",
    owner="Maren",
)


def prose(count):
    return " ".join(f"ember{n}" for n in range(count))


def cards_in(pages):
    return [(page, card) for page in pages for card in page.cards]


def assert_all_inside(pages):
    for page in pages:
        cards = page.cards
        for letter in page.letters:
            if letter.text.isalnum():
                assert any(card.holds(letter.area, 1.5) for card in cards), letter
                assert letter.points >= 6.5


def test_a_card_says_everything_on_its_face_once(printed):
    (page,) = printed(replace(GALE, text="Wind."))
    pairs = [text for pair in GALE.stats + GALE.prices for text in pair[:2]]
    assert words(page.text) == words(
        " ".join(["Cinder Gale 8 Air 3 Fire 2 Wind One Power Maren", GALE.subtitle, *pairs])
    )


def test_a_bold_figure_stays_with_its_word_and_copies_with_a_plain_space(printed):
    pages = printed(*(replace(GALE, text=f"{'a ' * count}**15 damage**") for count in range(18, 27)))
    assert pages[0].text.count("15 damage") == 9


def test_text_shrinks_from_ten_points_to_seven_before_it_continues(printed):
    seen = []
    for count in range(15, 90):
        (page,) = printed(replace(GALE, text="Z " + "a wind of fire " * count))
        seen.append((len(page.cards), next(letter.points for letter in page.letters if letter.text == "Z")))
    assert list(dict.fromkeys(seen)) == [(1, 10), (1, 9.5), (1, 9), (1, 8.5), (1, 8), (1, 7.5), (1, 7), (2, 7)]


def test_the_estimate_never_rules_out_a_size_that_fits(qapp, monkeypatch):
    chance = random.Random(7)
    vocabulary = [
        "a",
        "it",
        "the",
        "fire",
        "target",
        "creature",
        "saving,",
        "*illusion*",
        "**Boost.**",
        "1d6",
        "within\n\n",
    ]
    faces = [replace(GALE, text=" ".join(chance.choices(vocabulary, k=count))) for count in range(20, 140)]

    def positions():
        return [[top for card in card.lay_out(face) for _, top, _ in card.placed] for face in faces]

    estimated = positions()
    monkeypatch.setattr(card, "least_height", lambda *_: 0)
    monkeypatch.setattr(card, "least_facts_height", lambda *_: 0)
    assert estimated == positions()


def test_lines_close_up_rather_than_leave_one_on_a_card_of_its_own(printed):
    for count in range(18, 30):
        (page,) = printed(replace(GALE, text="\n".join(["gust"] * count)))
        assert_all_inside([page])
        assert all(words(page.text_on(card))["gust"] > 1 for card in page.cards)


def test_long_text_continues_on_numbered_cards_each_filled_first(printed):
    pages = printed(replace(GALE, text=prose(500)))
    cards = cards_in(pages)
    assert [word for word in pages[0].text.split() if word.startswith("ember")] == prose(500).split()
    for number, (page, face) in enumerate(cards, 1):
        assert f"{number}/{len(cards)}" in page.text_on(face).replace(" ", "")
        assert page.text_on(face).startswith("Cinder Gale")
    for page, face in cards[1:-1]:
        assert max(letter.area.y for letter in page.letters_on(face) if letter.text == "b") > face.y + 76
    assert_all_inside(pages)


def test_a_table_breaks_between_rows_and_repeats_its_header(printed):
    rows = "".join(f"| first{n} | {'wind ' * 20} last{n} |\n" for n in range(14))
    cards = cards_in(printed(replace(GALE, text=f"| Roll | Result |\n|---|---|\n{rows}")))
    texts = [words(page.text_on(card)) for page, card in cards]
    assert len(texts) > 2
    assert all(text["Roll"] == text["Result"] == 1 for text in texts)
    assert all(sum(text[f"first{n}"] * text[f"last{n}"] for text in texts) == 1 for n in range(14))


@pytest.mark.parametrize("size", [POKER, Size(40, 40)], ids=str)
@pytest.mark.parametrize(
    "change",
    [
        {"text": "Z" * 300},
        {"title": "Z" * 200},
        {"title": "Zany Zephyr " * 25},
        {"subtitle": "Zeal " * 200},
        {"badge": "Z" * 40},
        {"footnote": "Z" * 300},
        {"owner": "Z" * 60, "footnote": "Zeal " * 6},
        {"chips": (("fire", "Zeal " * 30),) * 3},
        {"stats": (Stat("Z" * 60, "Zeal " * 400), Stat("Z", "Z"))},
        {"prices": (("Zeal", "Z"),) * 30},
        {"text": "| Z | Z |\n|-|-|\n| " + "Zeal " * 400 + "| Z | Z |"},
        {"text": "|Zeal" * 30 + "|\n" + "|-" * 30 + "|\n" + "|Z" * 30 + "|"},
        {"text": "".join(f"{'  ' * depth}- Zeal\n" for depth in range(30))},
        {"text": "", "title": "Z", "look": Look("no colour", "../no icon")},
    ],
    ids=lambda change: str(change)[:24],
)
def test_nothing_is_cut_off_however_long(printed, change, size):
    pages = printed(replace(GALE, **change), card=size)
    assert sum(page.text.count("Z") for page in pages) >= str(change).count("Z")
    assert_all_inside(pages)


def test_emphasis_is_set_in_its_own_fonts_and_can_be_searched(printed):
    (page,) = printed(CardFace(text="R **B** _I_ ***Z*** ***Off Effects of Aquatic Adaptation*** *stiff fluff*"))
    fonts = {letter.text: letter.font for letter in page.letters}
    assert [fonts[key].split("-")[1] for key in "RBIZ"] == ["Regular", "Bold", "Italic", "BoldItalic"]
    assert "Off Effects of Aquatic Adaptation stiff fluff" in page.text


def test_accents_greek_and_cyrillic_come_from_the_bundled_fonts(printed):
    text = "Éclair żółć Φωτιά Огонь"
    (page,) = printed(CardFace(title="Φως Шар", text=f"{text} **{text}** Cafe\u0301"))
    assert words(page.text) == words(f"Φως Шар {text} {text} Café")
    assert all(letter.font.startswith("Alegreya") for letter in page.letters if letter.text.isalpha())


def test_a_letter_that_no_font_has_is_named(qapp):
    faces = [CardFace(title="Éclair\u200d\u00a0Огонь"), CardFace(title="Rune", stats=(Stat("Sign", "a\U0010fffd"),))]
    assert "has U+10FFFD in “Rune”." in missing_letters_warning(missing_letters(faces))


def test_a_blank_card_has_labels_and_lines_to_write_on(printed):
    (page,) = printed(GALE, blank_for(Systems()["fifth-age"]))
    blank = page.cards[1]
    assert page.text_on(blank) == "points Invocation Range Area Duration Effect Difficulty 5th Age"
    assert sum(blank.holds(shape) and shape.height < 0.3 for shape in page.shapes) > 6


def test_art_takes_only_the_room_that_the_text_leaves(qapp):
    for count in range(0, 260, 7):
        face = replace(GALE, text=prose(count))
        illustrated, classic = card.lay_out(face), card.lay_out(face, style="classic")
        assert len(illustrated) == len(classic)
        assert all(each.art == 0 or each.art >= 14 * MM for each in illustrated)
        assert not any(each.art for each in classic)
    assert card.lay_out(GALE)[0].art > 30 * MM


def test_type_grows_with_the_card(printed):
    (page,) = printed(replace(GALE, text="Z"), card=Size(70, 120))
    assert next(letter.points for letter in page.letters if letter.text == "Z") > 12


def test_an_owner_and_a_hint_share_the_footer(printed):
    assert "Take 1 minute Maren" in printed(replace(GALE, footnote="Take 1 minute"))[0].text


@pytest.mark.parametrize("text", ["לחש של קרח 2d6 נזק", "تنفجر كرة 8d6 ضرر"])
def test_a_right_to_left_line_keeps_its_order_round_a_die(qapp, text):
    mark = set_lines(text, TextStyle(10), 5000)[0].marks[0]
    die = text.index("d")
    first, count, sides, last = (mark.line.cursorToX(at)[0] for at in (1, die, die + 1, len(text) - 1))
    assert last < count < sides < first
