from fractions import Fraction

import pytest

LENGTHS = {
    4: 0,
    5: 1,
    14: 1,
    15: 2,
    29: 2,
    30: 3,
    59: 3,
    60: 4,
    179: 4,
    180: 5,
    359: 5,
    360: 6,
    719: 6,
    720: 7,
    2000: 7,
}


@pytest.fixture
def circle(make):
    return make(talents="primal:journeyman,spirit:novice")


def test_each_source_of_power(circle):
    sources = {
        "minutes": LENGTHS,
        "location": {"common": 1, "uncommon": 3, "unique": 5},
        "timing": {"daily": 1, "weekly": 2, "monthly": 4, "yearly": 6, "daily,monthly": 4},
        "non_mages": {1: Fraction(1, 2), 4: 2},
        "mages": {3: 3},
        "trained": {3: 6},
        "profane": {1: 1, 2: 2, 5: 2},  # her Willpower is 2
        "sacrifice": {"yes": 5},
        "murder": {"yes": 10},
        "extra": {7: 7},
    }
    circle.rules({"dragon-age.daily_timing": False})  # a long ritual would run through noon
    for key, powers in sources.items():
        for value, power in powers.items():
            quote = circle.preview("Wren", "ritual", **{"minutes": 0, key: value})
            assert quote.facts["ritual_power"] == power, (key, value)


@pytest.mark.parametrize(
    ("school", "times"),
    [
        ("creation", ("dawn", "Sunday", "GM’s choice", "Wintersend")),
        ("primal", ("noon", "Windsday", "GM’s choice", "Summerday")),
        ("entropy", ("dusk", "Fireday", "GM’s choice", "Satinalis")),
        ("spirit", ("midnight", "Tearsday", "GM’s choice", "All Souls’ Day")),
        ("blood", ("GM’s choice", "Ashday", "GM’s choice", "GM’s choice")),
    ],
)
def test_the_form_shows_the_favoured_times(circle, school, times):
    action = next(action for action in circle.state.systems["dragon-age"].actions() if action.key == "ritual")
    timing = next(
        field for field in action.fields(circle.state.context("Wren"), {"school": school}) if field.key == "timing"
    )
    assert all(time in option.label for time, option in zip(times, timing.options[1:], strict=True))


def test_a_novice_works_alone_and_a_journeyman_leads(circle, refused):
    assert circle.preview("Wren", "ritual", school="spirit").allowed
    refused("needs Journeyman in Spirit.*dragon-age.rituals", circle.do, "Wren", "ritual", school="spirit", non_mages=1)
    refused("needs Novice in Entropy", circle.do, "Wren", "ritual", school="entropy")


def test_power_buys_at_the_listed_prices_and_the_rest_is_lost(circle, refused):
    refused("Perform a ritual first", circle.cast, "Wren", lower_tn=1)
    assert circle.do("Wren", "ritual", minutes=45, location="unique", non_mages=5).takes == 45 * 60
    assert circle.stats("Wren")["ritual_power"] == Fraction(21, 2)
    bought = {"lower_tn": 2, "raise_spellpower": 1, "lower_resistance": 1, "longer": 1}
    quote = circle.quote("Wren", tn=15, **bought)
    assert (quote.difficulty.total, quote.facts["spellpower"], quote.allowed) == (13, 15, True)
    assert "Ritual power: 10 of 10.5 · 0.5 will be lost." in quote.notes
    assert "resist at −1" in quote.notes[0]
    refused("takes 11 ritual power, and 10.5", circle.cast, "Wren", **bought, more_targets=1)
    refused("Primal spells only", circle.cast, "Wren", school="spirit", lower_tn=1)
    assert circle.cast("Wren", dice=(2, 3, 5), tn=15, lower_tn=1).outcome == "success"
    assert circle.stats("Wren")["ritual_power"] == 0
