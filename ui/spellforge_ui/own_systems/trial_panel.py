"""Beside the editor: the Forge, for a trial character under the system as it now stands."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from spellforge.campaign.own_systems.trial import Trial
from spellforge.campaign.play.characters import sheet_source
from spellforge.campaign.spellbook.design import Design, Designer
from spellforge.campaign.state import State
from spellforge.cards.faces import face_of
from spellforge.core.errors import BadInput
from spellforge.systems.quote import Quote
from spellforge.systems.spells import casting_source
from spellforge_ui.cards.preview import CardPreview
from spellforge_ui.forge.design_form import DesignForm
from spellforge_ui.own_systems.trial_charts import TrialCharts
from spellforge_ui.theme.colours import palette
from spellforge_ui.theme.fonts import font
from spellforge_ui.widgets.controls import STRETCH, Panel, Segments, column, row, scrolling
from spellforge_ui.widgets.field_form import FieldForm
from spellforge_ui.widgets.figures import Figures
from spellforge_ui.widgets.gauge import pool_colour
from spellforge_ui.widgets.text import ElidedLabel, heading


class TrialPanel(QWidget):
    changed = Signal()  # the trial character or the design, and so the values of formulas

    def __init__(self, campaign: State) -> None:
        super().__init__()
        self.trial: Trial | None = None
        self._text = ""
        self._design = Design(name="A trial spell")
        self.forge, self.sheet, self.card = DesignForm(lockable=False), FieldForm(), CardPreview()
        self.forge.changed.connect(self._show_quote)
        self.sheet.changed.connect(lambda: self._try_out())
        pages = QStackedLayout()
        for page in (scrolling(self.forge), scrolling(self.sheet), self.card):
            pages.addWidget(page)
        self.tabs = Segments({"0": "Forge", "1": "Trial character", "2": "Card"}, spacing=4)
        self.tabs.set_current("0")
        self.tabs.picked.connect(lambda index: pages.setCurrentIndex(int(index)))
        self.heading = heading()
        self.figures, self.words = Figures(), ElidedLabel(face=font(12))
        self.charts = TrialCharts(campaign)
        trying = Panel(
            row(self.heading, STRETCH, self.forge.school, self.forge.this_cast, self.tabs),
            pages,
            self.figures,
            self.words,
            spacing=6,
        )
        trying.body.setStretch(1, 1)
        self.setLayout(layout := column(trying, self.charts))
        layout.setStretch(0, 8)
        layout.setStretch(1, 5)

    def show_system(self, text: str) -> None:
        """`text` is a sound system's file."""
        if text != self._text:
            self._text = text
            trial = self._try_out()
            self.sheet.load(sheet_source(trial.system), trial.starting_activity | self.sheet.draft)

    def value_words(self, place: str) -> str:
        """Raises Fault."""
        return self.trial.value_words(place, self.forge.draft) if self.trial else ""

    def _try_out(self) -> Trial:
        trial = self.trial = Trial(self._text, self.sheet.draft)
        self.forge.spell_keys = trial.system.book.definition.spell.keys()
        self.forge.load(casting_source(trial.system, trial.caster), self.forge.draft)
        self.heading.setText(trial.system.tagline(trial.caster))
        self._show_quote()
        return trial

    def _show_quote(self) -> None:
        if not (trial := self.trial):
            return
        system, self._design.values = trial.system, dict(self.forge.draft)
        designer = Designer(self._design, trial.state, system, trial.caster)
        try:
            quote = designer.quote(self.forge.given())
            warnings = [reason.text for reason in quote.reasons]
        except BadInput as error:
            quote, warnings = Quote(), [str(error)]
        pool = trial.caster.character.pools.get(quote.pool)
        payer = (pool, pool_colour(system, quote.pool)) if pool else None
        self.figures.show_quote(quote, quote.unit or system.mana, payer)
        self.words.setText(" ".join([f"⚠ {warning}" for warning in warnings] or quote.notes))
        self.words.set_colour(palette().bad if warnings else palette().muted)
        self.card.show_face(face_of(designer.spell, system))
        self.charts.show_trial(trial, self._design.values, quote.drawn)
        self.changed.emit()
