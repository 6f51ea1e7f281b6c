"""Where two rules meet, or a rule meets the clock."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from spellforge.campaign.forecast.recovery_time import time_until
from spellforge.campaign.play.characters import sheet_of, sheet_source
from spellforge.campaign.play.commands import Act, EditCharacter
from spellforge.campaign.play.quoting import why_not_castable
from spellforge.campaign.play.resting import rest_commands
from spellforge.campaign.spellbook.spell_lists import starters
from spellforge.core.clock import DAY, HOUR
from spellforge.core.dice import Dice
from spellforge.core.errors import SpellforgeError
from spellforge.systems.fifth_age.schools import ALL
from tests.random_play import RandomPlayer, any_values

BUILT_IN = ["fifth-age", "fifth-age-d20", "one-power", "spell-points", "dragon-age"]
LASTING = {"air": 2, "invocation": 5, "range": 2, "area": 1, "duration": 3, "effect": 1}


def summaries(table):
    return [line.entry.summary for line in table.campaign.timeline.span("")]


def rest(table, hours, **postures):
    chosen = {table.state.context(name).id: posture for name, posture in postures.items()}
    table.campaign.execute(*rest_commands(table.state, chosen, hours * HOUR))


def health(table, name):
    return table.pool(name, "health").current, table.pool(name, "luck").current


@pytest.mark.parametrize("system_id", BUILT_IN)
@pytest.mark.parametrize("seed", range(3))
def test_a_sheet_change_shows_on_the_sheet_or_is_refused(system_id, seed):
    play, random = RandomPlayer(system_id, seed), Random(seed)
    for _ in range(40):
        play.wander(1)
        ctx = random.choice(play.state.contexts(foes=True))
        sheet = sheet_of(play.state, ctx).values
        key, value = random.choice(list(any_values(sheet_source(play.system, ctx), random, 1, sheet).items()))
        play.run(EditCharacter(ctx.id, sheet))  # what it says already is always taken
        try:
            play.run(EditCharacter(ctx.id, {key: value}))
        except SpellforgeError:
            continue
        if isinstance(value, dict):
            value = {kind: count for kind, count in value.items() if count or key not in ("belt", "holder")}
        shown = sheet_of(play.state, play.state.context(ctx.id)).values.get(key, value)
        assert shown == value or (value == "" and shown), key


def best_casters(system_id, spell):
    school = spell.values.get("school")
    if system_id.startswith("fifth-age"):
        own = "spheres" if system_id == "fifth-age" and list(ALL).index(school) >= 11 else "schools"
        return [{own: school} | ({"reason": 9, "spirit": 9} if system_id == "fifth-age" else {"level": 20})]
    if system_id == "one-power":
        talents = "travelling:1,compulsion:1,dreamwalking:1"
        sheet = {"level": 12, "intelligence": 19, "mana": 60, "talents": talents}
        return [sheet, sheet | {"class": "ashaman"}]
    if system_id == "spell-points":
        return [{"class": name, "level": 20} for name in ("wizard", "priest")]
    return [{"level": 20, "mana": 100, "arcane_bolt": True}]


@pytest.mark.parametrize("system_id", BUILT_IN)
def test_somebody_can_cast_every_starter_spell(table, system_id):
    for number, spell in enumerate(table.campaign.save_spells(starters(system_id))):
        sheets = {f"Caster {number}.{index}": sheet for index, sheet in enumerate(best_casters(system_id, spell))}
        for name, sheet in sheets.items():
            table.add(name, system_id, **sheet)
        assert "" in [why_not_castable(table.state, name, spell) for name in sheets], spell.name


def test_giving_a_spell_says_why_it_cannot_be_cast(table):
    table.add("Corvin", "spell-points", level=3)
    table.add("Brand", "spell-points", class_="fighter")
    fireball, web = table.spell("Fireball", "spell-points", level=3), table.spell("Web", "spell-points", level=2)
    table.do("Corvin", "set-pool", value=0)
    assert "from level 5, and Corvin is level 3" in why_not_castable(table.state, "Corvin", fireball)
    assert why_not_castable(table.state, "Corvin", web) == ""
    assert "Brand casts no spells" in why_not_castable(table.state, "Brand", web)


def test_a_lasting_weave_counts_until_it_ends_but_is_no_split_flow(table, refused):
    table.add("Maren", "one-power", level=1, intelligence=12, mana=9)
    table.cast("Maren", **LASTING)
    refused("2 held are over the Spell Limit of 3", table.cast, "Maren", air=2)
    table.cast("Maren", air=1)
    table.wait("15m")
    assert (table.stats("Maren")["held"], summaries(table)[-2]) == (0, "Maren: Air ends")
    table.cast("Maren", **LASTING)
    table.do("Maren", "release")
    table.rules({"one-power.tying_off": True})
    table.cast("Maren", **LASTING)
    assert table.stats("Maren")["held"] == 0


def test_sleep_releases_held_weaves_and_a_watch_does_not(table):
    table.add("Maren", "one-power", level=6, mana=20)
    table.cast("Maren", air=3, hold=True)
    rest(table, 1, Maren="watch")
    assert table.stats("Maren")["held"] == 3
    rest(table, 1, Maren="sleep")
    assert table.stats("Maren")["held"] == 0


def test_an_ashamans_saves(table):
    table.add("Joss", "one-power", class_="ashaman", level=0, wisdom=12)
    table.do("Joss", "discover", [50, 2, 5], fighter_level=5)
    table.add("Rand", "one-power", [5, 11, 15], class_="ashaman", level=3, mana=20, roll_saves=True)
    table.add("Lews", "one-power", class_="ashaman", level=3, mana=20, insanity=7)
    table.set("Lews", dead=False)
    assert [table.stats(name)["insanity"] for name in ("Joss", "Rand", "Lews")] == [1, 2, 6]


def test_talents_open_weaves_and_add_to_healing(table, refused):
    table.add("Maren", "one-power", level=6, mana=20, talents="healing:3")
    table.add("Leane", "one-power", level=6, mana=20)
    refused("talent of Travelling", table.cast, "Maren", spirit=1, talent="travelling")
    cure = LASTING | {"effect": 2, "effect_kind": "healing"}
    assert table.quote("Maren", **cure).facts["healing"] == table.quote("Leane", **cure).facts["healing"] + 3


def test_nobody_goes_back_to_fighting_and_the_downed_keep_no_watch(table, refused):
    for name in ("Corvin", "Hale"):
        table.add(name, "spell-points", activity="combat", luck=0)
    table.do("Hale", "damage", amount=12)
    rest(table, 8, Corvin="turns", Hale="turns")
    assert [table.stats(name)["activity"] for name in ("Corvin", "Hale")] == ["rest", "rest"]
    assert [line for line in summaries(table) if "is on watch" in line] == ["Corvin is on watch"]
    refused("keeps no watch", table.set, "Hale", activity="watch")


def test_the_texts_fighter_and_a_monster(table, refused):
    table.add("Brand", "spell-points", class_="fighter", level=3, constitution=17, luck=25)
    for action, amount in (("damage", 68), ("heal", 20), ("damage", 1), ("heal", 30), ("damage", 1)):
        table.do("Brand", action, amount=amount)
        assert table.preview("Brand", "aid").odds["success"] == Fraction(49, 100)
    refused("has no magic", table.do, "Brand", "potion")
    table.add("Ogre", "spell-points", [1, 2, 3, 4, 5, 6], class_="monster", size="large")
    assert {key: pool.maximum for key, pool in table.state.context("Ogre").character.pools.items()} == {
        "health": 21,
        "luck": 6,
    }


@pytest.mark.parametrize("waits", [["30d"], ["1d"] * 30, ["7h"] * 96 + ["2d"]])
def test_wounds_mend_alike_however_the_time_is_passed(table, waits):
    table.add("Brand", "spell-points", class_="fighter", constitution=17, luck=60)
    table.do("Brand", "damage", amount=70)
    assert time_until(table.state, table.state.context("Brand").id, "luck") == 22 * HOUR + 70 * DAY
    for length in waits:
        table.wait(length)
    assert health(table, "Brand") == (17, 29 - 10)  # the first of the 30 dawns ends the day of the wound


def test_a_year_of_mending_is_one_entry_even_beside_other_events(table):
    table.add("Corvin", "spell-points", level=9, luck=300)
    table.do("Corvin", "damage", amount=300)
    table.do("Corvin", "bond")
    table.wait("365d")
    assert [line for line in summaries(table) if "mends" in line] == ["Corvin mends 300 luck over 300 days"]


def test_the_unconscious_come_round_by_a_check_or_by_healing(table):
    table.add("Corvin", "spell-points", constitution=12, wisdom=12, luck=0)
    table.do("Corvin", "damage", amount=13)
    for roll, conditions in ((20, ["down", "unconscious"]), (1, ["down"]), (20, ["down", "unconscious"])):
        table.do("Corvin", "stay-conscious", [roll])
        assert table.conditions("Corvin") == conditions
    table.do("Corvin", "heal", amount=2)
    table.do("Corvin", "damage", amount=2)
    assert table.conditions("Corvin") == ["down"]


def test_a_new_rod_has_absorbed_what_it_holds(table, refused):
    table.add("Corvin", "spell-points", level=9, items="rod-of-absorption")
    table.cast("Corvin", level=3, pay="rod-of-absorption")
    refused("0 more", table.do, "Corvin", "absorb", amount=1)
    table.add("Hale", "spell-points", items="rod-of-absorption", rod_absorbed=10)
    assert table.pool("Hale", "rod-of-absorption").current == 10


def test_a_staff_of_the_magi_pays_for_long_work(table):
    table.add("Corvin", "spell-points", level=5, items="staff-of-the-magi")
    assert table.preview("Corvin", "recharge", charges=7, hours=7).risks == ()  # 22 + 50 + 7 points, for 70
    assert table.preview("Corvin", "recharge", charges=9, hours=9).risks
    table.do("Corvin", "recharge", charges=7, hours=7)
    table.wait("7h")
    assert "has put 7 charges" in summaries(table)[-2]
    assert sum(table.pool("Corvin", key).current for key in ("points", "staff-of-the-magi")) == 9


def test_a_bond_gives_way_only_if_it_is_abandoned(table, refused):
    table.add("Corvin", "spell-points", level=9)
    table.do("Corvin", "bond")
    refused("constant attention", table.set, "Corvin", activity="combat")
    refused("constant attention", table.do, "Corvin", "travel", activity="combat")
    table.run(EditCharacter("Corvin", {"activity": "combat"}, force=True))
    assert summaries(table)[-1].endswith("(GM’s override)")
    table.cast("Corvin", level=1, **table.quote("Corvin", level=1).reasons[0].remedy[1])
    assert table.state.context("Corvin").character.ongoing == {}


def test_who_recharges_and_what_imbue_lends(table, refused):
    table.add("Hale", "spell-points", class_="priest", level=9, items="staff-of-power")
    table.add("Odo", "spell-points", class_="priest", level=1)
    table.do("Hale", "set-pool", pool="staff-of-power", value=0)
    refused("wizard item", table.do, "Hale", "recharge")
    for name, level in (("Bless", 1), ("Prayer", 3)):
        table.spell(name, "spell-points", level=level)
    refused("2nd level at most", table.cast, "Hale", level=4, special="imbue", target="Odo", spell="Prayer")
    table.cast("Hale", level=4, special="imbue", target="Odo", spell="Bless")
    table.cast("Odo", "Bless")
    assert [table.pool(name, "points").current for name in ("Hale", "Odo")] == [68 - 10, 1]


def test_scrolls_dispelling_and_a_rangers_durations(table):
    table.add("Corvin", "spell-points", level=5)
    table.add("Lark", "spell-points", class_="ranger", level=12)
    table.spell("Dispel Magic", "spell-points", level=3, special="dispel")
    table.spell("Wish", "spell-points", level=9)
    table.do("Corvin", "memorize", spell="Dispel Magic")
    assert [table.quote("Corvin", "Dispel Magic", own_magic=own).price for own in (False, True)] == [7, 1]
    table.cast("Corvin", "Wish", scroll=True)
    assert table.pool("Corvin", "points").full
    assert table.quote("Lark", level=1, duration="1 round a level", caster_level=12).lasts == (12 - 7) * 60


def test_a_healing_spell_heals_those_that_it_names(table):
    table.add("Hale", "spell-points", class_="priest", level=9)
    table.add("Brand", "spell-points", class_="fighter", constitution=12, luck=10)
    table.do("Brand", "damage", amount=15)
    table.spell("Cure", "spell-points", level=4, heals="2d8 + 1")
    table.cast("Hale", "Cure", [3, 4], targets="Brand")
    assert health(table, "Brand") == (12, 3 * 2)


def test_the_texts_two_options(table):
    table.add("Corvin", "spell-points", level=3, mana_area="low")
    table.spell("Mana Gradient", "spell-points", level=1)
    table.rules({"spell-points.overcast_failure": 10, "spell-points.innate_gradient.wizard": True})
    assert table.quote("Corvin", "Mana Gradient").price == 0
    table.do("Corvin", "set-pool", value=2)
    assert table.quote("Corvin", level=2, overcast=True).odds == {"success": Fraction(7, 10)}
    assert table.cast("Corvin", dice=[30], level=2, overcast=True).outcome == "failure"


def test_levels_and_their_mana_are_gained_once(table, refused):
    table.add("Wren", "dragon-age", level=10, magic=3, mana=68)
    table.do("Wren", "experience", points=31000)
    refused("Lower the experience too", table.set, "Wren", level=9)
    table.set("Wren", level=8, xp=24500)
    table.do("Wren", "experience", points=34000 - 24500)
    assert (table.stats("Wren")["level"], table.pool("Wren", "mana").maximum) == (11, 68 + 3)
    table.add("Fenn", "dragon-age", [4, 5], level=2, magic=3)
    table.set("Fenn", magic=4)
    table.do("Fenn", "level-up", [6])
    assert table.pool("Fenn", "mana").maximum == 10 + (3 + 4) + (3 + 5) + (4 + 6)


def test_a_warrior_has_no_mana_and_drinks_like_anyone(table, refused):
    table.add("Oghren", "dragon-age", class_="warrior", activity="sleep")
    assert table.state.context("Oghren").character.pools == {}
    refused("casts no spells", table.cast, "Oghren")
    table.do("Oghren", "drink")
    table.do("Oghren", "level-up")
    table.wait("2h")
    assert summaries(table)[-2] == "Oghren is sober again"


def test_a_requirement_comes_first(table, refused):
    table.add("Wren", "dragon-age")
    table.spell("Spark", "dragon-age")
    table.spell("Storm", "dragon-age", requirement="spark and Magic 4")
    for action in ("learn", "research"):
        refused("Storm requires Spark", table.do, "Wren", action, spell="Storm")
    table.do("Wren", "learn", spell="Spark")
    table.do("Wren", "learn", spell="Storm")


def test_drink_lowers_spellpower_and_wears_off(table):
    table.add("Fenn", "dragon-age", magic=3, mana=20)
    table.do("Fenn", "drink")
    for _ in range(3):
        table.do("Fenn", "drink", (1, 1, 1))
    assert table.quote("Fenn").facts["spellpower"] == 10 + 3 - 1
    table.wait("119m")
    table.do("Fenn", "drink", (6, 6, 6))
    table.wait("119m")
    assert table.stats("Fenn")["drink_cards"] == 3
    table.wait("1m")
    assert table.stats("Fenn")["drink_cards"] == 2


def test_directed_mana_serves_one_school_and_lapses_with_the_ritual(table):
    table.add("Wren", "dragon-age", level=5, mana=40, talents="primal:novice")
    table.add("Irving", "dragon-age", level=15, mana=90)
    table.do("Wren", "ritual", school="primal", minutes=30)
    table.do("Irving", "direct-mana", points=5)

    def own_mana():
        return [table.quote("Wren", school=school, mana=5).drawn["mana"] for school in ("primal", "spirit")]

    table.wait("89m")
    assert own_mana() == [0, 5]
    table.wait("1m")
    assert (own_mana(), table.stats("Wren")["ritual_power"]) == ([5, 5], 0)


def test_a_chip_is_offered_to_enlarge_a_stunt(table):
    table.add("Wren", "dragon-age", mana=20)
    test = Act("Wren", "test", {"tn": 5})
    [(words, keys)] = table.campaign.try_out(test, dice=Dice((5, 5, 3))).decided[0].offers
    assert words.endswith("4 stunt points")
    assert table.run(replace(test, values=test.values | keys), (5, 5, 3)).facts["stunt_points"] == 4


def test_a_forecast_fills_a_pool_whose_roll_can_be_below_zero(table):
    table.add("Wren", "dragon-age", magic=-4, mana=3, activity="rest")
    table.do("Wren", "set-pool", value=0)
    assert time_until(table.state, table.state.context("Wren").id, "mana") == 6 * HOUR  # a 5 or a 6 gives 1 or 2


def test_a_mage_who_changes_class_and_back_has_lost_nothing(table):
    table.add("Wren", "dragon-age", level=10, mana=60, talents="primal:master")
    sheet = sheet_of(table.state, table.state.context("Wren")).values
    table.set("Wren", class_="warrior")
    table.set("Wren", class_="mage")
    assert sheet_of(table.state, table.state.context("Wren")).values == sheet


def test_an_imbued_healing_spell_heals(table):
    table.add("Pia", "spell-points", class_="priest", level=9)
    table.add("Brak", "spell-points", class_="fighter", constitution=12, luck=0)
    table.spell("Cure", "spell-points", level=1, heals="1d8")
    table.do("Brak", "damage", amount=8)
    table.cast("Pia", level=4, special="imbue", target="Brak", spell="Cure")
    table.do("Brak", "cast-imbued", [5], targets="Brak")
    assert health(table, "Brak") == (9, 0)


def test_the_downed_do_not_fight_and_a_rerolled_monster_is_unhurt(table, refused):
    table.add("Ogre", "spell-points", [2], class_="monster", size="tiny", luck=0)
    table.run(EditCharacter("Ogre", {"size": "small", "constitution": None}), [5, 6])
    assert health(table, "Ogre") == (11, 0)
    table.do("Ogre", "damage", amount=11)
    refused("cannot be fighting", table.set, "Ogre", activity="combat")
