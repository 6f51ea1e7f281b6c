"""Other programs copy over files, and players reuse names. No play may be lost by it."""

import shutil
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.files.checkup import check
from spellforge.campaign.files.journal_export import write_csv
from spellforge.campaign.files.json_archive import export_campaign
from spellforge.campaign.play.commands import Note
from spellforge.campaign.spellbook.importing import export
from spellforge.core.errors import SpellforgeError
from spellforge.core.spell import Spell
from spellforge.storage import settings
from spellforge.storage.backups import all_backups, back_up, back_up_if_changed, contents_of, latest_good_backup
from spellforge.storage.errors import Replaced, StorageError
from spellforge.storage.timeline import JournalQuery
from tests.storage.tampering import FORMAT_1


def note(path, *texts):
    with closing(Campaign(path)) as campaign:
        for text in texts:
            campaign.execute(Note(text))
    return path


def notes(campaign):
    return [line.entry.summary for line in campaign.timeline.span("")]


@pytest.fixture
def path(tmp_path):
    Campaign.create(tmp_path / "game.spellforge").close()
    return note(tmp_path / "game.spellforge", "Shared")


@pytest.fixture
def campaign(path):
    with closing(Campaign(path)) as campaign:
        campaign.file.mirroring = True
        yield campaign


@pytest.mark.parametrize("theirs", [["Theirs"], [], ["Theirs", "And more"]], ids=["as many", "older", "longer"])
def test_another_version_copied_over_the_open_file_is_left_alone(campaign, path, tmp_path, theirs):
    other = note(shutil.copy(path, tmp_path / "other.spellforge"), *theirs)
    campaign.execute(Note("Ours"))
    shutil.copyfile(other, path)
    with pytest.raises(Replaced):
        campaign.execute(Note("Too late"))
    assert path.read_bytes() == other.read_bytes()
    assert notes(campaign) == ["Shared", "Ours"]
    campaign.database.copy_to(saved := tmp_path / "saved.spellforge")
    assert check(saved).entries == 2


@pytest.mark.parametrize("content", [b"", b"junk" * 500, FORMAT_1.read_bytes()], ids=["empty", "junk", "format 1"])
def test_play_outlasts_whatever_is_written_over_its_file(campaign, path, content):
    campaign.execute(Note("Undone"))
    campaign.undo()
    campaign.execute(Note("Ours"))
    path.write_bytes(content)
    with pytest.raises(StorageError):
        campaign.execute(Note("Too late"))
    assert (path.read_bytes(), notes(campaign)) == (content, ["Shared", "Ours"])


@pytest.mark.parametrize("arrive", [shutil.copyfile, shutil.move], ids=["in place", "renamed"])
def test_a_version_that_has_all_our_play_is_taken_up(campaign, path, tmp_path, arrive):
    campaign.execute(Note("Ours"))
    arrive(note(shutil.copy(path, tmp_path / "other.spellforge"), "Theirs"), path)
    campaign.execute(Note("Ours again"))
    assert notes(campaign) == ["Shared", "Ours", "Theirs", "Ours again"]
    assert check(path).entries == 4


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be moved")
def test_a_file_that_comes_back_is_played_in_again(campaign, path, tmp_path):
    campaign.execute(Note("Ours"))
    away = path.rename(tmp_path / "away")
    with pytest.raises(Replaced):
        campaign.refresh()
    away.rename(path)
    campaign.execute(Note("Back"))
    assert check(path).entries == 3


@pytest.mark.parametrize("occasion", ["rescue", "play"])
def test_the_only_backup_of_some_play_is_never_thinned_out(path, tmp_path, occasion):
    older = shutil.copy(path, tmp_path / "older.spellforge")
    with closing(Campaign(note(path, "Only here"))) as campaign:
        only = back_up(campaign.database, campaign.uid, occasion)
    shutil.copyfile(older, path)
    for number in range(14):
        back_up_if_changed(note(path, f"Later {number}"))
    assert only in all_backups()
    assert len(all_backups()) < 14


def test_the_latest_backup_is_found_in_whichever_folder_it_was_played(path, tmp_path):
    back_up_if_changed(path)
    (tmp_path / "stick").mkdir()
    back_up_if_changed(moved := note(shutil.move(path, tmp_path / "stick" / path.name), "Away"))
    shutil.move(moved, path)
    assert contents_of(latest_good_backup(path)).last_change == "Away"
    path.write_bytes(b"ruined")
    assert contents_of(latest_good_backup(path)).last_change == "Away"


def test_a_reused_name_never_restores_the_earlier_campaign(path):
    back_up_if_changed(path)
    path.unlink()
    with closing(Campaign.create(path)) as campaign:
        settings.remember_campaign(path, campaign.uid)
    assert latest_good_backup(path) is None
    path.unlink()
    assert latest_good_backup(path) is None


def test_nothing_but_a_later_export_replaces_a_campaigns_export(campaign, path, tmp_path):
    older = shutil.copy(path, tmp_path / "older.spellforge")
    Campaign.create(another := tmp_path / "another.spellforge").close()
    export_campaign(path, exported := tmp_path / "g.json")
    campaign.execute(Note("More"))
    kept = export_campaign(path, exported).read_bytes()
    for write in (
        lambda: export(campaign, exported, [Spell(name="Spark", system="fifth-age")]),
        lambda: write_csv(exported, campaign, JournalQuery()),
        lambda: export_campaign(older, exported),
        lambda: export_campaign(another, exported),
    ):
        with pytest.raises(SpellforgeError, match="is an exported campaign"):
            write()
    assert exported.read_bytes() == kept


def test_saving_a_spell_keeps_what_another_writer_just_changed_in_it(campaign, path):
    [spell] = campaign.save_spells([Spell(name="Spark", system="fifth-age", values={"school": "pyromancy"})])
    assert campaign.state.spells[spell.id]
    with closing(Campaign(path)) as other:
        other.save_spells([replace(spell, values=spell.values | {"range": 4})])
    [saved] = campaign.save_spells([replace(spell, colour="#112233")])
    assert (saved.values["range"], saved.colour) == (4, "#112233")


def test_a_recent_name_with_a_nul_is_passed_over(path):
    settings.remember("recent", ["bad\0name", str(path)])
    assert settings.recent_campaigns() == [path]
