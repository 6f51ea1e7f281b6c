"""The Forge: sliders, with the cost, the card, the gauge and the chart following them."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QSizePolicy, QWidget

from spellforge.campaign.snapshot import ChangeSummary
from spellforge.campaign.spellbook.design import Design, DesignDrafts, Designer
from spellforge.campaign.spellbook.fit_to_budget import nearest_versions
from spellforge.campaign.status import table_spells
from spellforge.cards.faces import face_of
from spellforge.core.errors import BadInput
from spellforge.core.fields import Number, Switch
from spellforge.core.form import Values, fill_leniently
from spellforge.core.spell import Spell, own_first
from spellforge.systems.context import CharacterContext
from spellforge.systems.contract import AnySystem
from spellforge.systems.quote import Quote
from spellforge.systems.spells import casting_source
from spellforge_ui.chart.panel import ChartPanel
from spellforge_ui.forge.card_panel import CardPanel
from spellforge_ui.forge.quote_panel import QuotePanel
from spellforge_ui.forge.saving import save_design
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.session.page import Page
from spellforge_ui.session.play import perform
from spellforge_ui.widgets.controls import GAP, Panel, Segments, column, menu_button, menu_item, row, with_name
from spellforge_ui.widgets.field_form import FieldForm
from spellforge_ui.widgets.form_dialog import FormArea
from spellforge_ui.widgets.name_box import NameBox
from spellforge_ui.widgets.text import heading

_MOST_LISTED = 30  # saved spells in the menu


class ForgePage(Page):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self._drafts = controller.view.recall("anvil", DesignDrafts, DesignDrafts())
        self._following = ""  # the character whose system was last taken up
        self._drawn: dict[str, int] = {}
        systems = controller.state.systems
        self.name = NameBox("The spell’s name", "Name this spell", 26)
        self.name.setProperty("role", "bare")
        self.spells = menu_button("", self._fill_spells, role="flat", picture="folder-open", about="New or open")
        self.systems = Segments(systems.titles(), role="", spacing=5)
        self._forms: dict[str, FieldForm] = {}  # one for each system, since building one takes longer than a frame
        self._areas: dict[str, FormArea] = {}
        self._form_column = column()
        self.quote_panel = QuotePanel(controller, self._save, self._fill_fits)
        self.chart = ChartPanel(controller, "days")
        self.card = CardPanel(self._change_look)
        self.description = with_name(QPlainTextEdit(tabChangesFocus=True), "Description")
        self.description.setProperty("role", "bare")
        self.description.setPlaceholderText("What does it do? **Bold**, *italics*, lists and tables print on the card.")
        self._lay_out()
        self.name.textEdited.connect(self._name_edited)
        self.description.textChanged.connect(self._description_edited)
        self.systems.picked.connect(self._pick_system)
        self.quote_panel.cast_wanted.connect(self._cast)

    def _lay_out(self) -> None:
        design = Panel(row(self.name, self.spells, self.systems, spacing=6), self._form_column, spacing=6)
        middle = column(design, self.quote_panel, self.chart, spacing=GAP)
        middle.setStretch(2, 1)
        side = QWidget()
        side.setLayout(stack := column(self.card, Panel(heading("Description"), self.description), spacing=GAP))
        stack.setStretch(0, 4)
        stack.setStretch(1, 3)
        side.setMinimumWidth(250)
        self.description.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = row(middle, side, spacing=GAP)
        layout.setStretch(0, 11)
        layout.setStretch(1, 4)
        self.setLayout(layout)

    @property
    def system(self) -> AnySystem:
        return self.controller.state.systems[self._drafts.system]

    @property
    def form(self) -> FieldForm:
        if self._drafts.system not in self._forms:
            form = self._forms[self._drafts.system] = FieldForm(2, lockable=True)
            form.step_words = self._step_words
            form.changed.connect(self._values_edited)
            self._areas[self._drafts.system] = FormArea(form)
            self._form_column.addWidget(self._areas[self._drafts.system])
        return self._forms[self._drafts.system]

    @property
    def caster(self) -> CharacterContext | None:
        ctx = self.controller.selection.current
        return ctx if ctx and self._can_cast(ctx, self._drafts.system) else None

    @property
    def design(self) -> Design:
        """The first in each system is one of the caster's own spells, where they have any."""
        if self._drafts.system not in self._drafts.designs:
            spells = table_spells(self.controller.state, self.caster)[1] if self.caster else []
            self._drafts.designs[self._drafts.system] = Design().take(spells[0]) if spells else self._blank()
        return self._drafts.designs[self._drafts.system]

    def refresh(self, changed: ChangeSummary | None = None) -> None:
        ctx, systems = self.controller.selection.current, self.controller.state.systems
        if ctx and ctx.id != self._following:
            self._drafts.system = ctx.character.system
        self._following = ctx.id if ctx else ""
        if self._drafts.system not in systems:
            self._drafts.system = next(iter(systems))
        self._designer().follow_saved()
        design, caster, source = self.design, self.caster, casting_source(self.system, self.caster)
        self.systems.set_current(self._drafts.system)
        if self.name.text() != design.name:
            self.name.setText(design.name)
            self.name.setCursorPosition(0)
        if self.description.toPlainText() != design.description:
            self.description.blockSignals(True)
            self.description.setPlainText(design.description)
            self.description.blockSignals(False)
        variants = list(self.system.cast_variants(caster)) if caster else []
        self.quote_panel.show_variants(variants)
        self.form.load(source, design.values, self._without_controls(variants))
        for system in sorted(
            self._areas, key=lambda area: area == self._drafts.system
        ):  # two at once would be squeezed
            self._areas[system].setVisible(system == self._drafts.system)
        self._show_quote()

    def showEvent(self, event: QShowEvent) -> None:
        self.controller.selection.show_drawn(self._drawn)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.controller.selection.show_drawn({})

    def open_spell(self, spell: Spell) -> None:
        self._choose_caster(spell.system, spell.owners)
        self._replace_design(Design().take(spell))

    def start_afresh(self) -> None:
        self._replace_design(self._blank())
        self.name.setFocus()

    def _replace_design(self, design: Design) -> None:
        system, earlier, unsaved = self._drafts.system, self.design, not self._designer().is_saved
        self._put(system, design)
        if unsaved and (earlier.name or earlier.description):
            offer = ("Bring it back", partial(self._put, system, earlier))
            self.controller.say(f"{earlier.name or 'The earlier design'} was not saved", offer)

    def _put(self, system: str, design: Design) -> None:
        self._drafts.system, self._drafts.designs[system] = system, design
        self.refresh()

    def _pick_system(self, system: str) -> None:
        self._choose_caster(system, ())
        self.refresh()

    def _choose_caster(self, system: str, owners: tuple[str, ...]) -> None:
        """Select a character of that system, an owner if possible. Keep the current one if they fit."""
        able = [ctx.id for ctx in self.controller.state.contexts() if self._can_cast(ctx, system)]
        able = [key for key in able if key in owners] or able
        if able and self._following not in able:
            self.controller.selection.select(able[0])
        self._drafts.system = system

    def _without_controls(self, variants: list[tuple[str, Values]]) -> set[str]:
        values = fill_leniently(casting_source(self.system, self.caster), self.design.values).values
        fields = list(self.system.cast_fields(values, self.caster))
        hidden = {field.key for field in fields if not self.caster or (isinstance(field, Switch) and field.remedy)}
        return hidden | {key for _, keys in variants for key in keys}

    def _values_edited(self) -> None:
        self.design.values = dict(self.form.draft)
        self._show_quote()

    def _name_edited(self) -> None:
        self.design.name = self.name.text()
        self._show_card()

    def _description_edited(self) -> None:
        self.design.description = self.description.toPlainText()
        self._show_card()

    def _show_quote(self) -> None:
        system, caster, obstacle = self.system, self.caster, ""
        try:
            quote = self._designer().quote(self.form.given())
        except BadInput as error:
            quote, obstacle = Quote(), str(error)
        if not (caster or obstacle):
            obstacle = f"To cast it, add a character who uses {system.title}."
        self.quote_panel.show_quote(quote, system, caster, obstacle)
        self._drawn = quote.drawn if caster else {}
        self.controller.selection.show_drawn(self._drawn)
        self.chart.show_drawn(self._drawn)
        self._show_card()

    def _show_card(self) -> None:
        designer = self._designer()
        spell = designer.spell
        self.card.preview.show_face(
            face_of(replace(spell, name=spell.name.strip() or "Unnamed"), self.system, self.caster)
        )
        self.quote_panel.save.setText("Saved" if spell == designer.saved else "Save")
        self.controller.view.remember("anvil", self._drafts)

    def _designer(self) -> Designer:
        return Designer(self.design, self.controller.state, self.system, self.caster)

    def _blank(self) -> Design:
        return Design(values=dict(self.system.first_design))

    def _can_cast(self, ctx: CharacterContext, system: str) -> bool:
        return ctx.character.system == system and self.controller.state.system_of(ctx).casts(ctx)

    def _cast(self, more: Values, force: bool) -> None:
        if caster := self.caster:
            given, designer = self.form.given() | more, self._designer()
            self.controller.attempt(lambda: perform(self.controller, designer.cast(caster, given, force=force)))

    def _save(self) -> None:
        self.controller.attempt(self.controller.campaign.refresh)
        designer = self._designer()
        if not self.design.name.strip():
            self.name.setFocus()
            self.controller.say("Give the spell a name, and then save it")
        elif not designer.is_saved:
            clash, spell = not designer.follow_saved(), designer.as_typed(self.form.given())
            if saved := save_design(self.controller, spell, designer.saved, self.caster, clash=clash):
                self.design.original = designer.spell
                self.design.take(saved)
                self.refresh()

    def _change_look(self) -> None:
        from spellforge_ui.printing.look_dialog import edit_look

        for spell in edit_look(self.controller, [self._designer().spell]):
            self.design.look = (spell.colour, spell.icon)
            self._show_card()

    def _step_words(self, field: Number, value: int) -> str:
        form = fill_leniently(casting_source(self.system, self.caster), self.form.draft | {field.key: value})
        quote = self._designer().quote(form.chosen(each.key for each in form.fields))
        step = f"{field.label} {value}" + (f": {field.show(value)}" if field.words else "")
        return "\n".join([step, f"Would cost {quote.price}", *(reason.text for reason in quote.reasons[:1])])

    def _fill_fits(self, menu: QMenu) -> None:
        if caster := self.caster:
            for design in nearest_versions(
                self.system, caster, self._designer().casting(self.form.given()), self.form.locked
            ):
                menu_item(menu, f"For {design.price}: {design.words}", partial(self.form.edit, design.changes))
        if menu.isEmpty():
            menu.addAction("No setting of the unlocked sliders is allowed").setEnabled(False)

    def _fill_spells(self, menu: QMenu) -> None:
        menu_item(menu, "New spell", self.start_afresh)
        menu.addSeparator()
        spells = own_first(
            self.controller.state.spells.values(), self._drafts.system, self.caster.id if self.caster else ""
        )
        for spell in spells[:_MOST_LISTED]:
            menu_item(menu, spell.name, partial(self.open_spell, spell))
        if len(spells) > _MOST_LISTED:
            menu.addAction("The Spellbook has the rest").setEnabled(False)
