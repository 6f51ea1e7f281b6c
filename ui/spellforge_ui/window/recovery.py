"""What the window offers when a campaign's file fails, and the File menu's ways of keeping one safe."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from spellforge.campaign import checkup, whole
from spellforge.core.errors import SpellforgeError
from spellforge.core.files import SUFFIX, make_folder
from spellforge.core.progress import Cancelled, Progress
from spellforge.storage import backups, home
from spellforge.storage.errors import Unusable
from spellforge_ui.widgets.controls import button, column, named
from spellforge_ui.widgets.dialog import Dialog, choose, progress, tell
from spellforge_ui.widgets.files import ask_to_open, ask_to_save
from spellforge_ui.widgets.text import Line, heading, label
from spellforge_ui.window.restore_dialog import RestoreDialog
from spellforge_ui.window.safety import when_free

if TYPE_CHECKING:
    from spellforge_ui.window.main_window import MainWindow

T = TypeVar("T")
SAVE_A_COPY = "Save a copy elsewhere…"
CHOOSE_A_BACKUP = "Choose a backup…"
RESTORE = "Restore it to a copy"
REOPEN = "Open the file there now"


def offer_backup(window: "MainWindow", name: str, error: SpellforgeError) -> None:
    """Says what is wrong with a file, and offers its latest good backup if it has one."""
    backup = backups.latest_good_backup(error.path) if isinstance(error, Unusable) else None
    if backup is None or not isinstance(error, Unusable):
        tell(window, name, str(error))
        return
    text = f"{error} Nothing has been changed.\n\nThe latest good backup is of {backup.when}."
    answer = choose(window, name, f"{text}\n{backups.describe(backup)}", [CHOOSE_A_BACKUP, RESTORE], "Not now")
    if answer == CHOOSE_A_BACKUP:
        choose_backup(window, error.path)
    elif answer and (path := _attempt(window, "Restoring", partial(backups.restore, backup, None))):
        _go_on_in(window, path, "Restored")


def offer_a_way_out(window: "MainWindow", message: str) -> None:
    campaign = window.desk.campaign
    replaced = campaign.file.lost and campaign.path.exists()
    text = f"{message}\n\nThe window shows what was last stored. You can save a copy elsewhere, and go on in that."
    answers = [REOPEN if replaced else CHOOSE_A_BACKUP, SAVE_A_COPY]
    answer = choose(_front(window), "The campaign cannot be saved", text, answers, "Not now")
    if answer == SAVE_A_COPY:
        go_on_in_a_copy(window)
    elif answer:
        when_free(window, partial(window.open_campaign, campaign.path) if replaced else partial(choose_backup, window))


def go_on_in_a_copy(window: "MainWindow") -> None:
    campaign = window.desk.campaign
    stamp = campaign.stamp

    def copy(path: Path, report: Progress) -> Path:
        campaign.database.copy_to(path, report)
        return path

    def go_on(path: Path) -> None:
        if campaign.stamp == stamp:  # otherwise the file has worked again meanwhile, and the copy is behind
            _go_on_in(window, path, "Saved a copy")

    while path := ask_to_save(_front(window), "Save a copy", f"{campaign.title} (copy)", "Spellforge campaign", SUFFIX):
        if _attempt(window, "Saving a copy", partial(copy, path)):
            when_free(window, partial(go_on, path))
            return


def choose_backup(window: "MainWindow", path: Path | None = None) -> None:
    dialog = RestoreDialog(window, path or window.desk.campaign.path)
    if dialog.ask() and dialog.restored:
        _go_on_in(window, dialog.restored, "Restored")


def back_up_now(window: "MainWindow") -> None:
    def back_up(report: Progress) -> str:
        made = backups.back_up_if_changed(window.desk.campaign.path, "request", report)
        return "Backed up and verified" if made else "The latest backup already holds everything"

    if outcome := _attempt(window, "Backing up", back_up):
        window.desk.say(outcome)


def check(window: "MainWindow") -> None:
    if found := _attempt(window, "Checking", partial(checkup.check, window.desk.campaign.path)):
        tell(window, "The campaign is sound", f"Every page and entry was read and worked out again.\n\n{found}")


def export_campaign(window: "MainWindow") -> None:
    campaign = window.desk.campaign
    path = ask_to_save(window, "Export the campaign", campaign.title, "Exported campaign", ".json")
    if path and _attempt(window, "Exporting", partial(whole.export_campaign, campaign.path, path)):
        window.desk.say(f"Exported the campaign as {path.name}")


def import_campaign(window: "MainWindow") -> None:
    source = ask_to_open(window, "Import a campaign", "Exported campaigns (*.json)")
    if source and (path := _attempt(window, "Importing", partial(whole.import_campaign, source, None))):
        _go_on_in(window, path, "Imported")


def show_folders(window: "MainWindow") -> None:
    dialog, grid = Dialog(window, "Where your data is", "Close", cancel="", width=620), QGridLayout()
    about = "Everything is saved as you do it. To take a campaign to another computer, copy its one file."
    dialog.body.addWidget(label(about, "muted", wrap=True))
    campaign = window.desk.campaign.path
    places = {
        "This campaign": (campaign, campaign.parent),
        "Backups": (home.backups_folder(), home.backups_folder()),
        "Settings": (home.settings_file(), home.settings_file().parent),
        "Log of errors": (home.log_file(), home.log_file().parent),
    }
    for line, (name, (path, folder)) in enumerate(places.items()):
        grid.addLayout(column(heading(name), Line(str(path)), spacing=1), line, 0)
        opener = button("Open folder", partial(_show_folder, folder), role="small", picture="folder-open")
        grid.addWidget(named(opener, f"Open the folder: {name}"), line, 1)
    grid.setColumnStretch(0, 1)
    grid.setSpacing(12)
    dialog.body.addLayout(grid)
    dialog.ask()


def _show_folder(folder: Path) -> None:
    make_folder(folder)
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))


def _attempt(window: "MainWindow", doing: str, work: Callable[[Progress], T]) -> T | None:
    try:
        with progress(_front(window), f"{doing}…") as report:
            return work(report)
    except Cancelled as error:
        window.desk.say(str(error))
    except SpellforgeError as error:
        if isinstance(error, Unusable) and error.path == window.desk.campaign.path and _front(window) is window:
            offer_backup(window, "This campaign’s file has a fault", error)
        else:
            tell(_front(window), f"{doing} did not work", str(error))
    return None


def _go_on_in(window: "MainWindow", path: Path, done: str) -> None:
    window.open_campaign(path)
    if window.desk.campaign.path == path.absolute():
        window.desk.say(f"{done}: {window.desk.campaign.title}\nYou are now playing in {path.name}")


def _front(window: "MainWindow") -> QWidget:
    return QApplication.activeModalWidget() or window
