import pytest

from spellforge.campaign.spellbook.spell_lists import starters
from spellforge.campaign.spellbook.spell_search import card_of
from spellforge.cards.blank import blank_for
from spellforge.cards.icons import common_icons, find_icons, game_icons, icons_for
from spellforge.cards.stat_words import stat_line


def face(table, system, owner="", **values):
    table.spell("Test", system, **values)
    return card_of(table.state, table.state.spell("Test"), table.state.context(owner) if owner else None).face


def test_a_weave_is_a_braid_with_a_thread_for_each_point_in_its_powers_colour(table):
    weave = face(table, "one-power", air=3, fire=2)
    air, fire = (dict(weave.icon_colours)[icon] for icon, _ in weave.chips)
    assert air != fire
    assert (weave.sigil.shape, sorted(weave.sigil.threads)) == ("braid", sorted([air] * 3 + [fire] * 2))


def test_five_parameters_are_a_pentagon_and_an_owner_has_the_number_to_beat_and_the_hint(table):
    table.add("Ilsa", "fifth-age", reason=7, schools="geomancy")
    bridge = face(table, "fifth-age", "Ilsa", school="geomancy", invocation=4, range=2, area=3, duration=2, effect=1)
    assert (bridge.sigil.shape, bridge.sigil.reaches) == ("polygon", (0.8, 0.4, 0.6, 0.4, 0.2))
    assert bridge.chips == (("", "Play 5 or more"),)
    assert (bridge.footnote, bridge.owner) == ("Take 10 minutes: costs 11", "Ilsa")


def test_a_level_is_a_star(table):
    sigil = face(table, "spell-points", level=5).sigil
    assert (sigil.shape, sigil.points) == ("star", 9)


@pytest.mark.parametrize(
    ("label", "value", "words"),
    [
        ("Invocation · 4", "1 minute", "Cast in 1 minute"),
        ("Duration · 5", "1 hour", "Lasts 1 hour"),
        ("Duration", "3", "Duration 3"),
        ("Effect · 4", "Impeding, 15 damage", "15 damage"),
        ("Effect · 3", "Hindering, ±3", "Modifier ±3"),
        ("Effect · 4", "Impeding, blind", "Blind"),
        ("Effect · 2", "Troublesome", "Effect: Troublesome"),
        ("Extra effect · 2", "Troublesome, −2 to hit", "Also −2 to hit"),
        ("Invocation · 5", "Standard action", "Standard action"),
        ("Range · 3", "Near missile, 5 squares", "Range 5 squares"),
        ("Duration · 1", "Instant, 1 round", "Instant or 1 round"),
        ("Area", "One creature", "One creature"),
        ("Area", "30 feet", "Area 30 feet"),
        ("Casting time", "5", "Casting time 5"),
        ("Range", "0", "Range 0"),
        ("Duration", "Special", "Duration: Special"),
        ("Save", "None", "Save: None"),
        ("Components", "None", "Components: None"),
        ("Mood", "Grim", "Mood: Grim"),
    ],
)
def test_a_stat_is_clear_without_its_label(label, value, words):
    assert stat_line(label, value).words == words


def test_every_icon_can_be_searched_for_and_a_name_suggests_one():
    assert len(game_icons()) > 4000
    assert set(common_icons()) <= set(game_icons())
    assert find_icons("Shield")[0] == "shield"
    assert {"brick-wall", "stone-wall"} <= set(find_icons("wall"))
    assert icons_for("The Stone Bridge")[0] == "stone-bridge"
    assert icons_for("Zzyzx of the") == []


@pytest.mark.parametrize("system", ["fifth-age", "fifth-age-d20", "one-power", "spell-points", "dragon-age"])
def test_each_starter_spell_has_an_icon_of_its_own(system):
    icons = [spell.icon for spell in starters(system)]
    assert len(set(icons)) == len(icons)
    assert set(icons) <= set(game_icons())


def test_a_school_has_the_same_look_in_any_system_that_names_it(table):
    table.spell("Old", "spell-points", school="Necromancy")
    assert (
        face(table, "fifth-edition", school="Necromancy").look
        == card_of(table.state, table.state.spell("Old")).face.look
    )


@pytest.mark.parametrize(
    ("system", "labels"),
    [
        ("dragon-age", {"Target number"}),
        ("fifth-age", {"Difficulty", "Effect"}),
        ("one-power", {"Powers", "Difficulty"}),
    ],
)
def test_a_blank_card_has_a_line_for_each_thing_that_a_cast_needs(table, system, labels):
    assert labels <= dict(blank_for(table.state.systems[system]).stats).keys()


def test_a_foe_has_a_deck_too(table):
    table.add("Hag", "one-power", role="foe")
    assert face(table, "one-power", "Hag", air=1).back.name == "Hag"
