"""The spell on the anvil, which outlasts a restart without being saved."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from spellforge.core.spell import Spell, clashes, merged
from spellforge.systems.contract import AnySystem


class Design(Struct, omit_defaults=True):
    name: str = ""
    description: str = ""
    values: dict[str, Any] = {}  # only what was touched, so that the rest follow the caster
    spell: str = ""  # the id of the saved spell that it came from
    look: tuple[str, str] = ("", "")  # its card's colour and icon, until it is saved
    original: Spell | None = None  # the saved spell as it was when the design last took it in


def design_of(spell: Spell) -> Design:
    return Design(spell.name, spell.description, dict(spell.values), spell.id, original=spell)


def follow_saved(design: Design, edited: Spell, saved: Spell) -> bool:
    """Takes in what has changed in the saved spell, where `edited` is the design as it would be saved.

    False if that would undo the player's own change. The design then stays as it is, and saving must ask.
    """
    original = design.original
    if original is None:  # the first release kept none
        design.original = saved if edited == saved else None
        return edited == saved
    mine = replace(original, name=edited.name, description=edited.description, values=edited.values)
    if original == saved or clashes(original, mine, saved):
        return original == saved
    both = merged(original, mine, saved)
    own = {key: value for key, value in design.values.items() if key not in original.values | mine.values}
    design.name, design.description, design.values, design.original = (
        both.name,
        both.description,
        own | both.values,
        saved,
    )
    return True


def blank_design(system: AnySystem) -> Design:
    return Design(values=dict(system.first_design))


class Anvil(Struct):
    """One design for each system, so that looking at another character loses nothing."""

    system: str = ""
    designs: dict[str, Design] = {}
