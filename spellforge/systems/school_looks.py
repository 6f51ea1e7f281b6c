"""The colour and icon of the schools that most fantasy games share."""

from spellforge.core.face import Look

# By the start of a word in the school, which is free text.
_LOOKS = {
    "abjur": Look("#2b5f8a", "sparkles"),
    "alter": Look("#2c6b5c", "cauldron"),
    "transmut": Look("#2c6b5c", "cauldron"),
    "conjur": Look("#3d3f86", "magic-portal"),
    "summon": Look("#3d3f86", "magic-portal"),
    "divin": Look("#54408f", "crystal-ball"),
    "enchant": Look("#86356f", "magic-swirl"),
    "charm": Look("#86356f", "magic-swirl"),
    "evoc": Look("#8f2d22", "fire"),
    "invoc": Look("#8f2d22", "fire"),
    "illus": Look("#6f3486", "psychic-waves"),
    "heal": Look("#23704a", "healing"),
    "necro": Look("#34313c", "skull-crossed-bones"),
}


def school_look(school: str) -> Look | None:
    return next((look for start, look in _LOOKS.items() if start in school.casefold()), None)
