"""The Forge: sliders, with the cost, the card, the gauge and the chart following them."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QSizePolicy, QWidget

from spellforge.campaign.budget import nearest_versions
from spellforge.campaign.commands import Cast
from spellforge.campaign.quoting import with_help
from spellforge.campaign.snapshot import ChangeSummary
from spellforge.campaign.standing import at_hand
from spellforge.cards.faces import face_of
from spellforge.core.errors import BadInput
from spellforge.core.fields import Number, Switch
from spellforge.core.form import Values, fill, sketch
from spellforge.core.spell import Spell
from spellforge.systems.contract import AnySystem, Casting
from spellforge.systems.quote import Quote
from spellforge.systems.scene import Scene
from spellforge.systems.spells import casting_source, spell_source
from spellforge_ui.chart.panel import ChartPanel
from spellforge_ui.forge.card_panel import CardPanel
from spellforge_ui.forge.design import Anvil, Design, blank_design, design_of, follow_saved
from spellforge_ui.forge.saving import save_design
from spellforge_ui.forge.verdict import Verdict
from spellforge_ui.widgets.controls import GAP, Panel, Segments, column, menu_button, menu_item, named, row
from spellforge_ui.widgets.field_form import FieldForm
from spellforge_ui.widgets.form_dialog import FormArea
from spellforge_ui.widgets.name_box import NameBox
from spellforge_ui.widgets.text import heading
from spellforge_ui.window.desk import Desk
from spellforge_ui.window.page import Page
from spellforge_ui.window.play import play

_MOST_LISTED = 30  # saved spells in the menu


class ForgePage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._anvil = desk.recall("anvil", Anvil, Anvil())
        self._following = ""  # the character whose system was last taken up
        self._drawn: dict[str, int] = {}
        systems = desk.state.systems
        self.name = NameBox("The spell’s name", "Name this spell", 26)
        self.name.setProperty("role", "bare")
        self.spells = menu_button("", self._fill_spells, role="flat", picture="folder-open", about="New or open")
        self.systems = Segments(systems.titles(), role="", spacing=5)
        self._forms: dict[str, FieldForm] = {}  # one for each system, since building one takes longer than a frame
        self._areas: dict[str, FormArea] = {}
        self._form_column = column()
        self.verdict = Verdict(desk, self._save, self._fill_fits)
        self.chart = ChartPanel(desk, "days")
        self.card = CardPanel(self._change_look)
        self.description = named(QPlainTextEdit(tabChangesFocus=True), "Description")
        self.description.setProperty("role", "bare")
        self.description.setPlaceholderText("What does it do? **Bold**, *italics*, lists and tables print on the card.")
        self._lay_out()
        self.name.textEdited.connect(self._name_edited)
        self.description.textChanged.connect(self._description_edited)
        self.systems.picked.connect(self._pick_system)
        self.verdict.cast_wanted.connect(self._cast)

    def _lay_out(self) -> None:
        design = Panel(row(self.name, self.spells, self.systems, spacing=6), self._form_column, spacing=6)
        middle = column(design, self.verdict, self.chart, spacing=GAP)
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
        return self.desk.state.systems[self._anvil.system]

    @property
    def form(self) -> FieldForm:
        if self._anvil.system not in self._forms:
            form = self._forms[self._anvil.system] = FieldForm(2, lockable=True)
            form.step_words = self._step_words
            form.changed.connect(self._values_edited)
            self._areas[self._anvil.system] = FormArea(form)
            self._form_column.addWidget(self._areas[self._anvil.system])
        return self._forms[self._anvil.system]

    @property
    def caster(self) -> Scene | None:
        scene = self.desk.scene
        return scene if scene and scene.character.system == self._anvil.system else None

    @property
    def design(self) -> Design:
        """The first in each system is one of the caster's own spells, where they have any."""
        if self._anvil.system not in self._anvil.designs:
            spells = at_hand(self.desk.state, self.caster)[1] if self.caster else []
            self._anvil.designs[self._anvil.system] = design_of(spells[0]) if spells else blank_design(self.system)
        return self._anvil.designs[self._anvil.system]

    def refresh(self, changed: ChangeSummary | None = None) -> None:
        scene, systems = self.desk.scene, self.desk.state.systems
        if scene and scene.id != self._following:
            self._anvil.system = scene.character.system
        self._following = scene.id if scene else ""
        if self._anvil.system not in systems:
            self._anvil.system = next(iter(systems))
        self._follow_saved()
        design, caster, source = self.design, self.caster, casting_source(self.system, self.caster)
        self.systems.set_current(self._anvil.system)
        if self.name.text() != design.name:
            self.name.setText(design.name)
            self.name.setCursorPosition(0)
        if self.description.toPlainText() != design.description:
            self.description.blockSignals(True)
            self.description.setPlainText(design.description)
            self.description.blockSignals(False)
        variants = list(self.system.cast_variants(caster)) if caster else []
        self.verdict.show_variants(variants)
        self.form.load(source, design.values, self._without_controls(variants))
        for system in sorted(self._areas, key=lambda one: one == self._anvil.system):  # two at once would be squeezed
            self._areas[system].setVisible(system == self._anvil.system)
        self._reckon()

    def showEvent(self, event: QShowEvent) -> None:
        self.desk.show_drawn(self._drawn)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.desk.show_drawn({})

    def open_spell(self, spell: Spell) -> None:
        self._choose_caster(spell.system, spell.owners)
        self._replace_design(design_of(spell))

    def start_afresh(self) -> None:
        self._replace_design(blank_design(self.system))
        self.name.setFocus()

    def _replace_design(self, design: Design) -> None:
        system, earlier, unsaved = self._anvil.system, self.design, self._unsaved()
        self._put(system, design)
        if unsaved and (earlier.name or earlier.description):
            offer = ("Bring it back", partial(self._put, system, earlier))
            self.desk.say(f"{earlier.name or 'The earlier design'} was not saved", offer)

    def _put(self, system: str, design: Design) -> None:
        self._anvil.system, self._anvil.designs[system] = system, design
        self.refresh()

    def _pick_system(self, system: str) -> None:
        self._choose_caster(system, ())
        self.refresh()

    def _choose_caster(self, system: str, owners: tuple[str, ...]) -> None:
        """Someone who uses that system, an owner for choice. The chosen character stays if they will do."""
        able = [one.id for one in self.desk.state.scenes() if one.character.system == system]
        able = [key for key in able if key in owners] or able
        if able and self._following not in able:
            self.desk.select(able[0])
        self._anvil.system = system

    def _without_controls(self, variants: list[tuple[str, Values]]) -> set[str]:
        values = sketch(casting_source(self.system, self.caster), self.design.values).values
        fields = list(self.system.cast_fields(values, self.caster))
        hidden = {field.key for field in fields if not self.caster or (isinstance(field, Switch) and field.remedy)}
        return hidden | {key for _, keys in variants for key in keys}

    def _values_edited(self) -> None:
        self.design.values = dict(self.form.draft)
        self._reckon()

    def _name_edited(self) -> None:
        self.design.name = self.name.text()
        self._show_card()

    def _description_edited(self) -> None:
        self.design.description = self.description.toPlainText()
        self._show_card()

    def _reckon(self) -> None:
        system, caster, obstacle = self.system, self.caster, ""
        try:
            quote = system.quote(self._casting(fill(casting_source(system, caster), self.form.given()).values), caster)
        except BadInput as error:
            quote, obstacle = Quote(), str(error)
        if caster:
            quote = with_help(self.desk.state, caster, quote)
        elif not obstacle:
            obstacle = f"To cast it, add a character who uses {system.title}."
        self.verdict.show_quote(quote, system, caster, obstacle)
        self._drawn = quote.drawn if caster else {}
        self.desk.show_drawn(self._drawn)
        self.chart.show_drawn(self._drawn)
        self._show_card()

    def _show_card(self) -> None:
        spell = self._as_spell()
        self.card.preview.show_face(
            face_of(replace(spell, name=spell.name.strip() or "Unnamed"), self.system, self.caster)
        )
        self.verdict.save.setText("Saved" if spell == self._saved() else "Save")
        self.desk.keep_later("anvil", self._anvil)

    def _saved(self) -> Spell | None:
        return self.desk.state.spells.get(self.design.spell) if self.design.spell else None

    def _follow_saved(self) -> bool:
        saved = self._saved()
        return saved is None or follow_saved(self.design, self._as_spell(), saved)

    def _unsaved(self) -> bool:
        return self._saved() != self._as_spell()

    def _as_spell(self) -> Spell:
        design, caster = self.design, self.caster
        owners, (colour, icon) = (caster.id,) if caster else (), design.look
        base = self._saved() or Spell(id="", name="", system=self.system.id, owners=owners, colour=colour, icon=icon)
        values = sketch(spell_source(self.system, caster), design.values).values
        return replace(base, name=design.name, description=design.description, values=values, unpriced="")

    def _known_spell(self) -> Spell | None:
        """The saved spell that a cast counts as: the one opened, for as long as it keeps its name."""
        saved = self._saved()
        return saved if saved and saved.name == self.design.name.strip() and not saved.unpriced else None

    def _casting(self, values: Values) -> Casting:
        return Casting(values, self.design.name.strip(), self._known_spell())

    def _cast(self, more: Values, force: bool) -> None:
        if caster := self.caster:
            spell = self._known_spell()
            play(
                self.desk, Cast(caster.id, spell.id if spell else "", self.form.given() | more, self.design.name, force)
            )

    def _save(self) -> None:
        self.desk.attempt(self.desk.campaign.refresh)
        if not self.design.name.strip():
            self.name.setFocus()
            self.desk.say("Give the spell a name, and then save it")
        elif self._unsaved():
            keys = {field.key for field in sketch(spell_source(self.system, self.caster), self.design.values).fields}
            spell = replace(self._as_spell(), values={k: v for k, v in self.form.given().items() if k in keys})
            if saved := save_design(self.desk, spell, self._saved(), self.caster, clash=not self._follow_saved()):
                design = self.design
                design.values = {**design.values, **dict.fromkeys(keys), **saved.values}
                design.name, design.description, design.spell = saved.name, saved.description, saved.id
                design.original = saved
                self.refresh()

    def _change_look(self) -> None:
        from spellforge_ui.printing.look_dialog import edit_look

        for spell in edit_look(self.desk, [self._as_spell()]):
            self.design.look = (spell.colour, spell.icon)
            self._show_card()

    def _step_words(self, field: Number, value: int) -> str:
        values = sketch(casting_source(self.system, self.caster), self.form.draft | {field.key: value}).values
        quote = self.system.quote(self._casting(values), self.caster)
        step = f"{field.label} {value}" + (f": {field.show(value)}" if field.words else "")
        return "\n".join([step, f"Would cost {quote.price}", *(reason.text for reason in quote.reasons[:1])])

    def _fill_fits(self, menu: QMenu) -> None:
        if caster := self.caster:
            for one in nearest_versions(self.system, caster, self._casting(self.form.form.values), self.form.locked):
                menu_item(menu, f"For {one.price}: {one.words}", partial(self.form.edit, one.changes))
        if menu.isEmpty():
            menu.addAction("No setting of the unlocked sliders is allowed").setEnabled(False)

    def _fill_spells(self, menu: QMenu) -> None:
        menu_item(menu, "New spell", self.start_afresh)
        menu.addSeparator()
        who = self.caster.id if self.caster else ""
        spells = [one for one in self.desk.state.spells.values() if one.system == self._anvil.system]
        spells.sort(key=lambda one: (who not in one.owners, one.name.casefold()))
        for spell in spells[:_MOST_LISTED]:
            menu_item(menu, spell.name, partial(self.open_spell, spell))
        if len(spells) > _MOST_LISTED:
            menu.addAction("The Spellbook has the rest").setEnabled(False)
