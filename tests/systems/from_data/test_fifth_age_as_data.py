"""5th Age's prices and recovery, rebuilt as data, give the built-in answers."""

from itertools import product

import pytest

from tests.own_systems import add_system

AS_DATA = """
[character]
reason = { min = 1, max = 10 }
spirit = { min = 1, max = 10 }

[spell]
school = { choices = ["pyromancy", "healing"] }
invocation = { min = 1, max = 5 }
range = { min = 1, max = 5 }
area = { min = 1, max = 5 }
duration = { min = 1, max = 5 }
effect = { min = 1, max = 5 }

[cast]
resistance = { min = 0, max = 15 }

[figures]
difficulty = { formula = "invocation + range + area + duration + effect" }

[pools.sorcery]
maximum = "caster.reason ** 2"
cost = "difficulty + resistance if school == 'pyromancy' else 0"
per_hour = 1

[pools.mysticism]
maximum = "caster.spirit ** 2"
cost = "difficulty + resistance if school == 'healing' else 0"
per_hour = 1

[casting]
difficulty = "difficulty"
"""
PARAMETERS = ("invocation", "range", "area", "duration", "effect")
BOTH = ("Built in", "From data")


@pytest.fixture(autouse=True)
def twins(table):
    add_system(table, AS_DATA)
    table.add(BOTH[0], "fifth-age", reason=4, spirit=7, schools="pyromancy", spheres="healing")
    table.add(BOTH[1], "own", reason=4, spirit=7)


def test_prices(table):
    for school, resistance, *steps in product(("pyromancy", "healing"), (0, 4), *[(1, 3, 5)] * 5):
        design = dict(zip(PARAMETERS, steps, strict=True), school=school, resistance=resistance)
        quotes = [table.quote(name, **design) for name in BOTH]
        built_in, from_data = ((q.price, q.difficulty.total, q.drawn, q.allowed) for q in quotes)
        assert from_data == built_in
        assert from_data[0] == sum(steps) + resistance


def test_recovery(table):
    for name, school in product(BOTH, ("pyromancy", "healing")):
        table.cast(name, school=school, **dict.fromkeys(PARAMETERS, 3))
    for wait, sorcery in (("1s", 1), ("90m", 2), ("7h", 9), ("3d", 16)):
        table.wait(wait)
        for pool in ("sorcery", "mysticism"):
            built_in, from_data = (table.pool(name, pool) for name in BOTH)
            assert (from_data.current, from_data.maximum) == (built_in.current, built_in.maximum)
        assert table.pool(BOTH[1], "sorcery").whole_points == sorcery
