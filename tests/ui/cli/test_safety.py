import errno
from pathlib import Path

from spellforge.storage import settings
from spellforge.storage.backups import backups_of
from tests.storage.tampering import dump, scribble_on, tamper


def test_check(game):
    assert game.text("check") == f"{game.path} is sound. It holds 1 character, 1 spell and 1 journal line.\n"
    scribble_on(game.path, "spells")
    assert f"{game.path} is damaged" in game.error("check")


def test_writing_backs_up_at_most_daily_and_reading_never(game):
    (backup,) = backups_of(game.path)
    assert backup.why == "Daily"
    backup.path.unlink()
    game("status")
    assert backups_of(game.path) == []


def test_a_backup_that_fails_is_a_warning_and_the_change_stands(shell, home):
    shell("new game.spellforge")
    (home / "backups").write_text("in the way")
    status, out, err = shell.run("wait 1h")
    assert (status, "Day 1 09:00" in out, "No backup could be made" in err) == (0, True, True)


def test_backup_list_and_restore(game):
    game("cast Ilsa Spark")
    assert game("backup")["made"]
    assert not game("backup")["made"]
    listed = game("backups")["backups"]
    assert [(backup["number"], backup["why"], backup["entries"]) for backup in listed] == [
        (1, "On request", 2),
        (2, "Daily", 1),
    ]
    assert "already exists" in game.error("restore 2 --to game.spellforge")
    assert "no backup 3" in game.error("restore 3")
    game("restore 2 --to earlier.spellforge")
    assert len(game("log")["entries"]) == 1
    assert len(game("-c game.spellforge log")["entries"]) == 2


def test_a_ruined_file_is_named_and_its_latest_good_backup_is_offered(game):
    game("backup")
    game.path.write_text("ruined")
    message = game.error("cast Ilsa Spark")
    assert str(game.path) in message
    assert "latest good backup" in message
    game("restore")
    assert game("cast Ilsa Spark")["cost"] == 5
    assert game.path.read_text() == "ruined"


def test_trouble_with_another_file_offers_no_backup_of_this_one(game):
    Path("other.spellforge").write_text("ruined")
    assert "backup" not in game.error("import other.spellforge")


def test_a_forgotten_campaign_is_found_among_all_backups(game):
    game.path.unlink()
    game("new other.spellforge")
    assert "backups --all" in game.error("restore")
    assert [backup["source"] for backup in game("backups --all")["backups"]] == ["game"]
    game("restore 1 --all")
    assert game("status")["title"] == "game"


def test_nonsense_in_a_file_is_called_damage_and_not_a_bug(game):
    tamper(game.path, """UPDATE entries SET body = replace(body, '"value":8', '"value":"8"')""")
    assert "is damaged: the character “Ilsa”" in game.error("cast Ilsa Spark")


def test_copy_export_and_import(game):
    game("campaign copy copy.spellforge")
    game("campaign export all.json")
    game("campaign import all.json --to imported.spellforge")
    assert dump(game.path) == dump(Path("copy.spellforge")) == dump(Path("imported.spellforge"))
    assert "already exists" in game.error("campaign copy game.spellforge")
    assert "never replaces" in game.error("campaign export game.spellforge")
    assert "not an exported campaign" in game.error("campaign import game.spellforge")


def test_a_new_campaign_under_an_old_ones_name_gets_its_own_daily_backup(game):
    game.path.unlink()
    game("new game.spellforge --title Second")
    game("wait 1h")
    game.path.unlink()
    game("restore --to again.spellforge")
    assert game("status")["title"] == "Second"


def test_a_home_that_cannot_be_written_never_sends_a_command_to_the_campaign_before(shell, monkeypatch, tmp_path):
    def refuse(*arguments, **options):
        raise PermissionError(errno.EACCES, "Permission denied")

    shell.text(f"new {tmp_path / 'first.spellforge'}")
    for name in ("replacing", "TemporaryFile"):
        monkeypatch.setattr(settings, name, refuse)
    shell.text(f"new {tmp_path / 'second.spellforge'}")
    assert "Name one with -c FILE" in shell.error("note Hello")
    assert shell(f"-c {tmp_path / 'first.spellforge'} log")["entries"] == []
