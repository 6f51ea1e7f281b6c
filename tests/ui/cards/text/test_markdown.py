from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellforge_ui.cards.text import markdown
from spellforge_ui.cards.text.markdown import Divider, TextTable, parse
from spellforge_ui.cards.text.typesetting import Span, plain

pytestmark = pytest.mark.usefixtures("qapp")


def cells(table):
    return [[plain(cell) for cell in row] for row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4 feet",
        "1d6*10 or 1d4*5",
        "<b>bold</b> <img src=x>",
        "[Boost]: more",
        "a < b & c",
        "snake_case_name",
        "a | b",
        "2d6*level plus 1d4*Int",
        "> 50% of the time",
    ],
)
def test_text_that_only_looks_like_markup_stays_as_typed(text):
    assert [plain(block.text) for block in parse(text)] == [text]


@pytest.mark.parametrize("first", ["One", "**One**"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_typed_line_break_is_kept(first, newline):
    blocks = parse(f"{first}\nTwo\n\nThree".replace("\n", newline))
    assert [plain(block.text) for block in blocks] == ["One\u2028Two", "Three"]


def test_lists_keep_their_numbers_and_depth():
    blocks = parse("Pick:\n\n3. three\n4. four\n   - inner")
    assert [(block.bullet, block.depth) for block in blocks] == [("", 0), ("3.", 1), ("4.", 1), ("•", 2)]


def test_a_picture_is_never_loaded_and_leaves_its_caption():
    assert plain(parse("![a rune](rune.png)")[0].text) == "a rune"


def test_headings_and_dividers():
    heading, divider = parse("## Boost\n\n---")
    assert (heading.text, heading.heading) == ("Boost", True)
    assert isinstance(divider, Divider)


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_table_may_touch_its_prose_or_have_gaps_between_rows(between):
    before, table, after = parse(between.join(["Roll:", "| d4 | Wind |", "|---|---|", "| 1 | Calm |", "Then rest."]))
    assert cells(table) == [["d4", "Wind"], ["1", "Calm"]]
    assert (plain(before.text), plain(after.text)) == ("Roll:", "Then rest.")


def test_two_tables_stay_apart():
    assert [type(block) for block in parse("|a|b|\n|-|-|\n|1|2|\n\n|c|d|\n|-|-|\n|3|4|")] == [TextTable, TextTable]


def test_cells_beyond_the_header_are_kept():
    assert cells(parse("|a|b|\n|-|-|\n|1|2|3|\n||5|")[0]) == [["a", "b", ""], ["1", "2", "3"], ["", "5", ""]]


@pytest.mark.parametrize(
    "source",
    ["**Boost.** One more.\nAnd a line.\n\nPlain, 1d6 + 2.", "***Off Target:*** 3 miles", "**Cost.** 1. Or\n2. two"],
)
def test_a_description_reads_the_same_with_and_without_further_markup(qapp, source):
    def spans(blocks):
        return [(Span(block.text),) if isinstance(block.text, str) else block.text for block in blocks]

    assert spans(parse(source)) == spans(parse(f"{source}\n\n*More.*"))[:-1]


def test_numbers_and_signs_that_start_a_line_stay_as_typed():
    blocks = parse("1. one\n4. four\n6. six\n\n+ 1 to saves\n- 2 to hit\n- cold")
    assert [block.bullet for block in blocks] == ["1.", "4.", "6.", "+", "-", "•"]


@given(st.lists(st.sampled_from(["a", "Cast it", " ", "\n", "\n\n", "**Boost.** ", "***A b.***", *"*_`#-|<>&!1.:[]"])))
def test_plain_paragraphs_read_as_the_parser_reads_them(pieces):
    source = "".join(pieces)
    with patch.object(markdown, "split_off_plain", lambda source: [source]):
        parsed = markdown.parse.__wrapped__(source)
    assert markdown.parse(source) == parsed
