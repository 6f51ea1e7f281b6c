"""What a player is told about a design, apart from the rules' own refusals."""

import re

from spellforge.campaign.state import State
from spellforge.core.fields import Number
from spellforge.core.form import Form
from spellforge.core.tokens import words_in_text
from spellforge.systems.context import CharacterContext
from spellforge.systems.contract import AnySystem

_AMOUNT = re.compile(r"\b\d{1,6}(?:d\d{1,3})? (?:damage|healing)\b")


def why_nobody_casts(state: State, system: AnySystem, selected: CharacterContext | None) -> str:
    """For a design that has no caster, with what to do about it."""
    users = [ctx for ctx in state.contexts() if ctx.character.system == system.id]
    if caster := next((ctx for ctx in users if system.casts(ctx)), None):
        advice = f"To cast it, pick a caster such as {caster.character.name}."
    else:
        advice = f"To cast it, add a {'caster' if users else 'character'} who uses {system.title}."
    if selected and not state.system_of(selected).casts(selected):
        return f"{selected.character.name} has no magic. {advice}"
    return advice


def contradiction(description: str, form: Form) -> str:
    """A remark on damage or healing that was typed by hand, and is not what the Effect slider says.

    A text that also uses the slider's token is taken to mean a second figure.
    """
    effect = next((field for field in form.fields if field.key == "effect"), None)
    if not isinstance(effect, Number) or "effect" not in form.values or "{effect}" in description:
        return ""
    words = words_in_text(effect, form.values["effect"])
    typed = _AMOUNT.findall(description.replace("*", "").casefold())
    if not typed or set(typed) & set(_AMOUNT.findall(words)):
        return ""
    return f"This says {typed[0]}, but Effect is {words or 'none'}. Use Insert to follow the slider."
