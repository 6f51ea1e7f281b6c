"""The controls for each kind of part of a system."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QLineEdit, QWidget

from spellforge.campaign.own_systems import grids
from spellforge.campaign.own_systems.system_draft import Path, SystemDraft, kind_of
from spellforge.core import limits
from spellforge.core.errors import BadInput
from spellforge.systems.from_data.definition import DEFAULT_COLOUR
from spellforge_ui.own_systems.part_form import PartForm
from spellforge_ui.widgets.controls import STRETCH, button, row, with_name
from spellforge_ui.widgets.text import label

_KINDS = {
    "number": "A number, on a slider",
    "steps": "A slider with named steps",
    "choices": "One of a few words",
    "switch": "A tick box",
    "text": "Text, which is only printed",
}
_USUAL_RESTS = ("8h", "1h", "10m")


def _system(form: PartForm) -> None:
    def pick_colour() -> None:
        chosen = QColorDialog.getColor(QColor(form.get("colour") or DEFAULT_COLOUR), form, "Colour of the gauges")
        if chosen.isValid():
            colour.setText(chosen.name())
            colour.setFocus()
            form.put(chosen.name(), "colour")

    form.text("Title", "title", needed=True).setMaxLength(limits.NAME)
    form.text("About", "about", "A line for the rules reference")
    form.text("Credit", "credit", "Who made it")
    colour = form.text("Colour", "colour", DEFAULT_COLOUR)
    form.add_row("", row(button("Choose a colour…", pick_colour, role="small", picture="palette"), STRETCH))
    form.text("Word after a cost", "unit", "The first pool’s name")
    badges = {"": "The cost"} | {str(key): form.draft.title("spell", key) for key in form.draft.keys("spell")}
    form.choice("A card’s badge", badges, form.get("card", "badge") or "", lambda key: form.put(key, "card", "badge"))
    form.add_hint("Choose a part on the left to change it, or add one. The Forge on the right follows as you type.")


def _named(form: PartForm, called: str = "") -> None:
    """The label, and for a part that formulas use, the name that they use."""
    draft, table = form.draft, str(form.path[0])

    def relabel(text: str) -> None:
        form.path = (table, draft.relabel(table, form.path[1], text))
        if called:
            key_box.setText(str(form.path[1]))
        form.changed.emit()

    def rekey(text: str) -> None:
        if text.strip():
            form.path = (table, draft.rekey(table, form.path[1], text))
            form.changed.emit()

    if table != "tables":
        form.line("Label", draft.title(table, form.path[1]), relabel).setMaxLength(limits.NAME)
    if called:
        key_box = with_name(QLineEdit(str(form.path[1])), called)
        key_box.textEdited.connect(rekey)
        key_box.editingFinished.connect(lambda: key_box.setText(str(form.path[1])))
        if draft.keeps_its_key(table, form.path[1]):
            key_box.setEnabled(False)
            key_box.setToolTip("Saved characters and spells know it by this name.")
        form.add_row(called, row(*([label("caster.", "muted")] if table == "character" else []), key_box, spacing=2))


def _field(form: PartForm) -> None:
    def change_kind(chosen: str) -> None:
        if chosen != kind:
            form.draft.set_kind(table, form.path[1], chosen)
            form.mistake = ""
            form.changed.emit()
            form.reshaped.emit()

    def put_choices(text: str) -> None:
        form.put([word.strip() for word in text.split(",") if word.strip()], "choices")

    table, kind = str(form.path[0]), kind_of(form.get())
    _named(form, "In formulas")
    form.choice("Kind", _KINDS, kind, change_kind)
    if kind == "number":
        form.add_row("From", row(form.number("From", "min"), label("to"), form.number("To", "max"), STRETCH))
    elif kind == "choices":
        form.line("Words", ", ".join(form.get("choices")), put_choices, "fire, frost")
    if table == "cast" and kind != "text":
        form.formula("Starts at", "default", example="A value, or a formula over the spell")
    elif kind == "switch":
        form.tick("Ticked to begin with", "default")
    else:
        form.text("Starts at", "default", "Empty" if kind == "text" else "The first")
    if kind not in ("switch", "text"):
        form.tick("May be left empty", "optional")
    form.text("Help", "about", "Shown as a tooltip")
    _offer_a_price(form)
    if kind == "steps":
        cells = grids.grid_of(form.get("steps")) or []
        form.grid("Steps", cells, lambda typed: form.put(grids.steps_of(typed), "steps"), steps=True)


def _offer_a_price(form: PartForm) -> None:
    """A new slider changes no price until a formula uses it, which a newcomer would not guess."""

    def add_to_cost() -> None:
        form.draft.add_to_cost(form.path[1])
        form.setFocus()  # so that undo does not count this as more typing
        form.changed.emit()

    def follow() -> None:
        offer.setVisible(form.draft.could_add_to_cost(str(form.path[0]), form.path[1]))

    offer, add = QWidget(), button("Add it to the cost", add_to_cost, role="small", picture="plus")
    offer.setLayout(row(label("No formula uses it yet.", "muted"), STRETCH, add))
    form.add_wide(offer)
    form.changed.connect(follow)
    follow()


def _table(form: PartForm) -> None:
    _named(form, "Name")
    if (cells := grids.grid_of(form.get())) is None:
        form.add_hint("This table has tables inside it, and can be changed only in the system’s file.")
        return
    form.add_hint(
        "In a formula, name[3] is the value in row 3, and name[level] is the one in the level’s row. "
        "With several columns, name[3][2] is the second in row 3. A row can also be called by a word."
    )
    form.grid("Rows", cells, lambda typed: form.put(grids.table_of(typed)))


def _figure(form: PartForm) -> None:
    _named(form, "In formulas")
    form.formula("Formula", "formula", needed=True)
    form.tick("Keep it out of the Forge", "hidden")
    form.add_hint("A figure names a part of a price, so that costs, rolls, limits and later figures can use it.")


def _pool(form: PartForm) -> None:
    _named(form)
    form.formula("Holds at most", "maximum", needed=True)
    form.formula("A cast takes", "cost", example="Nothing")
    form.formula("Back each hour", "per_hour", example="Nothing. Try 2")
    form.formula("Back at dawn", "at_dawn", example="Nothing. Try maximum")
    _rests(form)


def _rests(form: PartForm) -> None:
    rows: list[tuple[QLineEdit, QLineEdit]] = []

    def put_rests() -> None:
        rests = [(length.text().strip(), gain.text()) for length, gain in rows if gain.text().strip()]
        if len(dict(rests)) < len(rests):
            raise BadInput("Two rests have the same length.")
        form.put(dict(rests) or None, "after_rest")

    def add_rest(length: str, gain: object) -> None:
        name = f"rest {len(rows) + 1}"
        length_box = with_name(QLineEdit(length), f"Length of {name}")
        length_box.setFixedWidth(52)
        box = form.formula_box(
            f"Back after {name}", lambda: ("after_rest", length_box.text().strip()), gain, "Nothing. Try 1d6"
        )
        rows.append((length_box, box.line))
        for signal in (length_box.textEdited, box.edited):
            signal.connect(lambda: form.attempt(put_rests))
        layout = row(length_box, box, spacing=6)
        layout.setAlignment(length_box, Qt.AlignmentFlag.AlignTop)
        form.add_row("After a rest of", layout)

    given = form.get("after_rest") or {}
    spare = [length for length in _USUAL_RESTS if length not in given][: max(1, 2 - len(given))]
    for length, gain in (given | dict.fromkeys(spare)).items():
        add_rest(length, gain)
    form.add_hint("A cast or any activity breaks a rest. The word maximum stands for a full pool.")


def _casting(form: PartForm) -> None:
    form.formula("Difficulty", "difficulty", example="None. Try 10 + level")
    form.formula("Roll", "roll", example="None. Try 1d20 + caster.level")
    form.formula("Lasts", "lasts", example="An instant. Try 10 * minute")
    form.formula("Takes", "takes", example="No time. Try 2 * rounds")
    form.formula("One at a time if", "exclusive", example="Never. Try a tick box’s name")
    form.add_hint(
        "A cast succeeds when the roll reaches the difficulty, and is paid for either way. "
        "A spell that runs one at a time ends the caster’s other such spell, as concentration does."
    )


def _limit(form: PartForm) -> None:
    form.formula("Refuse if", "refuse_if", example="level > caster.level", needed=True)
    form.text("And say", "reason", needed=True)
    form.add_hint("A limit refuses a cast, with your words. The GM can still override it.")


def _action(form: PartForm) -> None:
    _named(form)
    form.text("Help", "about", "What the button does")
    for pool in form.draft.keys("pools"):
        form.formula(f"{form.draft.title('pools', pool)} gains", "gain", str(pool), example="Nothing. Try 2d4, or -1")
    form.add_hint("An action is a button at the Table. A gain below 0 is a price.")


class Table(Struct, frozen=True):
    """One table of a system's file, as the editor presents it."""

    heading: str
    one: str  # in the menu that adds one; empty for a table that is a single form
    fill: Callable[[PartForm], None]


TABLES = {
    "character": Table("Character sheet", "A field of the character sheet", _field),
    "spell": Table("Spells", "A slider or other field of spells", _field),
    "cast": Table("Each cast", "A choice made at each cast", _field),
    "tables": Table("Tables", "A table", _table),
    "figures": Table("Figures", "A named figure", _figure),
    "pools": Table("Pools", "A pool", _pool),
    "casting": Table("Roll and duration", "", _casting),
    "limits": Table("Limits", "A limit", _limit),
    "actions": Table("Actions", "An action", _action),
}


def form_for(draft: SystemDraft, path: Path) -> PartForm:
    form = PartForm(draft, path)
    (TABLES[str(path[0])].fill if path else _system)(form)
    return form
