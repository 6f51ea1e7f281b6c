import re
from contextlib import closing

import pytest

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.house_rules.rule_changes import with_changes
from spellforge.campaign.house_rules.rule_files import LARGEST, read_rules, write_rules
from spellforge.campaign.house_rules.rule_tables import cells_of, table_of
from spellforge.core.errors import BadInput
from spellforge.systems.registry import Systems


def test_a_rule_applies_from_now_on_and_travels_in_the_file(table):
    table.add("Ilsa", "fifth-age", reason=7, schools="geomancy")
    table.do("Ilsa", "set-pool", value=0)
    table.wait("2h")
    table.rules({"fifth-age.recovery_per_hour": "3"})
    table.wait("2h")
    with closing(Campaign(table.campaign.path)) as again:
        assert again.state.context("Ilsa").character.pools["sorcery"].current == 2 + 6
        assert again.timeline.line("4").entry.summary == "House rule for 5th Age: Recovery, now 3"


def test_a_house_rule_shows_in_the_breakdown_until_it_is_reset(table):
    table.add("Maren", "one-power", class_="aes-sedai", level=6, wisdom=15)
    table.rules({"one-power.power_costs.woman.fire": 3})
    cost = table.quote("Maren", fire=2).cost
    assert (cost.total, cost.steps[0].citation.origin) == (6, "house rule")
    table.rules({"one-power.power_costs.woman.fire": None})
    assert table.quote("Maren", fire=2).cost.steps[0].citation.origin == "text"
    assert table.state.world.house_rules == {}


@pytest.mark.parametrize("name", list(Systems()))
def test_every_value_of_every_rule_has_one_place_in_its_table_and_reads_back(name):
    system = Systems()[name]
    for key, default in system.rulebook.defaults.items():
        cells = cells_of(system, key)
        assert list(table_of(system, key).cells.values()) == cells != []
        assert [cell.field.parse(cell.shown(default)) for cell in cells] == [cell.within(default) for cell in cells]


def test_lists_run_down_the_page():
    table = table_of(Systems()["one-power"], "intelligence_bonus")
    assert (table.columns, table.rows[-1]) == (["Trained", "Wilder"], "Intelligence 19 or more")
    assert table.cells[2, 0].field.default == 2


def test_a_number_that_need_not_be_whole_keeps_to_its_steps():
    place = "dragon-age.ritual_group.mages"
    assert with_changes(Systems(), {place: "1.5"}).house["dragon-age.ritual_group"]["mages"] == 1.5
    for bad in ("1.25", "nan", "-0.5", "1,5"):
        with pytest.raises(BadInput, match=r"from 0 to 1,000, in steps of 0\.5"):
            with_changes(Systems(), {place: bad})


@pytest.mark.parametrize("everything", [False, True])
def test_an_exported_file_gives_another_campaign_the_same_rules(tmp_path, everything):
    changes = {"one-power.burn_out.7.mana": 6, "fifth-age-d20.pool": "gradual", "fifth-age.range.1": 'A "self" \\ é'}
    mine = with_changes(Systems(), changes)
    count = write_rules(tmp_path / "rules.toml", mine, everything=everything)
    assert count == (len(mine.resolved()) if everything else 3)
    assert with_changes(Systems(), read_rules(tmp_path / "rules.toml", Systems())).house == mine.house


@pytest.mark.parametrize(
    "text",
    [
        "[one-power]\ndiscovery = [10, 25, 40, 75, 100]\n",
        "\ufeff[One-Power]\r\nDiscovery = [10, 25, 40, 75, 100,] # kinder\r\n",
        "one-power.discovery.2 = 25",
        '"one-power.discovery.2" = "25"',
    ],
)
def test_a_file_as_people_type_it(tmp_path, text):
    (tmp_path / "rules.toml").write_bytes(text.encode())
    wanted = read_rules(tmp_path / "rules.toml", Systems())
    assert with_changes(Systems(), wanted).house == {"one-power.discovery": [10, 25, 40, 75, 100]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"[one-power]\nsplit_levle = 3", "“one-power.split_levle” to change. Did you mean “one-power.split_level”?"),
        (b"[one-power.burn_out.7]\nmanna = 3", "one-power.burn_out.7 has no part “manna”"),
        (b"[one-power.spell_limit]\nwilder = [1, 2]", "one-power.spell_limit.wilder needs 12 values, and has 2"),
        (b"[one-power.power_costs]\nman.fire = -1", "one-power.power_costs.man.fire cannot be “-1”"),
        (b"[one-power]\ndiscovery = [1, 2, 3, 4.5, 5]", "one-power.discovery.4 cannot be “4.5”"),
        (b"[one-power]\nburn_out = 3", "one-power.burn_out is a table"),
        (b"[fifth-age-d20]\npool = 'sideways'", "fifth-age-d20.pool cannot be “sideways”"),
        (b"[fifth-age]\nrange = [1, 2, 3, 4, [5]]", "fifth-age.range.5 takes one value"),
        (b"[one_powr]\nsplit_level = 3", "Did you mean “one-power”?"),
        (b"[one-power]\nsplit_level = = 3", "line 2"),
        (b"x = " + b"[" * 5000, "not valid TOML"),
        ("[one-power] # é".encode("cp1252"), "not UTF-8"),
        (b"# nothing", "holds no rules"),
        (b"#" * (LARGEST + 1), "at most 1,000,000 bytes"),
        (None, "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_naming_the_place(tmp_path, content, message):
    if content:
        (tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(BadInput, match=rf"^bad\.toml: .*{re.escape(message)}"):
        read_rules(tmp_path / "bad.toml", Systems())


def test_a_file_that_names_one_part_of_a_table_leaves_the_other_parts(table, tmp_path):
    table.rules({"one-power.power_costs.woman.fire": 3})
    (path := tmp_path / "ours.toml").write_text("[one-power.power_costs.man]\nair = 4")
    table.rules(read_rules(path, table.state.systems))
    costs = table.state.systems["one-power"].rules.power_costs
    assert (costs["woman"]["fire"], costs["man"]["air"]) == (3, 4)
