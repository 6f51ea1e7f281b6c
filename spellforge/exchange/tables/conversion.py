"""Turning a sheet's rows into spells. A cell that its target cannot take is kept as an extra field."""

from msgspec import Struct
from msgspec.structs import replace

from spellforge.cards.icons import game_icons
from spellforge.core import limits
from spellforge.core.errors import BadInput, quoted
from spellforge.core.fields import Field, Number, Text, by_role
from spellforge.core.form import Values
from spellforge.core.progress import Progress, no_progress, with_progress
from spellforge.core.roles import Role
from spellforge.core.spell import Spell
from spellforge.core.wording import listed, titled
from spellforge.exchange.sheet import EXTRA, Sheet, SheetRow, one_line
from spellforge.exchange.tables.cells import (
    fits,
    is_blank,
    is_needed,
    is_tick,
    says_nothing,
    system_called,
    ticked,
    values_in,
)
from spellforge.exchange.tables.columns import ColumnMap
from spellforge.exchange.text.colours import colour_called
from spellforge.exchange.text.markup import headed, in_italics, is_html, markdown_of, paragraphs
from spellforge.exchange.text.tags import read_tags
from spellforge.exchange.text.type_line import read_type_line
from spellforge.systems.contract import AnySystem
from spellforge.systems.registry import Systems
from spellforge.systems.spells import all_spell_fields, checked_spell

_NAMELESS = "Unnamed spell"
_BARE_ANSWERS = {"yes", "no", "y", "n", "x", "true", "false", "1", "0", "-", "n/a", "none"}  # which make no paragraph


class Problem(Struct, frozen=True, omit_defaults=True):
    row: int
    column: str
    spell: str
    cause: str
    sheet: str = ""

    def __str__(self) -> str:
        place = [
            f"Row {self.row}",
            self.sheet and f"sheet {quoted(self.sheet)}",
            self.column and f"column {quoted(self.column)}",
        ]
        return f"{', '.join(filter(None, place))}{f' ({self.spell})' if self.spell else ''}: {self.cause}"


class ReadSpells(Struct, frozen=True):
    spells: list[Spell]  # whose owners are names
    problems: list[Problem]
    exact: bool  # two spells that are alike were two spells


def spells_in(sheet: Sheet, plan: ColumnMap, systems: Systems, progress: Progress = no_progress) -> ReadSpells:
    if sheet.rows and "name" not in plan.targets.values():
        raise BadInput("No column seems to hold the spells’ names. Head one “Name”, or say which it is.")
    spells, problems = [], list[Problem]()
    for number, spell in enumerate(with_progress(sheet.spells, progress), 1):
        spells.append(_checked_native(spell, number, systems, problems))
    fields: dict[str, dict[str, Field]] = {}
    named_in = next((heading for heading, target in plan.targets.items() if target == "system"), "")
    for row in with_progress(sheet.rows, progress):
        if all(map(says_nothing, row.cells.values())):
            continue
        system = systems[system_called(row.cells.get(named_in, "")) or plan.system]
        if system.id not in fields:
            fields[system.id] = {field.key: field for field in all_spell_fields(system)}
        try:
            maker = _SpellBuilder(row, plan, system, fields[system.id], exact=sheet.exact)
            spells.append(maker.spell())
        except BadInput as error:
            raise BadInput(f"Row {row.number}: {error}") from error
        problems += (Problem(row.number, column, spells[-1].name, cause, row.tab) for column, cause in maker.faults)
    if not spells:
        raise BadInput("It holds no spells.")
    return ReadSpells(spells, problems, sheet.exact)


def _checked_native(spell: Spell, number: int, systems: Systems, problems: list[Problem]) -> Spell:
    try:
        system = systems.named(spell.system)
        checked = _priced_if_possible(system, spell)
    except BadInput as error:
        raise BadInput(f"Spell {number} ({quoted(spell.name)}): {error}") from error
    if checked.unpriced:
        problems.append(Problem(number, "", checked.name, checked.unpriced))
    return checked


def _priced_if_possible(system: AnySystem, spell: Spell) -> Spell:
    try:
        return checked_spell(system, spell)
    except BadInput as error:
        return checked_spell(system, replace(spell, unpriced=str(error)))


class _SpellBuilder:
    """Makes one row's spell."""

    def __init__(
        self, row: SheetRow, plan: ColumnMap, system: AnySystem, fields: dict[str, Field], *, exact: bool
    ) -> None:
        self.faults = [("", row.flaw)] if row.flaw else []  # each is a column and a cause
        self._plan, self._system, self._fields, self._exact = plan, system, fields, exact
        self._roles = by_role(fields.values())
        self._own: dict[str, str] = {}
        self._values: Values = {}
        self._implied: Values = {}  # by a type line; a column of its own wins
        self._unread: dict[str, tuple[str, str]] = {}  # by field, the column and cause that leave the spell unpriced
        self._extras: dict[str, str] = {}
        self._tags: list[str] = []
        self._owners: list[str] = []
        self._text: tuple[list[str], list[str], list[str]] = ([], [], [])  # before, of and after the description
        for heading, cell in row.cells.items():
            if not self._took(heading, plan.targets[heading], cell):
                self._keep(heading, cell)

    def spell(self) -> Spell:
        values, name = self._implied | self._values, self._name()
        gaps = [("", self._own["unpriced"])] if "unpriced" in self._own else self._gaps(values)
        spell = Spell(
            name=name,
            system=self._system.id,
            description=paragraphs(part for parts in self._text for part in parts),
            values=values,
            tags=tuple(self._tags),
            owners=tuple(self._owners),
            favourite=bool(self._own.get("favourite")),
            extras=self._extras,
            colour=self._own.get("colour", ""),
            icon=self._own.get("icon", ""),
            unpriced=" ".join(cause for _, cause in gaps),
        )
        spell = _priced_if_possible(self._system, spell)
        if spell.unpriced:
            self.faults.append((", ".join(column for column, _ in gaps if column), spell.unpriced))
        return spell

    def _name(self) -> str:
        name, column = one_line(self._own.get("name", "")), self._column_of("name")
        if not name:
            self.faults.append((column, "It has no name."))
        elif len(name) > limits.NAME:
            self.faults.append((column, f"Its name is cut to {limits.NAME} characters, and kept as an extra field."))
            self._keep(column, name)
        return name[: limits.NAME] or _NAMELESS

    def _gaps(self, values: Values) -> list[tuple[str, str]]:
        gaps, known = list(self._unread.values()), values.keys() | self._unread
        missing = [field for key, field in self._fields.items() if key not in known and is_needed(field)]
        if missing:
            columns = ", ".join(self._column_of(field.key) or field.label for field in missing)
            gaps.append(
                (columns, f"{listed(field.label for field in missing)} {'are' if missing[1:] else 'is'} missing.")
            )
        if not gaps and not any(isinstance(self._fields[key], Number) for key in values):
            return [("", "It has no figure to work out a price from.")]
        return gaps

    def _column_of(self, target: str) -> str:
        return next((heading for heading, other in self._plan.targets.items() if other == target), "")

    def _keep(self, heading: str, cell: str) -> None:
        key = heading.removeprefix(EXTRA)
        self._extras[heading if key in self._extras else key] = cell

    def _took(self, heading: str, target: str, cell: str) -> bool:
        match target:
            case "extra":
                return False
            case "name" | "unpriced":
                self._own[target] = cell
            case "description":
                self._text[1].append(self._prose(cell))
            case "section":
                if cell.casefold() in _BARE_ANSWERS:
                    return False
                self._text[2].append(headed(titled(heading.removeprefix(EXTRA)), self._prose(cell)))
            case "type":
                return self._type_line(cell)
            case "tags" | "owners":
                items = read_tags(cell) if self._exact or not is_blank(cell) else ()
                if any(len(item) > limits.NAME for item in items):
                    return False
                (self._tags if target == "tags" else self._owners).extend(items)
            case "flag" | "favourite" | "component":
                return self._tick(heading, target, cell)
            case "colour" | "icon":
                self._own[target] = colour_called(cell) if target == "colour" else self._icon(cell)
                return bool(self._own[target])
            case "system":
                return bool(system_called(cell))
            case _:
                return target == "ignore" or (
                    target in self._fields and self._value(heading, self._fields[target], cell)
                )
        return True

    def _tick(self, heading: str, target: str, cell: str) -> bool:
        if not is_tick(cell, heading) or (target == "component" and Role.COMPONENTS not in self._roles):
            return False
        if not ticked(cell, heading):
            return True
        if target == "flag":
            self._tags.append(heading[: limits.NAME].lower())
        elif target == "component":
            key = self._roles[Role.COMPONENTS].key
            self._implied[key] = f"{self._implied.get(key, '')}, {heading[0].upper()}".lstrip(", ")
        else:
            self._own[target] = cell
        return True

    def _icon(self, cell: str) -> str:
        return cell if self._exact or cell in game_icons() else ""

    def _prose(self, cell: str) -> str:
        return markdown_of(cell) if not self._exact and is_html(cell) else cell

    def _value(self, heading: str, field: Field, cell: str) -> bool:
        if field.role == Role.SCHOOL and not self._exact:
            line = read_type_line(cell)
            if Role.LEVEL in self._roles and (line.level is not None or line.tags):
                return self._type_line(cell)
        try:
            self._values |= values_in(cell, field, self._fields)
        except BadInput as error:
            if isinstance(field, Text):
                self.faults.append((heading, f"{error} It is kept as an extra field."))
            else:
                self._unread[field.key] = (heading, str(error))
            return False
        if field.role == Role.LEVEL and (line := read_type_line(cell)).school:
            return line.level is not None and self._type_line(cell)
        return True

    def _type_line(self, cell: str) -> bool:
        line, school, level = read_type_line(cell), self._roles.get(Role.SCHOOL), self._roles.get(Role.LEVEL)
        has_level = line.level is not None and level and fits(str(line.level), level, self._fields)
        # Any words would pass for a school that is free text, so those count only beside a level.
        is_school = school and (has_level or (level and self._column_of(level.key)) or not isinstance(school, Text))
        if level and has_level:
            self._implied[level.key] = line.level
        if school and is_school and line.school and fits(line.school, school, self._fields):
            self._implied |= values_in(line.school, school, self._fields)
        elif line.school or not (has_level or line.tags):
            self._text[0].append(in_italics(cell))
        self._tags += line.tags
        return True
