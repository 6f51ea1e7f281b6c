"""One print job, as the Print page and the `cards` command both ask for it."""

from collections.abc import Iterator

from msgspec import Struct

from spellforge.cards.blank import blank_for
from spellforge.cards.character_sheet import CharacterSheet, sheet_of
from spellforge.cards.choice import SpellCard
from spellforge.cards.deck import check_count, with_copies
from spellforge.cards.options import PrintOptions
from spellforge.core.errors import BadInput
from spellforge.core.face import CardFace
from spellforge.core.progress import Progress, no_progress, with_progress
from spellforge.systems.context import CharacterContext
from spellforge.systems.contract import AnySystem

KINDS = {"cards": "Cards", "sheet": "Character sheet", "calibration": "Calibration"}
_TURNING = {
    "none": "",
    "long-edge": " Print on both sides, flipping on the long edge.",
    "short-edge": " Print on both sides, flipping on the short edge.",
    "fold": " Fold at the dashed marks, then cut.",
}


class PrintJob(Struct, frozen=True):
    kind: str  # a key of KINDS
    cards: list[SpellCard]
    options: PrintOptions
    blank_system: AnySystem | None = None
    holder: tuple[CharacterContext, AnySystem] | None = None

    @property
    def title(self) -> str:
        if self.kind == "calibration":
            return "Calibration page"
        return f"{self.holder[0].character.name[:30] if self.holder else 'Spell'} {self.kind}"

    @property
    def is_empty(self) -> bool:
        return not (self.cards or self.options.blanks)

    @property
    def advice(self) -> str:
        if self.kind == "sheet":
            return "The ticked spells with their prices, and a track to tick."
        backs = self.options.backs if self.kind == "cards" or self.options.duplex else "long-edge"
        return f"Use actual size, not “fit to page”.{_TURNING[backs]}"

    def faces(self, progress: Progress = no_progress) -> Iterator[CardFace]:
        return (card.face for card in with_progress([] if self.kind == "calibration" else self.cards, progress))

    def deck(self, progress: Progress = no_progress) -> Iterator[CardFace]:
        """With its copies and blank cards. Raises BadInput at once for too many."""
        check_count(len(self.cards), self.options)
        blank = blank_for(self.blank_system) if self.blank_system and self.options.blanks else None
        return with_copies(self.faces(progress), self.options, blank)

    def sheet(self, progress: Progress = no_progress) -> CharacterSheet:
        if self.holder is None:
            raise BadInput("A sheet is one character's. Add a character, or choose one above the list of spells.")
        return sheet_of(*self.holder, self.faces(progress))
