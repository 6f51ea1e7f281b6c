"""A full disk, a read-only file and a vanished file: a clear message, a true state, and a way out."""

import subprocess
import sys
from contextlib import closing, suppress

import pytest

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.corrections.requests import Void
from spellforge.campaign.files.checkup import check
from spellforge.campaign.play.commands import Note, Wait
from spellforge.core.errors import BadInput
from spellforge.core.spell import Spell
from spellforge.storage import database
from spellforge.storage.errors import StorageError
from tests.storage.killing import PROGRAM, what_is_stored

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")
WRITES = {
    "entry": lambda campaign: campaign.execute(Wait(60), Note("x" * 50_000)),
    "spell": lambda campaign: campaign.save_spells([Spell(name="Long", system="fifth-age", description="x" * 50_000)]),
    "delete": lambda campaign: campaign.delete_spells(["Spark"]),
    "undo": Campaign.undo,
    "redo": Campaign.redo,
    "void": lambda campaign: campaign.correct(campaign.revise(Void("3"))),
    "title": lambda campaign: campaign.retitle("Other"),
}


def shown(campaign):
    state = campaign.state
    return state.world, dict(state.spells), campaign.title, campaign.undo_label, campaign.redo_label, campaign.stamp


def refused_whole(campaign, write, message, copy):
    before = shown(campaign)
    with pytest.raises(StorageError, match=message) as caught:
        write(campaign)
    assert str(campaign.path) in str(caught.value)
    assert shown(campaign) == before
    campaign.database.copy_to(copy)
    with closing(Campaign(copy)) as elsewhere:
        assert shown(elsewhere) == before
        write(elsewhere)


@pytest.mark.parametrize("write", ["entry", "spell"])
def test_a_full_disk(played, tmp_path, write):
    played.campaign.database.sql.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
    refused_whole(played.campaign, WRITES[write], "the disk is full", tmp_path / "copy.spellforge")
    played.campaign.database.sql.execute("PRAGMA max_page_count = 100000")
    WRITES[write](played.campaign)
    check(played.campaign.path)


@posix_only
def test_a_write_that_the_system_cuts_short(played):
    import resource

    path = played.campaign.path
    before, most = what_is_stored(path), path.stat().st_size + 4096
    done = subprocess.run(
        [*PROGRAM, "-c", path, "note", "x" * 90_000],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "disk is full" in done.stderr
    assert what_is_stored(path) == before


@pytest.mark.parametrize("write", WRITES)
def test_a_read_only_file(played, tmp_path, monkeypatch, write):
    path = played.campaign.path
    path.chmod(0o444)
    with (
        suppress(PermissionError),
        path.open("rb+"),
    ):  # root may write anything, so open it as SQLite would for anyone else
        connect = database._connect
        monkeypatch.setattr(database, "_connect", lambda file, how: connect(file, "mode=ro" if file == path else how))
    with closing(Campaign(path)) as campaign:
        refused_whole(campaign, WRITES[write], "it is read-only", tmp_path / "copy.spellforge")


@posix_only
@pytest.mark.parametrize("fate", ["deleted", "moved", "replaced"])
def test_a_vanished_file_can_still_be_copied(played, tmp_path, fate):
    campaign = played.campaign
    assert campaign.database.is_at_its_path()
    campaign.path.rename(tmp_path / "moved") if fate == "moved" else campaign.path.unlink()
    if fate == "replaced":
        Campaign.create(campaign.path, "Another").close()
    assert not campaign.database.is_at_its_path()
    refused_whole(campaign, WRITES["entry"], "moved, replaced or deleted", tmp_path / "copy.spellforge")


def test_a_commit_that_fails_leaves_the_state_as_stored(played, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_FOR_OTHER_WRITER", 0.01)
    path = played.campaign.path
    with closing(Campaign(path)) as campaign, played.campaign.database.transaction():
        len(played.campaign.timeline)  # a reader that never lets go
        refused_whole(campaign, WRITES["entry"], "Another program is holding", tmp_path / "copy.spellforge")


def test_a_part_that_fails_is_taken_out_of_a_larger_change(played):
    campaign = played.campaign
    with campaign.exclusively():
        with suppress(BadInput), campaign.exclusively():
            campaign.execute(Wait(3600))
            raise BadInput
        campaign.execute(Note("Kept"))
    assert [summary for *_, summary in what_is_stored(campaign.path)[-1]][-2:] == ["Ünïcode ☃, and 'quotes'", "Kept"]
    assert campaign.state.world.clock == 9 * 3600
