import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from spellforge.cards.options import PrintOptions
from spellforge.core.spell import Spell
from spellforge_ui.cards.output.print_settings import remember_options
from tests.ui.cards.printed import read


@pytest.fixture
def page(table, player):
    """The Print page on A4, with Maren's Gale and Hush, and nobody's Bridge and Kindle."""
    remember_options(PrintOptions(paper="a4"))
    table.add("Maren", "one-power")
    maren = (table.state.context("Maren").id,)
    table.campaign.save_spells(
        [
            Spell(name="Hush", system="one-power", values={"air": 1}, owners=maren),
            Spell(name="Gale", system="one-power", values={"air": 3}, owners=maren, tags=("storm",)),
            Spell(name="Kindle", system="one-power", values={"fire": 1}),
            Spell(name="Bridge", system="fifth-age", values={"school": "geomancy"}),
        ]
    )
    player.catch_up()
    page = player.page("Print")
    page.picker.show_holder("")
    return page


@pytest.fixture
def target(tmp_path, monkeypatch):
    """The file that the system's dialog answers with. Its folder is the answer where a folder is asked for."""
    path = tmp_path / "out" / "cards.pdf"
    path.parent.mkdir()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path.parent))
    return path


@pytest.fixture
def saved(player, target):
    """Clicks Save PDF, and reads the pages."""

    def save():
        player.click("Save PDF…")
        return read(target)

    return save


@pytest.fixture
def summary(page):
    def once_counted():
        while page.view.proofs is not None and not page.view.proofs.counted:
            QTest.qWait(1)
        return page.summary.text()

    return once_counted
