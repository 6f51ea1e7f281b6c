"""What a new user does in any system, from the empty campaign to the printed sheet."""

from unittest.mock import patch

from PySide6.QtWidgets import QFileDialog

from tests.ui.cards import printed
from tests.ui.driving import text_of


def add_character(player, name, system, *, pressed=(), chosen=None, typed=None, dice=()):
    def fill(dialog):
        player.type(dialog.name, name)
        player.choose("System", system)
        for box, words in (chosen or {}).items():
            player.choose(box, words)
        for box, text in (typed or {}).items():
            player.type(box, str(text))
        for words in pressed:
            player.click(words)
        player.click("Add to the party")

    with player.answering(fill, *([player.rolling(*dice)] if dice else [])):
        player.click("Add character")


def design(player, name, description="", **sliders):
    forge = player.page("Forge")
    player.click("New")
    player.type(forge.name, name)
    player.type(forge.column.text.edit, description)
    for slider, value in sliders.items():
        player.slide(slider.capitalize(), value)
    return forge


def open_spell(player, words):
    def answer(dialog):
        player.type(dialog.search, words)
        player.press("Return")

    with player.answering(answer):
        player.click("Open…")


def cast_as(player, outcome):
    player.pick("Other outcomes and ways to cast", outcome)


def rest(player, shortcut):
    def answer(dialog):
        player.click(shortcut)
        player.click(dialog.confirm)

    with player.answering(answer):
        player.click("Rest…")


def sheet_text(player):
    read = []

    def answer(dialog):
        read.append(text_of(dialog))
        player.click("Close")

    with player.answering(answer):
        player.click("Sheet…")
    return read[0]


def printed_text(player, path):
    """All the words on the default sheet, once it is saved as a PDF."""
    player.page("Print")
    with patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), "")):
        player.click("Save PDF…")
    return " ".join(page.text_on(card) for page in printed.read(path) for card in page.cards)
