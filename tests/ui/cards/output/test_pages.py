"""Sizes and positions, measured in the PDF itself."""

import pytest

from spellforge.cards.options import Offset, PrintOptions
from spellforge.cards.sizes import CARD_SIZES, Size
from spellforge.core.face import CardFace
from spellforge_ui.cards.output.calibration import calibration_page
from spellforge_ui.cards.output.pdf import save_pdf
from tests.ui.cards.printed import read

FACES = [CardFace(title=f"Spell{n}", system=f"Order{n}", badge="3", text="Words.") for n in range(5)]


@pytest.mark.parametrize("paper", ["a4", "letter", "card"])
@pytest.mark.parametrize(
    ("name", "size"), [("poker", (63, 88)), ("bridge", (57, 89)), ("tarot", (70, 120)), ("3x5", (76.2, 127))]
)
def test_cards_measure_their_size(printed, paper, name, size):
    cards = [card for page in printed(*FACES, card=CARD_SIZES[name], paper=paper) for card in page.cards]
    assert [card[2:] for card in cards] == [pytest.approx(size, abs=0.2)] * 5


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4)), ("card", (63, 88))])
def test_pages_measure_their_paper(printed, paper, size):
    assert printed(FACES[0], paper=paper)[0][:2] == pytest.approx(size, abs=0.2)


def test_a_part_filled_page_keeps_the_same_slots(printed):
    full, part = printed(*FACES, *FACES, FACES[0])
    assert part.cards == full.cards[:2]
    assert part.cards[0][:2] == pytest.approx((10.5, 16.5), abs=0.2)


def test_bleed_surrounds_a_card_and_leaves_its_text_alone(printed):
    (plain,), (bled,) = printed(FACES[0]), printed(FACES[0], bleed=3)
    assert bled.cards[0][2:] == pytest.approx((69, 94), abs=0.2)
    for letter, other in zip(plain.letters, bled.letters, strict=True):
        assert letter.area.x - plain.cards[0].x == pytest.approx(other.area.x - bled.cards[0].x - 3, abs=0.05)
        assert letter.area.y - plain.cards[0].y == pytest.approx(other.area.y - bled.cards[0].y - 3, abs=0.05)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
@pytest.mark.parametrize("choices", [{}, {"gap": 3, "bleed": 2}, {"card": Size(230, 50)}])
def test_each_back_lies_behind_its_own_front(printed, paper, backs, choices):
    pages = printed(*FACES, paper=paper, backs=backs, **choices)
    names = []
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        hinge_is_upright = (backs == "long-edge") == (front.height > front.width)
        assert len(front.cards) == len(back.cards)
        for card in front.cards:
            across, down = front.width - card.x - card.width, front.height - card.y - card.height
            behind = (across, card.y) if hinge_is_upright else (card.x, down)
            (match,) = [other for other in back.cards if other[:2] == pytest.approx(behind, abs=0.05)]
            names.append(back.text_on(match).replace(" ", "")[:: 1 if hinge_is_upright else -1])
            assert names[-1] in front.text_on(card)
            assert {letter.upright for letter in back.letters_on(match) if letter.text.isalpha()} == {hinge_is_upright}
    assert names == [face.system for face in FACES]


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
def test_the_offset_moves_only_the_backs(printed, backs):
    front, back = printed(*FACES, backs=backs)
    same_front, moved = printed(*FACES, backs=backs, offset=Offset(1.5, -2))
    assert same_front == front
    for before, after in zip(back.cards, moved.cards, strict=True):
        assert (after.x - before.x, after.y - before.y) == pytest.approx((1.5, -2), abs=0.02)


def test_a_fold_over_back_joins_its_front(printed):
    (page,) = printed(FACES[0], backs="fold", offset=Offset(3, 3))
    back, front = sorted(page.cards)
    assert (back.x + 63, back.y) == pytest.approx(front[:2], abs=0.02)
    assert page.text_on(back) == "Order0"


def test_a_small_job_is_all_vectors_and_a_large_one_is_still_text(printed):
    assert printed(*FACES, backs="fold")[0].pictures == 0
    assert "Spell0" in printed(*FACES, copies=20)[0].text


def test_the_calibration_ring_shows_the_offset_behind_the_cross(qapp, tmp_path):
    save_pdf(calibration_page(PrintOptions(offset=Offset(2, -1))), tmp_path / "test.pdf")
    front, back = read(tmp_path / "test.pdf")
    (upright,) = [shape for shape in front.shapes if shape.height > 80]
    (ring,) = [shape for shape in back.shapes if min(shape[2:]) > 2]
    cross = (front.width - upright.x - upright.width / 2, upright.y + upright.height / 2)
    assert (ring.x + ring.width / 2 - cross[0], ring.y + ring.height / 2 - cross[1]) == pytest.approx((2, -1), abs=0.05)
    assert any(shape.width == pytest.approx(100, abs=0.1) for shape in front.shapes)
