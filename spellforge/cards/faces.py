"""A spell as its card words it."""

from msgspec.structs import replace

from spellforge.core.face import CardFace, Look
from spellforge.core.form import fill_leniently
from spellforge.core.spell import Spell
from spellforge.systems.context import CharacterContext
from spellforge.systems.contract import AnySystem
from spellforge.systems.spells import described, spell_source


def face_of(spell: Spell, system: AnySystem, owner: CharacterContext | None = None) -> CardFace:
    if owner and owner.character.system != system.id:
        owner = None  # their sheet has none of the numbers that this system prices with
    form = fill_leniently(spell_source(system, owner), spell.values)
    face = system.face(form.values, owner)
    if spell.unpriced:
        # Default values would look like the spell's own, so show only those that it was given.
        given = tuple(
            (f.label, f.show(form.values[f.key])) for f in form.fields if f.key in spell.values.keys() & form.values
        )
        face = CardFace(badge="?", subtitle="Unpriced", stats=(*given, *spell.extras.items()), look=face.look)
    elif spell.printed:
        lines = {label: spell.extras[label] for label in spell.printed if label in spell.extras}
        face = replace(face, stats=(*(stat for stat in face.stats if stat[0] not in lines), *lines.items()))
    return replace(
        face,
        title=spell.name,
        text="\n\n".join(part for part in (described(spell, system, owner), face.text) if part),
        system=system.title,
        footnote=owner.character.name if owner else face.footnote,
        look=Look(spell.colour or face.look.colour, spell.icon or face.look.icon),
    )
