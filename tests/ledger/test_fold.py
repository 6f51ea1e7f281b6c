from fractions import Fraction

from spellforge.core.clock import DAY, HOUR
from spellforge.ledger.effects import AddValue, Adjust, Join, SetPool, SetPoolSpec, SetValue, Spend, Start, Stop
from spellforge.ledger.entry import Entry, paid_or_gained
from spellforge.ledger.fold import apply
from spellforge.ledger.pool import PoolSpec, Recovery
from spellforge.ledger.world import SHARED, World


def shaped(maximum, rate=1):
    return SetPoolSpec("a", "mana", PoolSpec("Mana", maximum, Recovery(Fraction(rate))))


def fold(*steps, warnings=None):
    """A character with a full pool of 20, after these effects and waits."""
    world = World()
    for step in (Join("a", "Ana", "any"), shaped(20), *steps):
        entry = Entry("wait", "", elapsed=step) if isinstance(step, int) else Entry("action", "", effects=(step,))
        world = apply(world, entry, warnings)
    return world


def mana(*steps, warnings=None):
    return fold(*steps, warnings=warnings).character("a").pools["mana"].current


def spend(amount):
    return Spend("a", "mana", Fraction(amount))


def test_a_new_pool_is_full_a_higher_maximum_leaves_it_and_a_lower_one_clamps_it():
    assert [mana(), mana(shaped(30)), mana(shaped(15)), mana(shaped(15), shaped(30))] == [20, 20, 15, 15]


def test_a_new_rate_counts_from_its_own_moment():
    assert mana(spend(20), 2 * HOUR, shaped(20, rate=4), HOUR // 2) == 2 + 2


def test_gains_and_losses_stop_at_the_bounds():
    assert [mana(spend(5), Adjust("a", "mana", Fraction(amount))) for amount in (9, -99)] == [20, 0]


def test_setting_a_pool_survives_a_maximum_that_rises_with_it():
    assert mana(SetPool("a", "mana", Fraction(25)), shaped(30)) == 25


def test_the_fold_warns_and_never_refuses():
    warnings = []
    strays = (Spend("a", "luck", Fraction(1)), SetValue("nobody", "level", 1))
    assert mana(spend(14), spend(9), *strays, warnings=warnings) == 0
    assert warnings == [
        "needed 9, had 6",
        "there is no pool “luck” at this time",
        "its character does not exist at this time",
    ]


def test_values_are_set_counted_and_removed():
    world = fold(
        SetValue("a", "level", 3),
        AddValue("a", "level", 2),
        AddValue("a", "talents", 1, "healing"),
        SetValue("a", "talents", 4, "travelling"),
        SetValue("a", "talents", None, "healing"),
        SetValue(SHARED, "weather", "rain"),
    )
    assert world.character("a").values == {"level": 5, "talents": {"travelling": 4}}
    assert (world.shared.values, list(world.ids())) == ({"weather": "rain"}, ["a"])


def test_what_runs_ends_on_time():
    begun = (
        Start("a", "light", "spell", "Light", lasts=HOUR),
        Start("a", "strain", "timer", "", lasts=2 * DAY, ends_at=6 * HOUR),
        Start("a", "held", "spell", "Wall"),
    )
    running = [list(fold(*begun, wait).character("a").ongoing) for wait in (HOUR - 1, HOUR, 22 * HOUR)]
    assert running == [["light", "strain", "held"], ["strain", "held"], ["held"]]
    assert "held" not in fold(*begun, Stop("a", "held")).character("a").ongoing


def test_a_house_rule_of_none_restores_the_default():
    world = apply(World(), Entry("rules", "", house_rules={"a.b": 1, "a.c": 2}))
    assert apply(world, Entry("rules", "", house_rules={"a.b": None})).house_rules == {"a.c": 2}


def test_the_journals_figure_is_the_net_change_to_the_first_pool_and_those_that_move_with_it():
    effects = (spend(9), Adjust("a", "mana", Fraction(2)), Spend("a", "luck", Fraction(1)), Spend("b", "mana", 5))
    assert paid_or_gained(Entry("cast", "", "a", effects=effects)) == -7 - 1
    assert paid_or_gained(Entry("cast", "", "a", effects=(spend(9), Adjust("a", "luck", Fraction(4))))) == -9
    assert paid_or_gained(Entry("note", "", "a")) is None
