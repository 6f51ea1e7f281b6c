"""One group's house rules for the Dragon Age RPG."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from spellforge.core.face import CardFace
from spellforge.core.fields import Field
from spellforge.core.form import Values
from spellforge.core.wording import counted
from spellforge.ledger.pool import Recovery, Shape
from spellforge.systems.contract import Action, Casting, Event, Ready, Running, Section, System
from spellforge.systems.dragon_age import (
    ability_tests,
    addiction,
    advancing,
    baggage,
    casting,
    chips,
    directing,
    drunkenness,
    levels,
    lyrium,
    recovery,
    research,
    ritual,
    sections,
    sheet,
    sobering,
    spell,
    spell_book,
    tavern,
    weaving,
)
from spellforge.systems.dragon_age.casting import ARCANE_BOLT
from spellforge.systems.dragon_age.casting import cast as cast_spell
from spellforge.systems.dragon_age.casting import quote as quote_spell
from spellforge.systems.dragon_age.mage import MANA, mage_of
from spellforge.systems.dragon_age.rules import Rules
from spellforge.systems.quote import Quote
from spellforge.systems.scene import Scene, Turn

_DOING = {option.key: option.label for option in recovery.ACTIVITIES}


class DragonAge(System[Rules]):
    id = "dragon-age"
    title = "Dragon Age"
    credit = "One group’s house rules for Green Ronin’s Dragon Age RPG"
    mana = "mana"
    colour = "#e57a8a"
    resting = {"sleep": {"activity": "sleep"}, "rest": {"activity": "rest"}, "watch": {"activity": "rest"}}
    named_spells = (ARCANE_BOLT,)
    rules_type = Rules

    def sheet_fields(self, values: Values, scene: Scene | None) -> Iterable[Field]:
        return sheet.fields(self.rulebook)

    def sheet(self, scene: Scene) -> Values:
        return sheet.values_of(self.rulebook, scene)

    def edit(self, turn: Turn, changes: Values) -> None:
        sheet.edit(self.rulebook, turn, changes)

    def pools(self, scene: Scene) -> dict[str, Shape]:
        who = mage_of(scene)
        note = "" if who.activity == "active" else _DOING[who.activity]
        return {MANA: Shape("Mana", levels.most_mana(self.rulebook, who).total, Recovery(note=note))}

    def tagline(self, scene: Scene) -> str:
        book = self.rulebook
        return f"Mage · level {levels.level_of(book, mage_of(scene))} · {counted(chips.left(book, scene), 'chip')}"

    def outlook(self, scene: Scene) -> str:
        activity = mage_of(scene).activity
        if scene.character.pools[MANA].full:
            return ""
        if activity == "active":
            return "Recovers at rest"
        return f"{recovery.hourly_words(self.rulebook, scene)}, {_DOING[activity].lower()}"

    def stats(self, scene: Scene) -> Values:
        book, who = self.rulebook, mage_of(scene)
        return {
            "level": levels.level_of(book, who),
            "xp": who.xp,
            "mastery_limit": spell_book.mastery_limit(book, scene).total,
            "weave_limit": weaving.limit(book, scene).total,
            "woven": weaving.woven(scene),
            "ritual_power": ritual.power_of(scene),
            "chips": chips.left(book, scene),
            "referee_chips": chips.referee_left(book, scene),
            "drink_cards": drunkenness.cards(scene),
            "allowance": baggage.allowance(book, who).total,
            "dex_penalty": baggage.burden(book, who).dexterity,
            "speed": baggage.speed(book, who),
            "spells": {scene.spells[key].name: stage for key, stage in spell_book.stages(scene).items()},
        }

    def conditions(self, scene: Scene) -> list[str]:
        who = mage_of(scene)
        derived = {
            "withdrawal": addiction.in_withdrawal(scene),
            "encumbered": baggage.burden(self.rulebook, who).over_percent,
            "potions-do-not-fit": any(baggage.potion_warnings(self.rulebook, who)),
            "down": who.down,
        }
        return [*super().conditions(scene), *(key for key, holds in derived.items() if holds)]

    def running(self, scene: Scene) -> Iterator[Running]:
        yield from weaving.running(scene)
        yield from ritual.running(scene)
        yield from drunkenness.running(scene)

    def sections(self, scene: Scene) -> Iterable[Section]:
        return sections.sections(self.rulebook, scene)

    def spells_singled_out(self, scene: Scene) -> Collection[str]:
        return spell_book.stages(scene)

    def ready(self, scene: Scene) -> Ready | None:
        if not spell_book.stages(scene):
            return None
        limit = spell_book.mastery_limit(self.rulebook, scene).total
        heading = f"{spell_book.mastered_count(scene)} of {limit} mastered"
        return Ready(heading, tuple(one.id for one in spell_book.at_hand(scene)))

    def spell_fields(self, values: Values, scene: Scene | None) -> Iterable[Field]:
        return spell.fields()

    def cast_fields(self, values: Values, scene: Scene | None) -> Iterable[Field]:
        return casting.fields(self.rulebook, values, scene)

    def quote(self, casting: Casting, scene: Scene | None) -> Quote:
        return quote_spell(self.rulebook, casting, scene)

    def cast(self, turn: Turn, casting: Casting, quote: Quote) -> None:
        cast_spell(self.rulebook, turn, casting, quote)

    def face(self, values: Values, scene: Scene | None) -> CardFace:
        return spell.face(self.rulebook, values, mage_of(scene) if scene else None)

    def actions(self) -> Iterable[Action]:
        yield from weaving.actions(self.rulebook, partial(casting.prospects, self.rulebook))
        for module in (
            directing,
            ritual,
            research,
            spell_book,
            ability_tests,
            chips,
            lyrium,
            tavern,
            sobering,
            advancing,
        ):
            yield from module.actions(self.rulebook)

    def events(self, scene: Scene) -> Iterable[Event]:
        return (*recovery.events(self.rulebook, scene), *addiction.events(scene))

    def begin_session(self, turn: Turn) -> None:
        chips.deal(turn)
