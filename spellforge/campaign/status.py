"""Where a character stands, in words, for the window and the command line alike."""

from collections.abc import Iterable

from spellforge.campaign.forecast.recovery_time import pool_keys, time_until
from spellforge.campaign.state import State
from spellforge.core.clock import format_duration, format_time
from spellforge.core.spell import Spell
from spellforge.systems.context import CharacterContext
from spellforge.systems.contract import Running


def outlook(state: State, ctx: CharacterContext) -> str:
    """How the main pool is recovering, such as `Full in 1 d 1 h`."""
    if words := state.system_of(ctx).outlook(ctx):
        return words
    waits = [time_until(state, ctx.id, key) for key in pool_keys(state, ctx)[:1]]
    if not waits:
        return ""
    if waits[0] is None:
        return "Not recovering"
    return f"Full in {format_duration(waits[0], 2)}" if waits[0] else "Full"


def running_words(effect: Running, now: int) -> str:
    if effect.ends is None:
        return effect.label
    if effect.project:
        return f"{effect.label}, until {format_time(effect.ends, now)}"
    return f"{effect.label} ends in {format_duration(effect.ends - now, 2)}"


def table_spells(state: State, ctx: CharacterContext) -> tuple[str, list[Spell]]:
    """The spells that the Table offers, with a heading: favourites, then the character's ready or own spells.

    If a character has no spells yet, the Table shows the unassigned ones.
    """
    system = state.system_of(ctx)
    if not system.casts(ctx):
        return "Actions", []
    ready = system.ready(ctx)

    def usable(spells: Iterable[Spell]) -> list[Spell]:
        return [spell for spell in spells if spell.system == system.id and not spell.unpriced]

    spells = usable([spell for spell in state.spells.values() if spell.favourite or ctx.id in spell.owners])
    favourites = [spell for spell in spells if spell.favourite and (ctx.id in spell.owners or not spell.owners)]
    if ready and ready.spell_ids:
        others = [state.spells[key] for key in ready.spell_ids if key in state.spells]
    else:
        others = [spell for spell in spells if ctx.id in spell.owners]
    offered = list({spell.id: spell for spell in (*favourites, *others)}.values())
    if ready:
        return ready.heading, offered
    return "Spells", offered or usable(spell for spell in state.spells.values() if not spell.owners)
