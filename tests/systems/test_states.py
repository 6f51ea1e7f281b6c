"""Every state that a character can be in, against every action and against a long wait.

Each row lists what the state refuses. Every other action must be refused or allowed just as it is for a character
who is in none of these states.
"""

import pytest

from spellforge.campaign.play.actions import actions_of
from spellforge.campaign.play.commands import Act, Cast, EditCharacter
from spellforge.campaign.play.quoting import quote_of
from spellforge.core.errors import BadInput

FAIL = (1, 1, 1)


def spell_points(table):
    table.add("Bo", "spell-points", level=9)
    table.add("Ana", "spell-points", level=18, luck=0, items="staff-of-the-magi,rod-of-absorption", bond="item")
    for name, values in {"Web": {"level": 2, "duration": "1 turn"}, "Light": {"level": 1}}.items():
        table.spell(name, "spell-points", **values)
    table.do("Ana", "memorize", spell="Web")
    table.cast("Ana", "Web")
    table.do("Ana", "set-pool", pool="staff-of-the-magi", value=10)
    table.do("Ana", "save-place", name="Keep")
    return {
        "cast": {"level": 1},
        "absorb": {"amount": 1},
        "damage": {"amount": 1},
        "heal": {"amount": 1},
        "memorize": {"spell": "Light"},
        "forget": {"spell": "Web"},
        "give": {"item": "rod-of-absorption"},
        "permanency": {"spell_level": 1},
        "remove-place": {"place": "Keep"},
        "save-place": {"name": "Ford"},
    }


def dragon_age(table):
    table.add("Bo", "dragon-age", level=5, mana=30, talents="primal:novice")
    table.do("Bo", "ritual")
    table.add("Ana", "dragon-age", level=15, mana=60, talents="primal:novice", addicted=True)
    table.wait("2d")
    table.do("Bo", "ritual")
    table.spell("Spark", "dragon-age")
    table.do("Ana", "drink")
    table.do("Ana", "drink", FAIL)
    table.do("Ana", "special-card", force=True)
    return {
        "lyrium": {"restores": 5},
        "research": {"spell": "Spark"},
        "learn": {"spell": "Spark"},
        "experience": {"points": 1},
    }


def one_power(table):
    table.add("Ana", "one-power", level=4, mana=20)
    return {"cast": {"air": 1}}


def fifth_age(table):
    table.add("Ana", "fifth-age", reason=8, schools="geomancy")
    return {}


def knock_out(table):
    table.do("Ana", "damage", amount=13)
    table.do("Ana", "stay-conscious", [20])


def pass_out(table):
    table.do("Ana", "special-card", card="hit-your-limit", force=True)
    table.do("Ana", "purge", FAIL + FAIL)


STATES = {
    "down": lambda table: table.do("Ana", "damage", amount=13),
    "unconscious": knock_out,
    "berserk": lambda table: (table.do("Ana", "berserk"), table.do("Ana", "damage", amount=13)),
    "bonding": lambda table: table.do("Ana", "bond", force=True),
    "dead": lambda table: table.set("Ana", dead=True),
    "asleep": lambda table: table.set("Ana", activity="sleep"),
    "archived": lambda table: table.run(EditCharacter("Ana", archived=True)),
    "fallen": lambda table: table.set("Ana", down=True),
    "weaving": lambda table: table.do("Ana", "weave", points=2),
    "drunk": lambda table: table.do("Ana", "drink", FAIL),
    "passed out": pass_out,
    "holding": lambda table: table.cast("Ana", air=1, hold=True),
    "stilled": lambda table: table.set("Ana", stilled=True),
}
EVERYTHING = None
DOWN = "cast memorize use-staff absorb break-bond retributive-strike recharge permanency"
OUT = f"{DOWN} potion give berserk forget prepare dissolve-bond end-spell"
DEAD = f"{DOWN} potion heal berserk forget prepare dissolve-bond end-spell"
HELPLESS = "cast weave ritual direct-mana research lyrium drink purge relieve cold-turkey manage-drinking"

# The system, the state, what it refuses, and the conditions that are left after a year.
TABLE = [
    (spell_points, "down", DOWN, ["down"]),
    (spell_points, "unconscious", OUT, ["down", "unconscious"]),
    (spell_points, "dead", DEAD, ["dead"]),
    (spell_points, "berserk", "", ["berserk"]),
    (spell_points, "bonding", "cast use-staff berserk recharge permanency", []),
    (spell_points, "asleep", "", []),
    (spell_points, "archived", EVERYTHING, []),
    (dragon_age, "fallen", HELPLESS, ["addicted", "withdrawal", "down"]),
    (dragon_age, "passed out", HELPLESS, ["addicted", "withdrawal"]),
    (dragon_age, "weaving", "ritual direct-mana research lyrium drink purge relieve", ["addicted", "withdrawal"]),
    (dragon_age, "drunk", "manage-drinking", ["addicted", "withdrawal"]),
    (dragon_age, "asleep", "", ["addicted", "withdrawal"]),
    (dragon_age, "archived", EVERYTHING, ["addicted", "drain-the-dragon", "withdrawal"]),
    (one_power, "holding", "cast", []),
    (one_power, "stilled", "cast", ["stilled"]),
    (one_power, "dead", "cast level-up", ["dead"]),
    (one_power, "archived", EVERYTHING, []),
    (fifth_age, "archived", EVERYTHING, []),
]
ROWS = pytest.mark.parametrize(
    ("party", "state", "refuses", "after_a_year"), TABLE, ids=[f"{row[0].__name__}-{row[1]}" for row in TABLE]
)


def allowed(table, keys):
    keys = keys | {"set-pool": {"value": 1}}
    system = table.state.system_of(table.state.context("Ana"))
    commands = {action.key: Act("Ana", action.key, keys.get(action.key, {})) for action in actions_of(system)}
    commands["cast"] = Cast("Ana", values=keys.get("cast", {}))

    def is_allowed(command):
        try:
            return quote_of(table.state, command).allowed
        except BadInput:
            return False

    return {key for key, command in commands.items() if is_allowed(command)}


@ROWS
def test_what_each_state_refuses(table, party, state, refuses, after_a_year):
    keys = party(table)
    before = allowed(table, keys)
    STATES[state](table)
    assert before - allowed(table, keys) == (before if refuses is EVERYTHING else set(refuses.split()))


@ROWS
def test_what_a_year_leaves_of_each_state(table, party, state, refuses, after_a_year):
    party(table)
    STATES[state](table)
    table.wait("365d")
    assert table.conditions("Ana") == after_a_year
