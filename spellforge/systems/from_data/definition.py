"""A system as its file describes it. docs/own-systems-reference.md explains each key."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from spellforge.core.wording import titled

FORMAT, VERSION = "spellforge-system", 1
DEFAULT_COLOUR = "#5fa8d3"
RESERVED = (
    *("name", "system", "description", "tags", "owners", "favourite"),
    *("colour", "icon", "picture", "role", "activity"),
)
ACTIVITIES = ("active", "rest", "sleep")
FIELD_TABLES = ("character", "spell", "cast")

Written = str | bool | int | float  # a formula, which may be a bare number
Kind = Literal["number", "steps", "choices", "switch", "text"]


class Part(Struct, frozen=True, kw_only=True):
    label: str = ""
    about: str = ""

    def title(self, key: str) -> str:
        return self.label.strip() or titled(key).strip()


class FieldPart(Part, frozen=True, kw_only=True):
    min: int | None = None
    max: int | None = None
    steps: dict[str, int | float] | None = None
    choices: list[str] | None = None
    kind: Literal["switch", "text"] | None = None
    default: Written | None = None
    optional: bool = False

    @property
    def kinds(self) -> list[Kind]:
        """A sound field has just one."""
        found: dict[Kind, bool] = {
            "number": self.min is not None or self.max is not None,
            "steps": self.steps is not None,
            "choices": self.choices is not None,
            "switch": self.kind == "switch",
            "text": self.kind == "text",
        }
        return [kind for kind, has in found.items() if has]

    @property
    def default_formula(self) -> str | None:
        """A cast field's default is a formula, unless it is one of the field's own words."""
        words = self.steps or self.choices or ()
        is_formula = isinstance(self.default, str) and self.kind != "text" and self.default not in words
        return str(self.default) if is_formula else None


class FigurePart(Part, frozen=True, kw_only=True):
    formula: Written
    hidden: bool = False


class PoolPart(Part, frozen=True, kw_only=True):
    maximum: Written
    cost: Written | None = None
    per_hour: Written | None = None
    at_dawn: Written | None = None
    after_rest: dict[str, Written] = {}


class CastingPart(Struct, frozen=True, kw_only=True):
    difficulty: Written | None = None
    roll: Written | None = None
    lasts: Written | None = None
    takes: Written | None = None
    exclusive: Written | None = None


class CardPart(Struct, frozen=True, kw_only=True):
    badge: str = ""  # the spell field to show in place of the cost


class LimitPart(Struct, frozen=True, kw_only=True):
    refuse_if: Written
    reason: str


class ActionPart(Part, frozen=True, kw_only=True):
    gain: dict[str, Written]


class Definition(Struct, frozen=True, kw_only=True):
    format: str
    version: int
    id: str
    title: str
    credit: str = ""
    colour: str = DEFAULT_COLOUR
    about: str = ""
    unit: str = ""  # its word for what a spell costs; by default the first pool's label
    character: dict[str, FieldPart] = {}
    spell: dict[str, FieldPart] = {}
    cast: dict[str, FieldPart] = {}
    tables: dict[str, Any] = {}
    figures: dict[str, FigurePart] = {}
    pools: dict[str, PoolPart] = {}
    casting: CastingPart = CastingPart()
    card: CardPart = CardPart()
    limits: list[LimitPart] = []
    actions: dict[str, ActionPart] = {}

    def fields(self) -> Iterator[tuple[str, str, FieldPart]]:
        """Each with its table and its key."""
        return ((table, key, part) for table in FIELD_TABLES for key, part in getattr(self, table).items())

    def formulas(self) -> dict[str, str]:
        """Every formula by its place. Figures come first, in their order."""
        found: dict[str, Written | None] = {f"figures.{key}.formula": f.formula for key, f in self.figures.items()}
        found |= {f"cast.{key}.default": part.default_formula for key, part in self.cast.items()}
        for key, pool in self.pools.items():
            found |= {f"pools.{key}.{name}": getattr(pool, name) for name in ("maximum", "cost", "per_hour", "at_dawn")}
            found |= {f"pools.{key}.after_rest.{length}": gain for length, gain in pool.after_rest.items()}
        found |= {f"casting.{name}": getattr(self.casting, name) for name in CastingPart.__struct_fields__}
        found |= {f"limits.{number}.refuse_if": limit.refuse_if for number, limit in enumerate(self.limits, 1)}
        for key, action in self.actions.items():
            found |= {f"actions.{key}.gain.{pool}": gain for pool, gain in action.gain.items()}
        return {place: str(written) for place, written in found.items() if written is not None}
