import pytest

from spellforge.campaign.corrections.differences import Difference, differences, made_by
from spellforge.campaign.corrections.requests import Amend, Insert, Void
from spellforge.campaign.corrections.story import command_of
from spellforge.campaign.play.commands import Act, AddCharacter, Begin, Cast, EditCharacter, Note, SetRules, Wait
from spellforge.core.clock import HOUR, parse_time
from spellforge.core.dice import Dice
from spellforge.core.errors import BadInput, Refused
from spellforge.core.progress import Cancelled
from spellforge.core.spell import Spell
from spellforge.storage import positions

TWELVE = {"school": "geomancy", "invocation": 4, "range": 2, "area": 3, "duration": 2, "effect": 1}


@pytest.fixture
def ilsa(table):
    """49 points, and one more each hour. She is entry 1, at 08:00."""
    table.add("Ilsa", "fifth-age", reason=7, schools="geomancy")
    return table


def at(text):
    return parse_time(text, 0)


def correct(table, correction, dice=()):
    revision = table.campaign.revise(correction, Dice(dice))
    table.campaign.correct(revision)
    return revision


def points(table):
    return table.pool("Ilsa", "sorcery").current


def lines(table):
    return table.campaign.timeline.span(positions.FIRST)


def set_to(amount):
    return Act("Ilsa", "set-pool", {"value": amount})


def test_voiding_a_cast_gives_its_points_back_and_is_one_undo(ilsa):
    ilsa.cast("Ilsa", **TWELVE)
    ilsa.cast("Ilsa", **TWELVE)
    ilsa.wait("2h")
    correct(ilsa, Void("2"))
    assert points(ilsa) == 49 - 12 + 2
    assert ilsa.campaign.undo().startswith("Void: Ilsa casts")
    assert points(ilsa) == 49 - 24 + 2


def test_a_preview_stores_nothing_and_says_what_differs(ilsa):
    ilsa.cast("Ilsa", **TWELVE)
    ilsa.wait("3h")
    stored = ilsa.campaign.path.read_bytes()
    revision = ilsa.campaign.revise(Amend("3", Wait(HOUR)))
    assert differences(ilsa.state, revision.state) == [
        Difference("", "The clock", "Day 1 11:00", "Day 1 09:00"),
        Difference("Ilsa", "Sorcery", "40 of 49", "38 of 49"),
    ]
    assert ilsa.campaign.path.read_bytes() == stored


def test_a_later_cast_that_no_longer_adds_up_is_flagged_and_can_be_mended(ilsa):
    ilsa.wait("2h")
    ilsa.cast("Ilsa", **TWELVE)
    revision = correct(ilsa, Insert(at("09:00"), set_to(5)))
    assert [flag.warning for flag in revision.flags] == ["Needs 12, has 6."]
    assert (lines(ilsa)[-1].warning, points(ilsa)) == ("Needs 12, has 6.", 0)
    assert correct(ilsa, Amend(revision.entry, set_to(23))).mended == 1
    assert (lines(ilsa)[-1].warning, points(ilsa)) == ("", 12)


def test_an_insertion_cuts_a_wait_in_two(ilsa):
    ilsa.run(Wait(8 * HOUR, "The party sleeps"))
    revision = correct(ilsa, Insert(at("11:00"), Cast("Ilsa", values=TWELVE)))
    _, first, cast, end, second = lines(ilsa)
    assert (end.entry.summary, end.at) == ("Ilsa: Geomancy ends", at("11:02"))
    assert (first.entry.summary, second.entry.summary) == ("The party sleeps for 3 h", "The party sleeps for 5 h")
    assert (cast.id, cast.at, second.id, second.at) == (revision.entry, at("11:00"), "2", at("16:00"))
    assert points(ilsa) == 49 - 12 + 5


def test_a_wait_inserted_in_a_wait_moves_the_rest_later(ilsa):
    ilsa.wait("4h")
    revision = correct(ilsa, Insert(at("09:00"), Wait(2 * HOUR)))
    assert [line.at for line in lines(ilsa)] == [at("08:00"), at("09:00"), at("11:00"), at("14:00")]
    assert revision.entry == lines(ilsa)[2].id


def test_a_moved_cast_is_not_priced_against_itself(ilsa):
    ilsa.run(set_to(12))
    ilsa.cast("Ilsa", **TWELVE)
    ilsa.wait("4h")
    correct(ilsa, Amend("3", Cast("Ilsa", values=TWELVE), at("10:00")))
    assert [line.at for line in lines(ilsa) if line.entry.kind == "cast"] == [at("10:00")]
    assert points(ilsa) == 4


def test_later_rates_are_worked_out_again_under_the_rules_of_their_time(ilsa):
    ilsa.run(set_to(0))
    ilsa.rules({"fifth-age.recovery_per_hour": 5})
    ilsa.wait("2h")
    ilsa.rules({"fifth-age.recovery_per_hour": 3})
    ilsa.wait("1h")
    correct(ilsa, Amend("3", SetRules({"fifth-age.recovery_per_hour": 10})))
    assert points(ilsa) == 23
    correct(ilsa, Void("3"))
    assert points(ilsa) == 5


def test_amending_a_sheet_mends_the_maximum_that_followed(ilsa):
    ilsa.set("Ilsa", spirit=3)
    correct(ilsa, Amend("1", AddCharacter("Ilsa", "fifth-age", {"reason": 5, "schools": "geomancy"})))
    assert ilsa.pool("Ilsa", "sorcery").maximum == 25
    assert not any(line.warning for line in lines(ilsa))


def test_an_amendment_keeps_its_dice_unless_given_others(table):
    sheet = {"class": "aes-sedai", "level": 1, "wisdom": 15}
    table.run(AddCharacter("Maren", "one-power", sheet), dice=[3])
    correct(table, Amend("1", AddCharacter("Maren", "one-power", sheet | {"wisdom": 16})))
    assert table.pool("Maren", "mana").maximum == 7 + 3
    correct(table, Amend("1", AddCharacter("Maren", "one-power", sheet), new_dice=True), dice=[1])
    assert table.pool("Maren", "mana").maximum == 6 + 1


def test_an_amended_spell_is_still_ended_by_the_entry_that_ended_it(ilsa):
    ilsa.cast("Ilsa", **TWELVE | {"duration": 5})
    ilsa.do("Ilsa", "end-spell")
    old = command_of(ilsa.campaign.timeline, ilsa.campaign.timeline.line("2"))
    correct(ilsa, Amend("2", Cast("Ilsa", values=old.values | {"range": 1})))
    assert not ilsa.state.context("Ilsa").character.ongoing


@pytest.mark.parametrize("deleted", [True, False])
def test_a_cast_is_amended_with_its_spell_as_it_was(ilsa, deleted):
    spell = ilsa.spell("Bridge", "fifth-age", **TWELVE)
    ilsa.cast("Ilsa", "Bridge")
    if deleted:
        ilsa.campaign.delete_spells([spell.id])
    else:
        ilsa.campaign.save_spells([Spell(id=spell.id, name="Tower", system="fifth-age", values=TWELVE | {"area": 5})])
    revision = correct(ilsa, Amend("2", Cast("Ilsa", spell.id, {"resistance": 5})))
    assert (points(ilsa), lines(ilsa)[1].entry.summary) == (49 - 17, "Ilsa casts Bridge")
    assert (spell.id in revision.state.spells) != deleted


def test_a_correction_obeys_the_rules_of_its_time_unless_the_gm_overrides(ilsa):
    ilsa.run(set_to(2))
    ilsa.wait("2d")
    with pytest.raises(Refused, match="Needs 12, has 3"):
        correct(ilsa, Insert(at("09:00"), Cast("Ilsa", values=TWELVE)))
    entry = correct(ilsa, Insert(at("09:00"), Cast("Ilsa", values=TWELVE, force=True))).entry
    assert ilsa.campaign.timeline.detail(ilsa.campaign.timeline.line(entry)).overridden


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        (Insert(at("09:00"), Cast("Bram", values=TWELVE)), "Bram had not joined the party at Day 1 09:00"),
        (Amend("4", Note("Hello", "Bram"), at("08:30")), "Bram had not joined the party at Day 1 08:30"),
        (Insert(at("07:00"), Begin()), "Day 1 07:00 is outside the campaign"),
        (Insert(at("Day 9 07:00"), Begin()), "runs from Day 1 08:00 to Day 1 10:00"),
        (Amend("2", Wait(HOUR), at("09:00")), "A wait cannot be moved"),
        (Amend("3", AddCharacter("Bram", "one-power")), "cannot change system"),
        (Insert(at("09:00"), EditCharacter("Ilsa", name="bram")), "two characters called"),
        (Void("99"), "no entry 99"),
    ],
)
def test_a_bad_correction_is_refused_and_changes_nothing(ilsa, correction, message):
    ilsa.wait("2h")
    ilsa.add("Bram", "fifth-age", reason=5, schools="geomancy")
    ilsa.run(Note("Hello", "Bram"))
    stored = ilsa.campaign.path.read_bytes()
    with pytest.raises(BadInput, match=message):
        correct(ilsa, correction)
    assert ilsa.campaign.path.read_bytes() == stored


def test_a_stale_preview_cannot_be_applied(ilsa):
    ilsa.cast("Ilsa", **TWELVE)
    revision = ilsa.campaign.revise(Void("2"))
    ilsa.wait("1h")
    with pytest.raises(BadInput, match="changed since that preview"):
        ilsa.campaign.correct(revision)


def test_cancelling_half_way_changes_nothing(ilsa):
    def cancel(done, total):
        raise Cancelled

    ilsa.campaign.execute(*[Wait(HOUR)] * 60)
    before, revision = (ilsa.state.world, lines(ilsa)), ilsa.campaign.revise(Void("2"))
    with pytest.raises(Cancelled):
        ilsa.campaign.correct(revision, cancel)
    assert (ilsa.state.world, lines(ilsa)) == before


def test_replaying_stops_once_the_correction_has_worn_off(ilsa):
    ilsa.cast("Ilsa", **TWELVE)
    ilsa.campaign.execute(*[Wait(24 * HOUR), Cast("Ilsa", values=TWELVE)] * 400)
    reports = []
    revision = ilsa.campaign.revise(Void("2"), progress=lambda done, total: reports.append((done, total)))
    assert reports[0] == (0, 1201)
    assert reports[-1] < (600, 1201)
    assert revision.state.world == ilsa.state.world


def test_an_entry_tells_what_it_did(ilsa):
    ilsa.cast("Ilsa", **TWELVE | {"duration": 1})
    ilsa.rules({"one-power.discovery.2": 25})
    timeline = ilsa.campaign.timeline
    assert [made_by(ilsa.state, timeline, line) for line in lines(ilsa)] == [
        [Difference("Ilsa", "In the party", "no", "yes")],
        [Difference("Ilsa", "Sorcery", "49 of 49", "38 of 49")],
        [Difference("One Power", "Discovering the Power · Fighter level 2", "20", "25")],
    ]


def test_voiding_a_move_into_low_mana_mends_the_sleep_that_followed(table):
    table.add("Corvin", "spell-points", class_="wizard", level=9, intelligence=12)
    table.do("Corvin", "set-pool", value=0)
    table.set("Corvin", mana_area="low")
    table.set("Corvin", activity="sleep")
    table.wait("8h")
    assert table.pool("Corvin", "points").current == 8 * 2
    correct(table, Void("3"))
    assert table.pool("Corvin", "points").current == 8 * 4


def test_a_longer_rest_keeps_its_dice_and_rolls_only_for_the_new_hour(table):
    table.add("Wren", "dragon-age", level=1, magic=2, mana=30)
    table.do("Wren", "set-pool", value=0)
    table.set("Wren", activity="rest")
    table.wait("2h", dice=[1, 2])
    correct(table, Amend(table.entry, Wait(3 * HOUR)), dice=[6])
    assert table.pool("Wren", "mana").current == 1 + 2 + 6 + 3 * 2
    assert made_by(table.state, table.campaign.timeline, lines(table)[-1]) == [
        Difference("", "The clock", "Day 1 08:00", "Day 1 11:00"),
        Difference("Wren", "Mana", "0 of 30", "15 of 30"),
    ]
