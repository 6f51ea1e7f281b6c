import pytest

from spellforge.cards.deck import with_copies
from spellforge.cards.options import PrintOptions
from spellforge_ui.cards.output.pages import card_sheets
from spellforge_ui.cards.output.pdf import save_pdf
from tests.ui.cards.printed import read


@pytest.fixture
def printed(qapp, tmp_path):
    """Print faces to a PDF, and read its pages back."""

    def print_and_read(*faces, **choices):
        options = PrintOptions(**choices)
        save_pdf(card_sheets(list(with_copies(faces, options)), options), tmp_path / "cards.pdf")
        return read(tmp_path / "cards.pdf")

    return print_and_read
