"""Where spells come from: a file, the clipboard or another campaign. Each returns None if the player cancels."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from spellforge.campaign.spellbook.importing import ImportResult
from spellforge.campaign.spellbook.spell_lists import spells_of_campaign
from spellforge.core.errors import BadInput
from spellforge.core.files import SUFFIX
from spellforge.exchange.reading import SUFFIXES, naming_file, read_file, read_text
from spellforge.exchange.sheet import Sheet
from spellforge.storage.errors import StorageError
from spellforge.storage.home import campaigns_folder
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.spellbook.import_dialog import ImportDialog
from spellforge_ui.spellbook.import_preview_dialog import ImportPreviewDialog
from spellforge_ui.widgets.dialog import progress
from spellforge_ui.widgets.files import ask_to_open


def from_file(controller: CampaignController, path: Path | None) -> ImportResult | None:
    kinds = f"Spell lists ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
    if not (path := path or ask_to_open(controller.window, "Import spells", kinds)):
        return None
    if path.suffix.casefold() == SUFFIX:
        return from_campaign(controller, path)

    def read(tab: str = "") -> Sheet:
        with progress(QApplication.activeModalWidget() or controller.window, "Reading the file…") as report:
            return read_file(path, tab, report)

    return _asked(ImportDialog(controller, path.name, read(), read))


def from_clipboard(controller: CampaignController) -> ImportResult | None:
    held = QApplication.clipboard().mimeData()
    if held and (files := [url.toLocalFile() for url in held.urls() if url.isLocalFile()]):
        return from_file(controller, Path(files[0]))
    if not (text := QApplication.clipboard().text()).strip():
        raise BadInput("There is nothing to paste. Copy cells from a spreadsheet, or a spell from a chat.")
    with naming_file("what was pasted"), progress(controller.window, "Reading what was pasted…") as report:
        sheet = read_text(text, report)
    return _asked(ImportDialog(controller, "what was pasted", sheet))


def from_campaign(controller: CampaignController, path: Path | None = None) -> ImportResult | None:
    path = path or ask_to_open(controller.window, "Copy spells from", f"Campaigns (*{SUFFIX})", campaigns_folder())
    if not path:
        return None
    try:
        spells = spells_of_campaign(path)
    except (
        StorageError
    ) as error:  # The damage is in the other file, so it must not be reported as damage to the open one
        raise BadInput(str(error)) from error
    if not spells:
        raise BadInput(f"{path.name} has no spells.")
    dialog = ImportPreviewDialog(controller, f"Copy spells from {path.stem}")
    dialog.show_spells(spells, exact=True)
    return _asked(dialog)


def _asked(dialog: ImportPreviewDialog) -> ImportResult | None:
    return dialog.outcome if dialog.ask() else None
