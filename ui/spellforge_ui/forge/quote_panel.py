"""What the design costs this caster, whether the rules allow it, and the buttons that cast and save it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton

from spellforge.core.clock import format_duration
from spellforge.core.form import Values
from spellforge.systems.context import CharacterContext
from spellforge.systems.contract import AnySystem
from spellforge.systems.quote import Quote
from spellforge_ui.session.actions import AppAction
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.session.play import OVERRIDE, refusal
from spellforge_ui.theme.colours import palette
from spellforge_ui.theme.fonts import font
from spellforge_ui.widgets.controls import (
    Panel,
    button,
    column,
    menu_button,
    reuse_widgets,
    row,
)
from spellforge_ui.widgets.figures import Figures
from spellforge_ui.widgets.gauge import pool_colour
from spellforge_ui.widgets.text import ElidedLabel, escape_mnemonics, tip


class QuotePanel(Panel):
    cast_wanted = Signal(dict, bool)  # more cast keys, and whether the GM overrides

    def __init__(
        self, controller: CampaignController, save: Callable[[], object], fill_fits: Callable[[QMenu], object]
    ) -> None:
        super().__init__(spacing=3)
        self._controller = controller
        self._remedy: Values = {}
        self._variants: Sequence[tuple[str, Values]] = ()
        self._variant_buttons: list[QPushButton] = []
        self.figures = Figures()
        self.cast = button("Cast", self._cast, role="primary", picture="wand-sparkles")
        self.cast.setMinimumSize(150, 36)
        AppAction.CAST_DESIGN.press(self.cast)
        self.save = button("Save", save, about=AppAction.SAVE_SPELL.tooltip("Keep it in the spellbook"))
        AppAction.SAVE_SPELL.press(self.save)
        self._variant_row = row(spacing=6)
        self.words = ElidedLabel(face=font(12))
        self.words.setFixedHeight(25)  # a refusal's buttons come and go beside it, and nothing moves
        self.fit = menu_button(
            "Fit to budget",
            fill_fits,
            role="small",
            about=AppAction.FIT_TO_BUDGET.tooltip("The nearest versions allowed"),
        )
        AppAction.FIT_TO_BUDGET.press(self.fit)
        self.override = button(OVERRIDE, lambda: self.cast_wanted.emit({}, True), role="small")
        top = row(self.figures, column(self.cast, row(self._variant_row, self.save, spacing=6), spacing=6), spacing=18)
        top.setStretch(0, 1)
        foot = row(self.words, self.fit, self.override, spacing=6)
        foot.setStretch(0, 1)
        self.body.addLayout(top)
        self.body.addLayout(foot)
        self.body.setContentsMargins(14, 11, 14, 6)

    def show_variants(self, variants: Sequence[tuple[str, Values]]) -> None:
        self._variants, buttons = variants, reuse_widgets(self._variant_buttons, len(variants), self._new_variant)
        for control, (words, _) in zip(buttons, variants, strict=True):
            control.setText(escape_mnemonics(words))
            control.setAccessibleName(words)

    def show_quote(self, quote: Quote, system: AnySystem, caster: CharacterContext | None, obstacle: str) -> None:
        """`obstacle` is why it cannot be cast at all, such as there being no caster."""
        pool = caster.character.pools.get(quote.pool) if caster else None
        self.figures.show_quote(quote, system.mana, (pool, pool_colour(system, quote.pool)) if pool else None)
        reasons = [refusal(self._controller, reason) for reason in quote.reasons]
        remedy = next((reason.remedy for reason in quote.reasons if reason.remedy), None)
        verb, self._remedy = remedy or (f"{system.verb} for {quote.price}" if quote.cost else system.verb, {})
        self.cast.setText(escape_mnemonics(f" {verb}"))
        self.cast.setAccessibleName(verb)
        self.cast.setEnabled(not obstacle and (quote.allowed or remedy is not None))
        self.cast.setToolTip(tip("\n".join([*filter(None, [obstacle]), *reasons]) or AppAction.CAST_DESIGN.key_name()))
        for control in self._variant_buttons:
            control.setEnabled(self.cast.isEnabled())
        negotiable = bool(reasons) and not obstacle and all(reason.overridable for reason in quote.reasons)
        self.fit.setVisible(negotiable and bool(quote.price))
        self.override.setVisible(negotiable)
        timing = [
            f"{word} {format_duration(seconds)}."
            for word, seconds in (("Takes", quote.takes), ("Lasts", quote.lasts))
            if seconds
        ]
        warnings = [reason.text for reason in quote.reasons] or list(quote.risks)
        self.words.setText(
            " ".join([f"⚠ {warning}" for warning in warnings] or filter(None, [obstacle, *quote.notes, *timing]))
        )
        self.words.set_colour(palette().bad if warnings else palette().muted)

    def _new_variant(self, index: int) -> QPushButton:
        self._variant_row.addWidget(control := button("", lambda: self._cast(self._variants[index][1])))
        return control

    def _cast(self, variant: Values | None = None) -> None:
        self.cast_wanted.emit(self._remedy | (variant or {}), False)
