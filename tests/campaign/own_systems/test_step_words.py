"""Corrections keep each named step, whichever version of its system they reach."""

import pytest

from spellforge.campaign.corrections.requests import Amend, AmendSheet, Insert, Reinstate, Void
from spellforge.campaign.files.checkup import check
from spellforge.campaign.play.commands import AddCharacter, Cast
from tests.own_systems import add_system

FIRST = """
[character]
rank = { steps = { Novice = 100, Adept = 200, Master = 400 } }
[spell]
reach = { steps = { Touch = 1, Near = 2, Far = 5 } }
[cast]
push = { steps = { Soft = 0, Hard = 10 } }
[pools.water]
maximum = "caster.rank"
cost = "reach + push"
"""
MOVED = (
    FIRST.replace("Touch = 1, Near = 2, Far = 5", "Far = 5, Touch = 1, Near = 2")
    .replace("Soft = 0,", "Soft = 0, Firm = 4,")
    .replace("Novice = 100,", "Child = 50, Novice = 100,")
)


@pytest.fixture(autouse=True)
def played(table):
    add_system(table, FIRST)
    table.add("Ann", "own", rank="Adept")
    table.spell("Wave", "own", reach="Far")


def correct(table, correction):
    table.campaign.correct(table.campaign.revise(correction))


def water(table, name="Ann"):
    pool = table.pool(name, "water")
    return pool.current, pool.maximum


def test_voiding_and_reinstating_a_version_that_moved_steps(table):
    add_system(table, MOVED)
    table.cast("Ann", "Wave", push="Hard")
    table.cast("Ann", reach="Near")
    table.add("Bo", "own", rank="Novice")
    for correction in (Void("3"), Amend("2", AddCharacter("Anne", "own", {"rank": "Adept"})), Reinstate("3")):
        correct(table, correction)
        assert water(table, table.state.contexts()[0].id) == (200 - 15 - 2, 200)
        assert water(table, "Bo") == (100, 100)
    assert not check(table.campaign.path).flagged


def test_voiding_a_version_that_renamed_a_step(table):
    add_system(table, FIRST.replace("Far = 5", "Distant = 7"))
    table.cast("Ann", "Wave")
    correct(table, Void("3"))
    assert water(table) == (195, 200)
    correct(table, Reinstate("3"))
    assert water(table) == (193, 200)


def test_a_cast_at_a_step_that_never_was_is_flagged_until_it_is_back(table):
    add_system(table, MOVED)
    table.cast("Ann", "Wave", push="Firm")
    revision = table.campaign.revise(Void("3"))
    assert "Push cannot be “Firm”" in revision.flags[0].warning
    table.campaign.correct(revision)
    assert water(table) == (200, 200)
    correct(table, Reinstate("3"))
    assert water(table) == (191, 200)


def test_voiding_a_version_that_added_a_slider(table):
    wider = FIRST.replace("[cast]", "width = { steps = { Thin = 0, Wide = 20 } }\n[cast]")
    add_system(table, wider.replace("reach + push", "reach + push + width"))
    table.spell("Flood", "own", width="Wide")
    table.cast("Ann", "Flood")
    table.cast("Ann", width="Thin")
    correct(table, Void("3"))
    assert water(table) == (198, 200)
    correct(table, Reinstate("3"))
    assert water(table) == (178, 200)


def test_a_saved_spell_is_cast_in_the_past_at_its_own_step(table):
    start = table.state.world.clock
    table.wait("1h")
    add_system(table, MOVED)
    correct(table, Insert(start, Cast("Ann", "Wave")))
    assert water(table) == (195, 200)
    correct(table, AmendSheet("Ann", name="Anne"))
    assert water(table, "Anne") == (195, 200)


def test_a_cast_is_moved_to_before_the_version(table):
    start = table.state.world.clock
    table.wait("1h")
    add_system(table, MOVED)
    table.cast("Ann", "Wave", push="Hard")
    old = table.campaign.past(Void(table.entry)).old
    correct(table, Amend(table.entry, old, start))
    assert water(table) == (185, 200)


def test_it_was_always_so_across_a_version(table):
    add_system(table, MOVED)
    correct(table, AmendSheet("Ann", {"rank": "Master"}))
    assert water(table) == (400, 400)
