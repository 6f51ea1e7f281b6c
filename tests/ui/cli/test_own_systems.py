"""The `system` commands."""

from tests.own_systems import LANTERNWORK, LANTERNWORK_FILE


def test_add_list_export_and_remove(shell, tmp_path):
    shell("new ours.spellforge")
    shell(f"system add '{LANTERNWORK_FILE}'")
    assert "lanternwork" in [system["id"] for system in shell("systems")["systems"]]
    assert [key["key"] for key in shell("systems lanternwork")["cast"]] == ["push"]
    shell(f"system export lanternwork '{tmp_path / 'out.toml'}'")
    assert (tmp_path / "out.toml").read_text("utf-8") == LANTERNWORK
    shell("system remove lanternwork")
    assert "lanternwork" not in [system["id"] for system in shell("systems")["systems"]]
