"""The `system` commands."""

import pytest

from tests.own_systems import HEADING, LANTERNWORK, LANTERNWORK_FILE, TIDES


def test_add_list_export_and_remove(shell, tmp_path):
    shell("new ours.spellforge")
    shell(f"system add '{LANTERNWORK_FILE}'")
    assert "lanternwork" in [system["id"] for system in shell("systems")["systems"]]
    assert [key["key"] for key in shell("systems lanternwork")["cast"]] == ["push"]
    shell(f"system export lanternwork '{tmp_path / 'out.toml'}'")
    assert (tmp_path / "out.toml").read_text("utf-8") == LANTERNWORK
    shell("system remove lanternwork")
    assert "lanternwork" not in [system["id"] for system in shell("systems")["systems"]]


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_spells_with_named_steps_come_back_from_an_export(shell, suffix):
    shell("new ours.spellforge")
    shell(f"system add '{LANTERNWORK_FILE}'")
    shell("spell add Beacon lanternwork power=2 reach='a room' burns='an hour' tended=yes")
    shell(f"export spells.{suffix}")
    shell("undo")
    shell(f"import spells.{suffix}")
    shell("character add Tam lanternwork rank=4")
    assert shell("quote Tam Beacon")["cost"] == 5


def test_a_spreadsheet_finds_the_columns_of_an_own_system(shell, tmp_path):
    shell("new ours.spellforge")
    shell(f"system add '{LANTERNWORK_FILE}'")
    (tmp_path / "list.csv").write_text("Name,Flame,Power,Reach,Burns for\nBeacon,Ember,2,Far off,Ten minutes\n")
    shell("import list.csv")
    shell("character add Tam lanternwork rank=4")
    assert shell("quote Tam Beacon")["cost"] == 6


def test_a_spell_file_keeps_its_steps_under_another_version(shell, tmp_path):
    shell("new ours.spellforge")
    shell(f"system add '{LANTERNWORK_FILE}'")
    shell("spell add Beacon lanternwork power=2 reach='far off'")
    shell("export spells.json")
    shell("undo")
    (tmp_path / "newer.toml").write_text(LANTERNWORK.replace("Touch = 0", "Self = 0, Touch = 0"))
    shell("system add newer.toml")
    shell("import spells.json")
    shell("character add Tam lanternwork rank=4")
    assert shell("quote Tam Beacon")["cost"] == 5


def test_adding_a_version_names_the_sheets_that_it_changes(shell, tmp_path):
    shell("new ours.spellforge")
    (file := tmp_path / "own.toml").write_text(HEADING + TIDES)
    shell("system add own.toml")
    shell("character add Odile own level=9")
    file.write_text(HEADING + TIDES.replace("max = 10", "max = 6"))
    status, _, warning = shell.run("system add own.toml")
    assert status == 0
    assert "This changes Odile’s" in warning
