import shutil
from contextlib import closing

import pytest

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.files.checkup import check
from spellforge.storage.backups import back_up_if_changed, backups_of, restore
from spellforge.storage.database import Database
from spellforge.storage.errors import StorageError
from spellforge.storage.schema import LATEST
from spellforge.storage.timeline import Timeline
from spellforge.storage.upgrades.upgrade import upgrade
from tests.storage.tampering import FORMAT_1, dump

TITLE = "Format 1: the Long Road"


@pytest.fixture
def path(tmp_path):
    return shutil.copy(FORMAT_1, tmp_path / "old.spellforge")


def version_of(path):
    with closing(Database(path)) as database:
        return database.version


def test_an_old_file_is_backed_up_and_then_upgraded(path):
    before = dump(path)
    with closing(Campaign(path)) as campaign:
        assert campaign.title == TITLE
    (backup,) = backups_of(path)
    assert (version_of(path), version_of(backup.path)) == (LATEST, 1)
    assert (backup.why, dump(backup.path)) == ("Before an upgrade", before)


def test_a_step_that_fails_takes_the_earlier_ones_with_it(path, monkeypatch):
    monkeypatch.setattr(Timeline, "rebuild", lambda timeline: 1 / 0)
    before = path.read_bytes()
    with closing(Database(path)) as database, pytest.raises(StorageError):
        upgrade(database)
    assert path.read_bytes() == before


def test_there_is_no_upgrade_without_a_backup(path, home):
    home.write_text("in the way")
    with pytest.raises(StorageError, match="No backup could be made"):
        Campaign(path)
    assert version_of(path) == 1


def test_two_processes_upgrade_once(path):
    with closing(Database(path)) as first, closing(Database(path)) as second:
        upgrade(first)
        upgrade(second)
    assert check(path).title == TITLE


def test_two_copies_upgrade_alike(path, tmp_path):
    copy = shutil.copy(path, tmp_path / "copy.spellforge")
    for each in (path, copy):
        Campaign(each).close()
    assert dump(path) == dump(copy)


def test_checking_and_restoring_leave_an_old_file_as_it_is(path):
    before = path.read_bytes()
    assert check(path).title == TITLE
    backup = back_up_if_changed(path)
    assert (version_of(restore(backup)), version_of(backup.path)) == (LATEST, 1)
    assert path.read_bytes() == before
