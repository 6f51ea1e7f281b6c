"""Where a character stands, in words, for the window and the command line alike."""

from collections.abc import Iterable

from spellforge.campaign.forecast import pool_keys, time_until
from spellforge.campaign.state import State
from spellforge.core.clock import format_duration, format_time
from spellforge.core.spell import Spell
from spellforge.systems.contract import Running
from spellforge.systems.scene import Scene


def outlook(state: State, scene: Scene) -> str:
    """How the main pool is recovering, such as `Full in 1 d 1 h`."""
    if words := state.system_of(scene).outlook(scene):
        return words
    waits = [time_until(state, scene.id, key) for key in pool_keys(state, scene)[:1]]
    if not waits or waits[0] is None:
        return "Not recovering"
    return f"Full in {format_duration(waits[0], 2)}" if waits[0] else "Full"


def running_words(one: Running, now: int) -> str:
    if one.ends is None:
        return one.label
    if one.project:
        return f"{one.label}, until {format_time(one.ends, now)}"
    return f"{one.label} ends in {format_duration(one.ends - now, 2)}"


def at_hand(state: State, scene: Scene) -> tuple[str, list[Spell]]:
    """The spells that the Table offers, with a heading: favourites, then those that the rules make ready or their own.

    A character with none of these is offered the spells that are nobody's.
    """
    system = state.system_of(scene)
    if not system.casts(scene):
        return "Spells", []
    ready = system.ready(scene)

    def usable(spells: Iterable[Spell]) -> list[Spell]:
        return [one for one in spells if one.system == system.id and not one.unpriced]

    spells = usable([one for one in state.spells.values() if one.favourite or scene.id in one.owners])
    favourites = [one for one in spells if one.favourite and (scene.id in one.owners or not one.owners)]
    if ready and ready.spell_ids:
        others = [state.spells[key] for key in ready.spell_ids if key in state.spells]
    else:
        others = [one for one in spells if scene.id in one.owners]
    offered = list({one.id: one for one in (*favourites, *others)}.values())
    if ready:
        return ready.heading, offered
    return "Spells", offered or usable(one for one in state.spells.values() if not one.owners)
