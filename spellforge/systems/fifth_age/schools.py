"""The eleven schools of sorcery and the nine spheres of mysticism."""

from collections.abc import Mapping

from msgspec import Struct

from spellforge.core.face import Look
from spellforge.core.fields import Option


class School(Struct, frozen=True):
    domain: str
    look: Look


SCHOOLS = {
    "aeromancy": School("Air and wind", Look("#2b6a86", "tornado")),
    "cryomancy": School("Cold and ice", Look("#33639c", "ice-bolt")),
    "divination": School("The past and the future", Look("#54408f", "crystal-ball")),
    "electromancy": School("Lightning", Look("#7d6410", "lightning-trio")),
    "enchantment": School("Magic in objects", Look("#86356f", "magic-swirl")),
    "geomancy": School("Earth and rock", Look("#6b4a25", "stone-bridge")),
    "hydromancy": School("Water", Look("#1c5478", "water-drop")),
    "pyromancy": School("Fire", Look("#96301f", "fire")),
    "spectromancy": School("Light", Look("#96601a", "sunbeams")),
    "summoning": School("Moving things from place to place", Look("#3d3f86", "magic-portal")),
    "transmutation": School("Changing matter", Look("#2c6b5c", "cauldron")),
}
SPHERES = {
    "alteration": School("Changing the body’s shape", Look("#5e5a26", "wolf-head")),
    "animism": School("Plants, animals and nature", Look("#38682c", "oak-leaf")),
    "channeling": School("Strengthening the body", Look("#8c451e", "muscle-up")),
    "healing": School("Wounds and sickness", Look("#23704a", "healing")),
    "meditation": School("Strengthening the mind", Look("#3f5f70", "meditation")),
    "mentalism": School("Telepathy, suggestion and charm", Look("#6f3486", "psychic-waves")),
    "necromancy": School("The undead that have bodies", Look("#34313c", "skull-crossed-bones")),
    "sensitivity": School("Reading auras", Look("#8e3450", "third-eye")),
    "spiritualism": School("Spirits and the bodiless dead", Look("#4b5568", "ghost")),
}
ALL = SCHOOLS | SPHERES
# A spell from a list may be of none of these. It has a price, but no caster has its school.
OF_SPELLS = ALL | {"other": School("Any other magic", Look())}
_OTHER_SPELLINGS = {"hydromancy": ("hydroancy",), "channeling": ("channelling",)}


def school_options(schools: Mapping[str, School]) -> tuple[Option, ...]:
    return tuple(
        Option(key, key.capitalize(), _OTHER_SPELLINGS.get(key, ()), school.look.icon)
        for key, school in schools.items()
    )
