"""What each column of a sheet holds, and which system it is for: a guess, which the user can correct."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from spellforge.core.errors import BadInput, quoted, suggestion
from spellforge.core.fields import Choice, Field, Number, Option, Text, by_role
from spellforge.core.roles import Role
from spellforge.exchange.headings import CLASSES, COMPONENTS, heading_key, names_of, names_of_field
from spellforge.exchange.sheet import EXTRA, PRICE, UNNAMED, Sheet
from spellforge.exchange.tables.cells import fits, is_needed, is_tick, system_called
from spellforge.exchange.text.type_line import names_a_level, read_type_line
from spellforge.systems.contract import AnySystem
from spellforge.systems.registry import Systems
from spellforge.systems.spells import all_spell_fields

# What a column can be, beside a field of the system.
TARGETS = {
    "name": "Name",
    "description": "Description",
    "section": "Headed paragraph",
    "type": "Level and school",
    "tags": "Tags",
    "flag": "Tag, if ticked",
    "component": "Component, if ticked",
    "system": "System",
    "owners": "Owners",
    "favourite": "Favourite",
    "colour": "Colour",
    "icon": "Icon",
    "unpriced": "Why unpriced",
    "extra": "Extra field",
    "ignore": "Leave out",
}
_SEVERAL = {"description", "section", "tags", "flag", "component", "extra", "ignore"}  # of which there may be many
_SAMPLE = 60  # rows
_TRIED = 8  # different cells of a column, against a field
_PROSE = 60  # characters in an average cell

# What the cells of a field look like, for a sheet with no headings that are known.
_CELL_PATTERNS = {
    Role.COMPONENTS: r"[vsm](?:[ ,/]*(?:[vsmf]|df))*(?: ?\(.*)?",
    Role.CASTING_TIME: r"(?:1 )?(?:bonus |standard |major |minor |re)?action\b.*",
    Role.RANGE: r"(?:self|touch|personal|\d+ ?(?:feet|ft|yards|yds|miles?|m))\b.*",
    Role.DURATION: r"(?:instant|concentration|up to|until|permanent|\d+ (?:round|minute|hour|day|turn)).*",
    Role.SCHOOL: r"(?:abjur|conjur|divin|enchant|evoc|invoc|illus|necrom|transmut|alter)[a-z/]+",
}


class ColumnMap(Struct, frozen=True):
    system: str  # of the rows that name none
    targets: dict[str, str]  # by heading: a key of TARGETS, or of a field
    fields: dict[str, Field]  # of every system in the sheet

    def choices(self) -> dict[str, str]:
        """Every target, with its name for people."""
        return {"name": TARGETS["name"]} | {key: field.label for key, field in self.fields.items()} | TARGETS

    def corrected(self, column: str, target: str) -> "ColumnMap":
        """`column` is a heading or its number. A column that had the target becomes an extra field."""
        headings = list(self.targets)
        found = [heading for heading in headings if heading == column]
        found = found or [
            heading for heading in headings if heading.casefold() in (column.casefold(), f"column {column}")
        ]
        found = found or [heading for at, heading in enumerate(headings, 1) if str(at) == column]
        if not found:
            raise BadInput(f"There is no column {quoted(column)}.{suggestion(column, headings)}")
        options = tuple(Option(key, key, (name,)) for key, name in self.choices().items())
        target = Choice("", f"The column {quoted(found[0])}", options=options).parse(target)
        freed = {other: "extra" for other, had in self.targets.items() if had == target and had not in _SEVERAL}
        return replace(self, targets=self.targets | freed | {found[0]: target})


def guess(sheet: Sheet, systems: Systems, system: str | None = None) -> ColumnMap:
    """With no `system`, the one whose fields the columns fit best."""
    step = len(sheet.rows) // _SAMPLE + 1
    samples = {
        heading: [row.cells[heading] for row in sheet.rows[::step] if heading in row.cells]
        for heading in sheet.headings
    }
    named = {
        heading: ids
        for heading in sheet.headings
        if heading_key(heading) == "system"
        and (ids := _systems_named(row.cells.get(heading, "") for row in sheet.rows))
    }
    present = [systems[key] for ids in named.values() for key in ids]
    system = system or sheet.system
    candidates = [systems.named(system)] if system else present[:1] or list(systems.values())
    guesses = [_Guess(sheet, samples, [system, *present], list(named)[:1]) for system in candidates]
    return max(guesses, key=_Guess.fitness).plan


def _systems_named(cells: Iterable[str]) -> list[str]:
    return [key for cell in dict.fromkeys(cells) if (key := system_called(cell))]


class _Guess:
    def __init__(self, sheet: Sheet, samples: dict[str, list[str]], systems: list[AnySystem], named: list[str]) -> None:
        self._sheet, self._samples = sheet, samples
        # Where rows name their systems, a key means something else from row to row, so cells prove nothing.
        self._trusted = sheet.exact or (len(set(systems)) > 1 and bool(named))
        self._suited: dict[tuple[str, str], bool] = {}
        self._fields = {field.key: field for system in systems for field in all_spell_fields(system)}
        self._roles = by_role(self._fields.values())
        self._targets = dict.fromkeys(named, "system") | {
            sample: "extra" for sample in samples if sample.startswith(EXTRA)
        }
        self._targets |= {sample: "ignore" for sample in samples if self._says_nothing(sample)}
        self._by_heading()
        # A lone column with no heading might be any text at all.
        if "name" not in self._targets.values() and len(samples) > 1:
            self._by_content()
        if "description" not in self._targets.values():
            self._take("description", sorted(filter(self._is_prose, samples), key=self._length, reverse=True))
        spare = "section" if sheet.all_shown else "extra"
        self.plan = ColumnMap(
            systems[0].id, {sample: self._targets.get(sample, spare) for sample in samples}, self._fields
        )

    def fitness(self) -> tuple[bool, int, int]:
        """A sort key: whether the system can price the rows, how many columns suit it, and then the simpler system."""
        fields = self._fields
        suited = {key for target, key in self._targets.items() if key in fields and self._suits(target, fields[key])}
        if any(key == "type" and self._mostly(target, names_a_level) for target, key in self._targets.items()):
            suited |= {field.key for role, field in self._roles.items() if role in (Role.LEVEL, Role.SCHOOL)}
        elif "type" in self._targets.values() and (school := self._roles.get(Role.SCHOOL)):
            suited |= {
                school.key for target, key in self._targets.items() if key == "type" and self._suits(target, school)
            }
        needed = {key for key, field in fields.items() if is_needed(field)}
        prices = needed <= suited and any(
            isinstance(fields[key], Number) and not fields[key].optional for key in suited
        )
        return (
            prices,
            len(suited),
            -len(fields) if prices else sum(isinstance(field, Text) for field in fields.values()),
        )

    def _says_nothing(self, heading: str) -> bool:
        """The price that an export adds, or a column that only numbers the rows."""
        if self._sheet.exact:
            return heading == PRICE
        if heading != self._sheet.headings[0] or not (UNNAMED.fullmatch(heading) or heading == "#"):
            return False
        cells = [row.cells.get(heading) for row in self._sheet.rows]
        return any(cells == [str(at) for at in range(start, start + len(cells))] for start in (0, 1))

    def _by_heading(self) -> None:
        # A field's own name comes before any other word for a field.
        for depth in (2, None):
            for key, field in self._fields.items():
                self._take(
                    key,
                    (heading for heading in self._called(names_of_field(field)[:depth]) if self._suits(heading, field)),
                )
        for target in ("name", "description", "type", "favourite", "colour", "icon"):
            self._take(target, self._called(names_of(target)))
        for target in ("owners", "unpriced") if self._sheet.exact else ():
            self._take(target, self._called(names_of(target)))
        self._by_ticks(CLASSES, "flag")
        if self._lacks(Role.COMPONENTS):
            self._by_ticks([*COMPONENTS, *(name[0] for name in COMPONENTS)], "component")
        for target in ("section", "tags", "flag"):
            self._targets |= {
                heading: target for heading in self._called(names_of(target)) if heading not in self._targets
            }
        for key, field in self._fields.items():
            if is_needed(field):
                self._take(key, self._called(names_of_field(field)))
        if self._lacks(Role.LEVEL):
            self._take("type", (sample for sample in self._samples if self._mostly(sample, names_a_level)))

    def _lacks(self, role: Role) -> bool:
        """Whether the system has such a field, and no column is for it yet."""
        return role in self._roles and self._roles[role].key not in self._targets.values()

    def _by_ticks(self, names: Iterable[str], target: str) -> None:
        for heading in self._called(tuple(names)):
            if heading not in self._targets and all(is_tick(cell, heading) for cell in self._samples[heading]):
                self._targets[heading] = target

    def _by_content(self) -> None:
        for role in filter(self._roles.__contains__, _CELL_PATTERNS):
            looks = re.compile(_CELL_PATTERNS[role], re.IGNORECASE | re.DOTALL)
            self._take(
                self._roles[role].key, (sample for sample in self._samples if self._mostly(sample, looks.fullmatch))
            )
        if level := self._roles.get(Role.LEVEL):
            free = (sample for sample in self._samples if sample not in self._targets)
            levels = [
                heading
                for heading in free
                if self._mostly(heading, lambda cell: read_type_line(cell).level is not None)
            ]
            self._take(level.key, (other for other in levels if len(levels) == 1 and self._suits(other, level)))
        self._take("name", filter(self._holds_names, self._samples))
        sentences = (
            sample for sample in self._samples if self._mostly(sample, lambda cell: cell.endswith(tuple(".!?。")))
        )
        if not any(map(self._is_prose, self._samples)):
            self._take("description", sorted(sentences, key=self._length, reverse=True))

    def _take(self, target: str, headings: Iterable[str]) -> None:
        """Give a target that no column has yet to the first of these that is free."""
        if target not in self._targets.values() and (free := next((h for h in headings if h not in self._targets), "")):
            self._targets[free] = target

    def _called(self, names: tuple[str, ...]) -> list[str]:
        """Those with cells come first."""
        found = [sample for sample in self._samples if heading_key(sample) in names]
        return sorted(found, key=lambda found: (not self._samples[found], names.index(heading_key(found))))

    def _suits(self, heading: str, field: Field) -> bool:
        if self._trusted or isinstance(field, Text) or not self._samples[heading]:
            return True
        if (heading, field.key) not in self._suited:
            commonest = Counter(self._samples[heading]).most_common(_TRIED)
            good = sum(count for cell, count in commonest if fits(cell, field, self._fields))
            least = 1 if is_needed(field) else sum(count for _, count in commonest) / 2
            self._suited[heading, field.key] = good >= least
        return self._suited[heading, field.key]

    def _mostly(self, heading: str, test: Callable[[str], object]) -> bool:
        return sum(map(bool, map(test, self._samples[heading]))) * 2 > len(self._samples[heading])

    def _length(self, heading: str) -> float:
        return sum(map(len, self._samples[heading])) / (len(self._samples[heading]) or 1)

    def _is_prose(self, heading: str) -> bool:
        return self._length(heading) > _PROSE

    def _holds_names(self, heading: str) -> bool:
        cells = self._samples[heading]
        varied = len(set(cells)) * 3 > len(cells) * 2 and len(cells) * 2 > max(map(len, self._samples.values()))
        return varied and not self._is_prose(heading) and self._mostly(heading, lambda cell: cell[0].isalpha())
