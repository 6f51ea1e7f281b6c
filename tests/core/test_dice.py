from fractions import Fraction
from random import Random

import pytest

from spellforge.core.dice import AskingDice, AverageDice, Dice, KeptDice, Roll, RollNeeded, RollRequest, parse_faces
from spellforge.core.errors import BadInput


def test_typed_faces_come_first_and_the_app_rolls_the_rest():
    dice = Dice([6, 1], Random(1))
    faces = dice.roll(200, 6, "test", "Test")
    assert faces[:2] == (6, 1)
    assert set(faces[2:]) == {1, 2, 3, 4, 5, 6}
    assert dice.rolls == [Roll("Test", 6, faces, "test")]


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_face_that_cannot_be(face):
    with pytest.raises(BadInput, match=f"Mana: a d6 cannot show {face}"):
        Dice([face]).roll(1, 6, "mana", "Mana")


def test_one_die_too_many():
    dice = Dice([1, 2, 3])
    dice.roll(2, 6, "test", "Test")
    with pytest.raises(BadInput, match="takes 2 rolls, and you gave 3"):
        dice.finish()


def test_asking_dice_stop_at_the_first_roll_not_typed():
    dice = AskingDice([40, 3])
    assert dice.total(1, 100, "burn-out", "Burn-out") == 40
    with pytest.raises(RollNeeded) as needed:
        dice.roll(2, 6, "table", "Table")
    assert needed.value.request == RollRequest(2, 6, "table", "Table")


def test_a_kept_roll_serves_once_and_only_its_own_kind():
    dice = KeptDice([Roll("An earlier label", 100, (77,), "save")], Dice([4, 12]))
    assert [
        dice.total(1, 6, "mana", "Mana"),
        dice.total(1, 100, "save", "Save"),
        dice.total(1, 100, "save", "Save"),
    ] == [4, 77, 12]


def test_steady_dice_give_the_mean_and_the_extremes():
    assert AverageDice().amount(3, 6, "test", "Test") == Fraction(21, 2)
    assert [AverageDice(Fraction(luck)).total(3, 6, "test", "Test") for luck in (0, 1)] == [3, 18]


def test_faces_as_people_type_them():
    assert parse_faces(" 3,4, 5 00 07") == [3, 4, 5, 100, 7]
    for text, cause in (("3,x", "not the face"), ("2.5", "not the face"), ("1," * 10_001, "At most 10,000")):
        with pytest.raises(BadInput, match=cause):
            parse_faces(text)
