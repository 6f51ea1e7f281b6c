from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from spellforge.cards.options import PrintOptions
from spellforge.core.face import CardFace, Look
from spellforge.storage.settings import remember
from spellforge_ui.cards.output.print_settings import last_options, remember_options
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
    remember_options(PrintOptions(style="ink-saving"))
    picture = shown(qtbot, CardFace(look=Look("#1f6079"))).grab().toImage()
    assert picture.pixelColor(250, 10).name() == "#ffffff"


def editable(qtbot):
    preview = shown(qtbot, face := CardFace(title="Gale"))
    preview.allow_changes(lambda picture: preview.show_face(replace(face, picture=picture)))
    return preview


def red_picture():
    picture = QImage(60, 40, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    return picture


def test_a_card_is_copied_as_a_picture_at_300_dpi(qtbot):
    qtbot.keyClick(shown(qtbot, CardFace(look=Look("#1f6079"))), Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    copied = QApplication.clipboard().image()
    QApplication.clipboard().clear()
    assert (copied.width(), copied.height(), copied.pixelColor(10, 500).name()) == (744, 1039, "#1f6079")


def test_a_pasted_picture_takes_the_sigils_place(qtbot):
    preview = editable(qtbot)
    QApplication.clipboard().setImage(red_picture())
    qtbot.keyClick(preview, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    QApplication.clipboard().clear()
    assert preview.grab().toImage().pixelColor(250, 150).name() == "#ff0000"


def test_a_dropped_svg_is_drawn_without_the_file_that_it_links_to(qtbot, tmp_path):
    red_picture().save(str(tmp_path / "red.png"))
    (path := tmp_path / "art.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40"><rect width="60" height="40" fill="#00f"/>'
        f'<image href="{tmp_path / "red.png"}" width="60" height="40"/></svg>'
    )
    preview, held = editable(qtbot), QMimeData()
    held.setUrls([QUrl.fromLocalFile(path)])
    how = (Qt.DropAction.CopyAction, held, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(QPointF(250, 150), *how), QDropEvent(QPointF(250, 150), *how)):
        QApplication.sendEvent(preview, event)
    assert preview.grab().toImage().pixelColor(250, 150).name() == "#0000ff"


def test_ink_saving_that_an_earlier_version_remembered_stays_on():
    remember("print-options", {"ink_saving": True})
    assert last_options().style == "ink-saving"
