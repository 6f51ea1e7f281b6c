"""Pricing a cast or an action. Deciding one starts from the very same quote."""

from msgspec.structs import replace

from spellforge.campaign.actions import action_named
from spellforge.campaign.commands import Act, Cast
from spellforge.campaign.forecast import time_until
from spellforge.campaign.state import State
from spellforge.core.clock import format_time, whole_minutes
from spellforge.core.errors import BadInput, quoted
from spellforge.core.form import Form, fill
from spellforge.systems.contract import Action, Casting
from spellforge.systems.quote import Quote, Reason
from spellforge.systems.scene import Scene
from spellforge.systems.spells import read_casting


def quote_of(state: State, command: Cast | Act) -> Quote:
    scene, *_, quote = read_cast(state, command) if isinstance(command, Cast) else read_action(state, command)
    return with_help(state, scene, quote)


def read_cast(state: State, command: Cast) -> tuple[Scene, Casting, Quote]:
    scene = _in_play(state, command.character)
    system = state.system_of(scene)
    if not system.casts(scene):
        raise BadInput(f"{scene.character.name} casts no spells.")
    spell = state.spell(command.spell, scene) if command.spell else None
    if spell and spell.system != system.id:
        theirs = state.systems[spell.system].title
        raise BadInput(f"{quoted(spell.name)} is a {theirs} spell, and {scene.character.name} uses {system.title}.")
    casting = read_casting(system, scene, command.values, spell, command.name)
    return scene, casting, system.quote(casting, scene)


def read_action(state: State, command: Act) -> tuple[Scene, Action, Form, Quote]:
    scene = _in_play(state, command.character)
    action = action_named(state.system_of(scene), command.action)
    form = fill(lambda so_far: action.fields(scene, so_far), command.values)
    return scene, action, form, action.quote(scene, form.values)


def _in_play(state: State, character: str) -> Scene:
    scene = state.scene(character)
    if scene.character.archived:
        raise BadInput(f"{scene.character.name} is archived. Bring them back to the party first.")
    return scene


def with_help(state: State, scene: Scene, quote: Quote) -> Quote:
    """Adds to each shortfall when it will be made good."""

    def helped(reason: Reason) -> Reason:
        if reason.short_of is None:
            return reason
        pool, amount = reason.short_of
        if amount > (most := scene.character.pools[pool].maximum):
            return replace(reason, text=f"{reason.text} A full pool holds {most}.")
        if (seconds := time_until(state, scene.id, pool, amount)) is None:
            return replace(reason, text=f"{reason.text} The pool is not recovering that far.")
        when = format_time(whole_minutes(scene.now + seconds), scene.now)
        return replace(reason, text=f"{reason.text} Affordable at {when}.")

    return replace(quote, reasons=tuple(map(helped, quote.reasons))) if quote.reasons else quote
