"""Release 1.0's rules, under which its entries are replayed so that a campaign keeps its past as it was played."""

from msgspec.structs import replace

from spellforge.campaign.state import State
from spellforge.systems.context import TIMED_FROM_THE_CAST
from spellforge.systems.registry import Systems

# The settings that turn off each ruling made since.
FORMER_RULES = {
    TIMED_FROM_THE_CAST: True,
    "one-power.tying_off": True,
    "one-power.first_save": False,
    "spell-points.join_the_party": False,
    "spell-points.natural_healing": 0,
    "spell-points.lowest_health": False,
    "spell-points.unconscious": False,
    "spell-points.rod_rulings": {"priced_by_area": False, "starts_absorbed": False},
    "spell-points.staff_for_long_work": False,
    "spell-points.imbue_limits": {"highest_level": 9, "own_magic_first": False},
    "spell-points.late_durations": False,
    "spell-points.constant_attention": False,
    "spell-points.own_tradition": False,
    "dragon-age.levels_never_fall": False,
    "dragon-age.fixed_gains": False,
    "dragon-age.requirements": False,
    "dragon-age.sobering": {"hours_each": 0, "sleep_hours": 0},
    "dragon-age.one_thing_at_a_time": False,
    "dragon-age.daily_timing": False,
    "dragon-age.ritual_limits": {"minutes": 0, "own_school": False},
}

_last: list[tuple[Systems, Systems]] = []  # making systems is slow, and a replay asks for the same again and again


def under_former_rules(state: State) -> State:
    house_rules = FORMER_RULES | state.world.house_rules
    if not _last or _last[0][0] is not state.systems:
        _last[:] = [(state.systems, state.systems.under(house_rules))]
    return State(replace(state.world, house_rules=house_rules), _last[0][1], state.spells)


def under_rules_of(other: State, state: State) -> State:
    return State(replace(state.world, house_rules=other.world.house_rules), other.systems, state.spells)
