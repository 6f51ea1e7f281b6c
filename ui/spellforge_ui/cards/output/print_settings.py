"""What this computer remembers about printing, for the window and the command line alike."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import QLocale

from spellforge.cards.choice import Printed, SpellCard, after_printing
from spellforge.cards.options import Offset, Paper, PrintOptions, paper_of
from spellforge.core.errors import BadInput
from spellforge.storage.settings import recall, remember


def local_paper() -> Paper:
    return paper_of(QLocale.territoryToCode(QLocale.system().territory()))


def last_options() -> PrintOptions:
    usual = PrintOptions(paper=local_paper())
    options = recall("print-options", PrintOptions, usual)
    try:
        options.check()
    except BadInput:
        return usual
    # Spellforge 1.0 had a switch in place of the style.
    saved_ink = recall("print-options", dict[str, object], {}).get("ink_saving")
    return replace(options, style="ink-saving") if saved_ink else options


def remember_options(options: PrintOptions) -> None:
    """Copies and blank cards belong to one job, and would waste paper in the next."""
    remember("print-options", replace(options, copies=1, blanks=0))


def remember_offset(offset: Offset) -> None:
    remember_options(replace(last_options(), offset=offset))


def last_printed(campaign_uid: str) -> Printed:
    return recall(f"printed/{campaign_uid}", dict[str, str], {})


def remember_printed(campaign_uid: str, cards: Iterable[SpellCard]) -> None:
    remember(f"printed/{campaign_uid}", after_printing(last_printed(campaign_uid), cards))


def forget_printed(campaign_uid: str, cards: Iterable[SpellCard]) -> None:
    keys = {card.key for card in cards}
    kept = {key: printed for key, printed in last_printed(campaign_uid).items() if key not in keys}
    remember(f"printed/{campaign_uid}", kept)
