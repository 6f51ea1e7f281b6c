from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellforge.cards.options import Offset, PrintOptions, paper_of
from spellforge.cards.sheets import grid_for
from spellforge.cards.sizes import CARD_SIZES, Size, card_size
from spellforge.core.errors import BadInput


@pytest.mark.parametrize(("paper", "corner"), [("a4", (10.5, 16.5)), ("letter", (13.45, 7.7))])
def test_the_default_sheet_is_three_by_three_touching_and_centred(paper, corner):
    grid = grid_for(PrintOptions(paper=paper))
    assert (grid.columns, grid.rows) == (3, 3)
    assert grid.front_slots(0)[0][:2] == pytest.approx(corner)
    assert grid.front_slots(8)[0][:2] == pytest.approx((corner[0] + 126, corner[1] + 176))


def test_the_paper_turns_when_that_holds_more_but_not_for_duplex():
    assert grid_for(PrintOptions(card=CARD_SIZES["bridge"])).capacity == 10
    assert grid_for(PrintOptions(card=CARD_SIZES["bridge"], backs="long-edge")).page == Size(210, 297)


def test_one_card_a_page_is_the_card_and_its_bleed():
    grid = grid_for(PrintOptions(paper="card", bleed=3))
    assert grid.page == Size(69, 94)
    assert grid.crop_marks() == []


@given(
    st.builds(
        PrintOptions,
        card=st.builds(Size, st.integers(40, 90), st.integers(40, 140)),
        paper=st.sampled_from(["a4", "letter"]),
        backs=st.sampled_from(["none", "long-edge", "short-edge", "fold"]),
        gap=st.integers(0, 20),
        bleed=st.integers(0, 6),
    )
)
def test_cards_never_overlap_or_leave_the_printable_area(options):
    grid = grid_for(options)
    slots = [slot for index in range(grid.capacity) for slot in grid.front_slots(index)]
    width, height = options.card.width, options.card.height
    for slot in slots:
        assert 4.999 <= slot.x - options.bleed <= slot.x + width + options.bleed <= grid.page.width - 4.999
        assert 4.999 <= slot.y - options.bleed <= slot.y + height + options.bleed <= grid.page.height - 4.999
    for combination, other in combinations(slots, 2):
        assert abs(combination.x - other.x) > width - 0.001 or abs(combination.y - other.y) > height - 0.001


def test_crop_marks_follow_the_trim_and_stay_off_the_bleed():
    marks = grid_for(PrintOptions(card=Size(180, 250), bleed=3)).crop_marks()
    assert {mark.x1 for mark in marks if mark.x1 == mark.x2} == {15, 195}
    assert {mark.y1 for mark in marks if mark.y1 == mark.y2} == {23.5, 273.5}
    assert all(mark.y2 < 20.5 or mark.y1 > 276.5 for mark in marks if mark.x1 == mark.x2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (PrintOptions(card=Size(205, 290)), "does not fit on A4"),
        (PrintOptions(card=Size(150, 210), backs="fold"), "needs 300 × 210 mm"),
        (PrintOptions(card=Size(10, 88)), "from 40 to 300"),
        (PrintOptions(gap=float("nan")), "gap"),
        (PrintOptions(bleed=-1), "bleed"),
        (PrintOptions(copies=0), "copies"),
        (PrintOptions(offset=Offset(11, 0)), "offset"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_its_cause(options, cause):
    with pytest.raises(BadInput, match=cause):
        grid_for(options)


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("Tarot", (70, 120)),
        ("3×5", (76.2, 127)),
        ("60 x 90 mm", (60, 90)),
        ("6,5x9cm", (65, 90)),
        ("2.5x3.5in", (63.5, 88.9)),
    ],
)
def test_sizes_are_read_as_people_type_them(typed, size):
    assert card_size(typed) == Size(*size)


def test_a_misspelt_size_offers_the_nearest():
    with pytest.raises(BadInput, match="poker"):
        card_size("pokr")


def test_paper_follows_the_country():
    assert [paper_of(code) for code in ("US", "CA", "GB", "")] == ["letter", "letter", "a4", "a4"]
