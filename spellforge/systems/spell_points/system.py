"""Spell points, health and luck, from “An Alternate System for AD&D”."""

from collections.abc import Collection, Iterable

from spellforge.core.face import CardFace
from spellforge.core.fields import Field
from spellforge.core.form import Values
from spellforge.ledger.pool import Shape
from spellforge.systems.contract import Action, Casting, Event, Ready, Running, Section, System
from spellforge.systems.quote import Quote
from spellforge.systems.scene import Scene, Turn
from spellforge.systems.spell_points import (
    areas,
    bonding,
    breaking,
    casting,
    downed,
    health,
    imbuing,
    items,
    memorising,
    memory,
    monsters,
    permanency,
    places,
    potions,
    project_end,
    recharging,
    recovery,
    sections,
    shaping,
    sheet,
    spell,
    staffs,
)
from spellforge.systems.spell_points.armour import spell_failure
from spellforge.systems.spell_points.caster import (
    HEALTH,
    LUCK,
    MAGI,
    POINTS,
    POWER,
    ROD,
    caster_of,
    condition,
    most_points,
)
from spellforge.systems.spell_points.casting import cast as cast_spell
from spellforge.systems.spell_points.casting import quote as quote_spell
from spellforge.systems.spell_points.project import project_of
from spellforge.systems.spell_points.rules import Rules

# In the order of the Table's buttons and menu.
_ACTING = (
    *(potions, health, downed, monsters, memorising, places, shaping, staffs, items, breaking),
    *(bonding, recharging, permanency, project_end, imbuing),
)


class SpellPoints(System[Rules]):
    id = "spell-points"
    title = "Spell points"
    credit = "“An Alternate System for AD&D”, whose author is not named in it"
    mana = "points"
    colour = "#62c28e"
    pool_colours = {HEALTH: "#e07b69", LUCK: "#dbc25a", MAGI: "#8f9bea", POWER: "#58b7d8", ROD: "#b99362"}
    first_design = {"level": 3, "school": "Evocation", "casting_time": "3", "range": "60 yards", "duration": "Instant"}
    resting = {"sleep": {"activity": "sleep"}, "rest": {"activity": "rest"}, "watch": {"activity": "watch"}}
    rules_type = Rules

    def sheet_fields(self, values: Values, scene: Scene | None) -> Iterable[Field]:
        return sheet.fields(self.rulebook, values, scene)

    def sheet(self, scene: Scene) -> Values:
        return sheet.values_of(self.rulebook, scene)

    def create(self, turn: Turn, values: Values) -> None:
        sheet.create(self.rulebook, turn, values)
        self._note_table_end(turn)

    def edit(self, turn: Turn, changes: Values) -> None:
        sheet.edit(self.rulebook, turn, changes)
        if "level" in changes:
            self._note_table_end(turn)

    def _note_table_end(self, turn: Turn) -> None:
        if note := sections.table_note(self.rulebook, turn):
            turn.note(note)

    def pools(self, scene: Scene) -> dict[str, Shape]:
        book = self.rulebook
        rate = recovery.recovery(book, scene, project_of(scene))
        points = Shape("Spell points", most_points(book, caster_of(scene)), rate)
        return {POINTS: points, **health.pools(book, scene), **items.pools(book, scene)}

    def tagline(self, scene: Scene) -> str:
        who = caster_of(scene)
        return f"{who.calling.capitalize()} · level {who.level}"

    def outlook(self, scene: Scene) -> str:
        return recovery.outlook(scene)

    def stats(self, scene: Scene) -> Values:
        book, who = self.rulebook, caster_of(scene)
        return {
            "level": who.level,
            "activity": who.activity,
            "mana_area": areas.area_of(book, scene),
            "recovery": recovery.rate_now(book, scene).exact,
            "memory": memory.limit(book, who).total,
            "memorised": memory.levels_in(memory.in_memory(scene)),
            "spell_failure": spell_failure(book, who).total,
            "bond": who.bond,
            "thirds": who.thirds,
        }

    def conditions(self, scene: Scene) -> list[str]:
        return [state] if (state := condition(scene)) else []

    def running(self, scene: Scene) -> Iterable[Running]:
        return [*project_end.running(scene), *shaping.running(scene), *imbuing.running(scene), *super().running(scene)]

    def sections(self, scene: Scene) -> Iterable[Section]:
        return sections.sections(self.rulebook, scene)

    def spells_singled_out(self, scene: Scene) -> Collection[str]:
        return {*(caster_of(scene).memory or ()), imbuing.lent_spell(scene)}

    def ready(self, scene: Scene) -> Ready | None:
        if caster_of(scene).memory is None:
            return None
        keys = dict.fromkeys([*(one.id for one in memory.in_memory(scene)), imbuing.lent_spell(scene)])
        heading = f"In memory · {memory.fullness(self.rulebook, scene)}"
        return Ready(heading, tuple(key for key in keys if key in scene.spells))

    def spell_fields(self, values: Values, scene: Scene | None) -> Iterable[Field]:
        return spell.fields(self.rulebook)

    def cast_fields(self, values: Values, scene: Scene | None) -> Iterable[Field]:
        return casting.fields(self.rulebook, scene, values)

    def quote(self, casting: Casting, scene: Scene | None) -> Quote:
        return quote_spell(self.rulebook, casting, scene)

    def cast(self, turn: Turn, casting: Casting, quote: Quote) -> None:
        cast_spell(self.rulebook, turn, casting, quote)

    def face(self, values: Values, scene: Scene | None) -> CardFace:
        return spell.face(self.rulebook, values, scene)

    def actions(self) -> Iterable[Action]:
        for module in _ACTING:
            yield from module.actions(self.rulebook)

    def events(self, scene: Scene) -> Iterable[Event]:
        return project_end.events(self.rulebook, scene)
