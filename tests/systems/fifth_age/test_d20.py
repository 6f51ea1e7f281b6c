import pytest

from spellforge.core.errors import BadInput, Refused


@pytest.fixture
def bram(table):
    table.add("Bram", "fifth-age-d20", level=5, bonus=3, schools="pyromancy,healing")
    return table


@pytest.mark.parametrize(
    ("level", "bonus", "per_level", "gradual"),
    [(1, 0, 5, 5), (1, 3, 8, 8), (2, 3, 16, 13), (5, 3, 40, 34), (20, 5, 200, 314), (3, -5, 0, 0)],
)
def test_both_ways_to_count_spell_points(table, level, bonus, per_level, gradual):
    table.add("Bram", "fifth-age-d20", level=level, bonus=bonus, schools="pyromancy")
    assert table.pool("Bram", "points").maximum == per_level
    table.rules({"fifth-age-d20.pool": "gradual"})
    assert table.pool("Bram", "points").maximum == gradual


def test_extra_effects_count_and_resistance_only_costs(bram):
    quote = bram.quote("Bram", invocation=5, range=5, area=5, duration=6, effect=6, extra_effects="6,1", resistance=5)
    assert (quote.difficulty.total, quote.price, quote.needs) == (34, 39, None)


@pytest.mark.parametrize("extras", ["1,1,1", "7", "0"])
def test_there_are_two_extra_effects_at_most(bram, extras):
    with pytest.raises(BadInput, match="Extra effect"):
        bram.quote("Bram", extra_effects=extras)


def test_the_effect_cap_starts_off_and_is_the_level_plus_one(bram):
    assert bram.quote("Bram", effect=6, extra_effects="6,6").allowed
    bram.rules({"fifth-age-d20.effect_cap": "yes"})
    assert bram.quote("Bram", effect=4, extra_effects="2").allowed
    with pytest.raises(Refused, match="Effects total 7, and this level allows 6"):
        bram.cast("Bram", effect=4, extra_effects="2,1")


def test_times_are_worked_out_for_the_caster(bram):
    assert [bram.quote("Bram", duration=step).lasts for step in range(1, 7)] == [0, 30, 60, 300, 3600, 18000]
    assert [bram.quote("Bram", invocation=step).takes for step in range(1, 6)] == [1800, 600, 60, 6, 0]
    bram.rules({"fifth-age-d20.round_seconds": 60})
    assert bram.quote("Bram", duration=2).lasts == 300


@pytest.mark.parametrize("die", ["d6", "d8", "d10"])
def test_the_card_shows_the_damage_die_and_the_casters_duration(bram, die):
    bram.rules({"fifth-age-d20.damage_die": die})
    spell = bram.spell("Scorch", "fifth-age-d20", school="pyromancy", duration=4, effect=3, extra_effects="1")
    face = bram.state.systems["fifth-age-d20"].face(spell.values, bram.state.context("Bram"))
    stats = {stat.label: stat.words for stat in face.stats}
    assert stats["Effect"] == f"Hindering, 2{die} or −4 to hit"
    assert stats["Extra effect"] == "Irritating"
    assert (stats["Duration"], stats["Difficulty"]) == ("1 minute a level, 5 min", "11")


def test_schools_and_spheres_share_one_pool_that_regains_a_point_an_hour(bram):
    bram.cast("Bram", school="pyromancy")
    bram.cast("Bram", school="healing")
    bram.wait("4h")
    assert bram.pool("Bram", "points").current == 40 - 5 - 5 + 4
    assert not bram.quote("Bram", school="geomancy").allowed


@pytest.mark.parametrize("schools", ["", "pyromancy,healing,geomancy,animism"])
def test_a_mage_has_one_to_three_schools(bram, schools):
    with pytest.raises(BadInput, match=r"(?i)school"):
        bram.set("Bram", schools=schools)


def test_the_two_systems_never_mix(bram):
    bram.spell("Fan", "fifth-age", school="pyromancy")
    with pytest.raises(BadInput, match="is a 5th Age spell, and Bram uses 5th Age d20"):
        bram.cast("Bram", "Fan")
