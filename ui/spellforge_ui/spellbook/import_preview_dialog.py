"""Spells that are about to come into the campaign, with their cards, and whatever there is to say about them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox

from spellforge.campaign.spellbook.importing import ImportResult, import_spells, portable, preview_import
from spellforge.campaign.spellbook.spell_search import SpellQuery, SpellSearch
from spellforge.core.spell import Spell
from spellforge.core.wording import counted
from spellforge.exchange.tables.conversion import Problem
from spellforge_ui.cards.preview import CardPreview
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.spellbook.spell_model import Column
from spellforge_ui.spellbook.spell_table import SpellTable
from spellforge_ui.theme.colours import palette
from spellforge_ui.widgets.controls import STRETCH, column, row
from spellforge_ui.widgets.dialog import Dialog, progress
from spellforge_ui.widgets.rich_text import RichText, coloured, paragraph
from spellforge_ui.widgets.text import ElidedLabel, heading, tip

_HEIGHT = 620
_MOST_REMARKS = 500


class ImportPreviewDialog(Dialog):
    """Once it is accepted, `outcome` says what was imported."""

    def __init__(self, controller: CampaignController, name: str, width: int = 900) -> None:
        super().__init__(controller.window, name, "Add", width=min(width, 900))
        self.controller = controller
        self.outcome = ImportResult([], [], 0, [])
        self._name, self._spells, self._exact = name, list[Spell](), False
        self.table = SpellTable("The spells that will be added", hidden=(Column.STAR, Column.TAGS, Column.OWNERS))
        self.preview = CardPreview()
        self.preview.setFixedSize(238, 356)
        self.remarks_heading, self.remarks = heading(), RichText("Problems and notes")
        self.remarks.setFixedHeight(104)
        self.summary = ElidedLabel()
        self.only_selected = QCheckBox("Only the selected spells")
        self.only_selected.setAccessibleName(self.only_selected.text())
        side = column(heading("Its card"), self.preview, self.only_selected, STRETCH)
        self.panes = row(column(self.table, self.remarks_heading, self.remarks, spacing=6), side, spacing=18)
        self.panes.setStretch(0, 1)
        self.body.addLayout(self.panes)
        self.buttons.insertWidget(0, self.summary)
        self.table.picked.connect(self._show_selection)
        self.only_selected.toggled.connect(self._show_selection)
        room = self.screen().availableGeometry()
        self.resize(min(width, room.width() - 40), min(_HEIGHT, room.height() - 60))

    def show_spells(
        self, spells: list[Spell], *, exact: bool, problems: Sequence[Problem] = (), notes: Sequence[str] = ()
    ) -> None:
        self._spells, self._exact = spells, exact
        self.outcome = preview_import(self.controller.state, spells, exact=exact)
        finder = SpellSearch(self.controller.state, {spell.id: spell for spell in self.outcome.added})
        self.table.show_spells(finder, finder.find(SpellQuery(order="newest", descending=True)), ())
        self.summary.setText(self.outcome.summary("This adds") if spells else "")
        self.show_problem("")
        self._show_remarks(problems, [*notes, *self.outcome.notes])
        self._show_selection()

    def show_failure(self, text: str) -> None:
        self.show_spells([], exact=False)
        self.show_problem(text)

    def submit(self) -> bool:
        spells = (
            portable(self.controller.state, self.table.selected) if self.only_selected.isChecked() else self._spells
        )

        def work() -> ImportResult:
            with progress(self, "Adding the spells…") as report:
                return import_spells(self.controller.campaign, spells, self._name, exact=self._exact, progress=report)

        self.outcome = self.controller.write(work)
        return True

    def _show_remarks(self, problems: Sequence[Problem], notes: Sequence[str]) -> None:
        colours = palette()
        remarks = [*((note, colours.muted) for note in notes), *((str(problem), colours.bad) for problem in problems)]
        if (unshown := len(remarks) - _MOST_REMARKS) > 0:
            remarks[_MOST_REMARKS:] = [(f"… and {unshown:,} more. Each unpriced spell keeps its cause.", colours.muted)]
        self.remarks.setHtml("".join(paragraph(coloured(text, ink), pixels=12, above=3) for text, ink in remarks))
        counts = (counted(len(items), noun) for items, noun in ((problems, "problem"), (notes, "note")) if items)
        self.remarks_heading.setText(" · ".join(counts))
        for part in (self.remarks_heading, self.remarks):
            part.setVisible(bool(remarks))

    def _show_selection(self) -> None:
        at = self.table.current_row
        self.preview.show_face(None if at is None else self.table.rows.card(at).face)
        some = self.only_selected.isChecked()
        count = len(self.table.selected if some else self.outcome.added)
        tags_only = not (count or some) and bool(self.outcome.retagged)
        self.confirm.setText("Add the tags" if tags_only else f"Add {counted(count, 'spell')}")
        self.confirm.setAccessibleName(self.confirm.text())
        self.confirm.setEnabled(bool(count) or tags_only)
        self.confirm.setToolTip(tip("" if self.confirm.isEnabled() else "There is nothing new to add."))
