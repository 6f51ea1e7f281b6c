"""Starting, opening, copying and renaming campaigns."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from spellforge.campaign.campaign import Campaign
from spellforge.core import limits
from spellforge.core.errors import SpellforgeError
from spellforge.core.files import SUFFIX
from spellforge.storage.home import campaigns_folder, unused_campaign_path
from spellforge.storage.settings import recent_campaigns
from spellforge_ui.widgets.controls import named
from spellforge_ui.widgets.dialog import FittedDialog
from spellforge_ui.widgets.files import ask_to_open, ask_to_save
from spellforge_ui.widgets.text import label
from spellforge_ui.window.desk import Desk
from spellforge_ui.window.safety import opened


def to_start_with(path: Path | None) -> tuple[Campaign, SpellforgeError | None]:
    """The first of `path`, the recent campaigns and a new sample that opens, and what is wrong with the one wanted."""
    problem = None
    for candidate in [*filter(None, [path]), *recent_campaigns()]:
        try:
            return opened(candidate), problem
        except SpellforgeError as error:
            problem = problem or error
    return new_sample(), problem


def new_sample() -> Campaign:
    from spellforge.campaign.sample import create_sample

    return create_sample(unused_campaign_path("Sample"))


def open_new_sample(desk: Desk) -> None:
    (sample := new_sample()).close()
    desk.campaign_wanted.emit(sample.path, "")


class TitleDialog(FittedDialog):
    def __init__(self, parent: QWidget, name: str, confirm: str, about: str, take: Callable[[str], object]) -> None:
        super().__init__(parent, name, confirm)
        self._take = take
        self.box = named(QLineEdit(placeholderText="The campaign’s title", maxLength=limits.NAME), "Title")
        self.body.addWidget(self.box)
        self.body.addWidget(label(about, "muted", wrap=True))

    def submit(self) -> bool:
        self._take(self.box.text())
        return True


def start_new(desk: Desk) -> None:
    made: list[Path] = []

    def create(title: str) -> None:
        with closing(Campaign.create(unused_campaign_path(title), title.strip())) as campaign:
            made.append(campaign.path)

    about = "Everything that you do is saved at once. File › Save a copy puts a copy wherever you like."
    if TitleDialog(desk.window, "New campaign", "Start", about, create).ask():
        desk.campaign_wanted.emit(made[0], "")


def rename(desk: Desk) -> None:
    def retitle(title: str) -> None:
        desk.write(lambda: desk.campaign.retitle(title))

    dialog = TitleDialog(desk.window, "Rename the campaign", "Rename", f"Its file stays {desk.campaign.path}", retitle)
    dialog.box.setText(desk.campaign.title)
    dialog.box.selectAll()
    dialog.ask()


def open_another(desk: Desk) -> None:
    if path := ask_to_open(desk.window, "Open a campaign", f"Spellforge campaigns (*{SUFFIX})", campaigns_folder()):
        desk.campaign_wanted.emit(path, "")


def save_copy(desk: Desk) -> None:
    def copy(path: Path) -> None:
        desk.campaign.database.copy_to(path)
        desk.say(f"Saved a copy as {path.name}")

    if path := ask_to_save(desk.window, "Save a copy", desk.campaign.title, "Spellforge campaign", SUFFIX):
        desk.attempt(lambda: copy(path))
