"""Casting: what it would take of this caster here and now, and doing it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from spellforge.core.fields import Field, Number
from spellforge.core.form import Values
from spellforge.core.wording import counted, listed
from spellforge.systems.contract import THIS_CAST, Casting
from spellforge.systems.quote import Quote
from spellforge.systems.scene import Scene, Turn
from spellforge.systems.spell_points import (
    imbuing,
    paying,
    permanency,
    pricing,
    raising,
    shaping,
    spell,
    vampiric_touch,
)
from spellforge.systems.spell_points.areas import NORMAL, area_of
from spellforge.systems.spell_points.armour import spell_failure
from spellforge.systems.spell_points.caster import POINTS, caster_of, helpless
from spellforge.systems.spell_points.memory import not_in_memory
from spellforge.systems.spell_points.project import PERMANENCY
from spellforge.systems.spell_points.reach import out_of_reach
from spellforge.systems.spell_points.rules import HIGHEST_LEVEL, Book
from spellforge.systems.spell_points.timing import seconds_in

_USUAL_TOP_LEVEL = 20


class SpecialRule(Protocol):
    """The module of a spell that does something to the campaign."""

    def fields(self, book: Book, scene: Scene | None, values: Values) -> Iterator[Field]: ...

    def refine(self, book: Book, scene: Scene, values: Values, quote: Quote) -> Quote: ...

    def take_effect(self, book: Book, turn: Turn, values: Values) -> list[str]:
        """Returns what the journal should add."""


_SPECIAL: dict[str, SpecialRule] = {
    pricing.RAISE_DEAD: raising,
    pricing.RESURRECTION: raising,
    spell.VAMPIRIC_TOUCH: vampiric_touch,
    spell.IMBUE: imbuing,
    spell.SHAPE_MANA: shaping,
}


def fields(book: Book, scene: Scene | None, values: Values) -> Iterator[Field]:
    special = values["special"]
    if special == PERMANENCY:
        yield from permanency.fields(book, scene, values)
        return
    lowest = pricing.unboosted_level(book, spell.calling_for(values, scene), values["level"])
    top = max(caster_of(scene).level if scene else _USUAL_TOP_LEVEL, lowest)
    yield Number(
        "caster_level",
        "Cast at level",
        lowest,
        help="Boost the spell, as far as the caster’s own level.",
        group=THIS_CAST,
        quick=True,
        low=1,
        high=HIGHEST_LEVEL,
        span=(lowest, top),
        words=partial(_boost_words, book, values, lowest),
    )
    if rule := _SPECIAL.get(special):
        yield from (replace(field, group=THIS_CAST, quick=True) for field in rule.fields(book, scene, values))
    about = "What the GM adds, for a wish."
    yield Number("surcharge", "Surcharge", 0, help=about, group=THIS_CAST, quick=special == spell.WISH)
    if scene:
        yield from paying.fields(scene)


def _boost_words(book: Book, values: Values, lowest: int, level: int) -> str:
    boost = 0 if values["special"] == pricing.DISPEL_OWN else (level - lowest) * book.values.boost
    return f"Boost of {counted(boost, 'point')}" if boost > 0 else "No boost"


def quote(book: Book, casting: Casting, scene: Scene | None) -> Quote:
    values = casting.values
    if scene is None:
        if values["special"] == PERMANENCY:
            return permanency.list_price(book, values)
        return _plain(book, values, spell.calling_for(values, None), NORMAL)
    if values["special"] == PERMANENCY:
        planned = permanency.quote(book, scene, values)
        return replace(planned, reasons=(*planned.reasons, *not_in_memory(book, scene, casting.spell)))
    if imbuing.is_lent(scene, casting.spell):
        return imbuing.quote_lent(book, scene, {})
    who = caster_of(scene)
    plain = _plain(book, values, who.calling, area_of(book, scene))
    barred = [*out_of_reach(book, scene, values)] or [*not_in_memory(book, scene, casting.spell)]
    priced = replace(plain, reasons=(*helpless(book, scene), *barred))
    if rule := _SPECIAL.get(values["special"]):
        priced = rule.refine(book, scene, values, priced)
    paid = paying.payment(book, scene, values, priced.price, may_overcast=priced.allowed)
    failure = spell_failure(book, who).total
    armour = (f"Armour spoils it on a d100 of {failure} or less.",) if failure else ()
    return replace(
        priced,
        reasons=priced.reasons + paid.reasons,
        risks=paid.risks,
        notes=priced.notes + paid.notes + armour,
        odds={"success": 1 - Fraction(failure, 100)} if failure else {},
        draws=paid.draws,
        brief=f"at level {values['caster_level']}" if values["level"] else "cantrip",
    )


def _plain(book: Book, values: Values, calling: str, area: str) -> Quote:
    takes, lasts = (
        seconds_in(book, values.get(key, ""), values["caster_level"]) for key in ("casting_time", "duration")
    )
    return Quote(cost=pricing.cost(book, values, calling, area), pool=POINTS, takes=takes, lasts=lasts)


def cast(book: Book, turn: Turn, casting: Casting, quoted: Quote) -> None:
    values, who = casting.values, caster_of(turn)
    turn.record.outcome = "success"
    if values["special"] == PERMANENCY:
        permanency.begin(book, turn, values)
        return
    if imbuing.is_lent(turn, casting.spell):
        imbuing.cast_lent(book, turn, {})
        return
    level = pricing.level_adjective(values["level"])
    name = casting.name or {0: "a cantrip", 8: f"an {level} spell"}.get(values["level"], f"a {level} spell")
    boosted = values["caster_level"] > pricing.unboosted_level(book, who.calling, values["level"])
    what = f"{name} at level {values['caster_level']}" if boosted else name
    failure = spell_failure(book, who).total
    harm = paying.pay(turn, quoted.drawn)
    if failure and turn.dice.total(1, 100, "armour", f"Armour, which spoils it on {failure} or less") <= failure:
        turn.record.outcome = "failure"
        turn.say(listed([f"loses {what} to armour", *harm]), name)
        return
    rule = _SPECIAL.get(values["special"])
    turn.say(listed([f"casts {what}", *(rule.take_effect(book, turn, values) if rule else ()), *harm]), name)
