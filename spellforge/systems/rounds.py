"""The length of a round, which is one for the whole campaign."""

from spellforge.ledger.world import World

LENGTH = "round_seconds"  # among the shared values, once the GM has set it
_BY_SYSTEM = {"fifth-age": 60, "one-power": 60, "spell-points": 60, "dragon-age": 15}
_OTHERWISE = 6


def round_seconds(world: World) -> int:
    """As the GM has set it, or else as the first character's system has it."""
    if seconds := world.shared.values.get(LENGTH):
        return int(seconds)
    first = next(world.ids(archived=True), None)
    return _BY_SYSTEM.get(world.records[first].system, _OTHERWISE) if first else 60
