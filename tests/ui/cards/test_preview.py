from PySide6.QtCore import Qt

from spellforge.cards.options import PrintOptions
from spellforge.core.face import CardFace, Look
from spellforge_ui.cards.output.print_settings import remember_options
from spellforge_ui.cards.preview import CardPreview


def shown(qtbot, face):
    preview = CardPreview()
    qtbot.addWidget(preview)
    preview.resize(500, 354)
    preview.show_face(face)
    preview.show()
    return preview


def test_the_card_keeps_its_shape_in_a_wide_widget(qtbot):
    picture = shown(qtbot, CardFace(look=Look("#1f6079"))).grab().toImage()
    across = [x for x in range(500) if picture.pixelColor(x, 200).name() == "#1f6079"]
    assert abs(across[-1] + 1 - across[0] - 252) <= 2


def test_a_click_or_a_key_turns_to_further_cards(qtbot):
    preview = shown(qtbot, CardFace(title="Saga", text="word " * 700))
    first = preview.grab().toImage()
    qtbot.mouseClick(preview, Qt.MouseButton.LeftButton)
    assert preview.index == 1
    assert preview.grab().toImage() != first
    qtbot.keyClick(preview, Qt.Key.Key_Left)
    qtbot.keyClick(preview, Qt.Key.Key_Left)
    assert preview.index == preview.count - 1
    preview.show_face(CardFace(title="Saga"))
    assert (preview.index, preview.count) == (0, 1)


def test_no_face_shows_nothing(qtbot):
    preview = shown(qtbot, CardFace())
    preview.show_face(None)
    qtbot.mouseClick(preview, Qt.MouseButton.LeftButton)
    picture = preview.grab().toImage()
    assert picture.pixel(250, 10) == picture.pixel(0, 0)


def test_it_takes_the_style_that_cards_are_printed_in(qtbot):
    remember_options(PrintOptions(ink_saving=True))
    picture = shown(qtbot, CardFace(look=Look("#1f6079"))).grab().toImage()
    assert picture.pixelColor(250, 10).name() == "#ffffff"
