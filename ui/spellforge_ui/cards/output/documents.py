"""A print job as pages."""

from spellforge.cards.job import PrintJob
from spellforge.core.progress import Progress, no_progress
from spellforge_ui.cards.output.calibration import calibration_page
from spellforge_ui.cards.output.character_sheet import character_sheet
from spellforge_ui.cards.output.pages import Document, card_sheets


def document_of(job: PrintJob, progress: Progress = no_progress) -> Document:
    if job.kind == "cards":
        return card_sheets(list(job.deck(progress)), job.options)
    if job.kind == "calibration":
        return calibration_page(job.options)
    return character_sheet(job.sheet(progress), job.options)
