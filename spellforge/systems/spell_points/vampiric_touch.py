"""Vampiric Touch, aimed at another character's spell points."""

from collections.abc import Iterator

from msgspec.structs import replace

from spellforge.core.dice import dice_name
from spellforge.core.fields import Choice, Field, Option
from spellforge.core.form import Values
from spellforge.core.wording import counted
from spellforge.systems.quote import Quote
from spellforge.systems.scene import Scene, Turn
from spellforge.systems.spell_points.caster import OUTSIDER, POINTS
from spellforge.systems.spell_points.rules import Book


def fields(book: Book, scene: Scene | None, values: Values) -> Iterator[Field]:
    if scene:
        names = (*scene.peer_options(), Option(OUTSIDER, "Another caster"))
        about = "Leave it empty to drain hit points, as the spell usually does."
        yield Choice("target", "Drain points from", optional=True, help=about, options=names)


def _dice(book: Book, values: Values) -> tuple[int, int]:
    rule = book.values.vampiric_touch
    return max(values["caster_level"] // rule.levels_a_die, 1), rule.sides


def _points_of(scene: Scene, target: str) -> int | None:
    """None for someone whose points only the GM knows."""
    return None if target == OUTSIDER else scene.of(target).character.pools[POINTS].whole


def refine(book: Book, scene: Scene, values: Values, quote: Quote) -> Quote:
    dice = dice_name(*_dice(book, values))
    if "target" not in values:
        return replace(quote, notes=(f"It drains {dice} hit points, or spell points from a chosen caster.",))
    if (has := _points_of(scene, values["target"])) is None:
        return replace(quote, notes=(f"It drains {dice} spell points.",))
    name = scene.of(values["target"]).character.name
    if not has:
        return replace(quote, risks=(f"{name} has no spell points, so the spell is certain to fail.",))
    return replace(quote, notes=(f"It drains {dice} of {name}’s {counted(has, 'point')}.",))


def take_effect(book: Book, turn: Turn, values: Values) -> list[str]:
    if "target" not in values:
        return []
    if (has := _points_of(turn, values["target"])) == 0:
        turn.record.outcome = "failure"
        return ["finds nothing to drain"]
    drained, whose = turn.dice.total(*_dice(book, values), "drain", "Points drained"), ""
    if has is not None:
        target, drained = turn.of(values["target"]), min(drained, has)
        target.adjust(POINTS, -drained)
        whose = f" from {target.character.name}"
    turn.adjust(POINTS, drained)
    turn.record.facts["drained"] = drained
    return [f"drains {counted(drained, 'point')}{whose}"]
