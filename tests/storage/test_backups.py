import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.files.checkup import check
from spellforge.campaign.play.commands import Note, Wait
from spellforge.core.errors import SpellforgeError
from spellforge.core.progress import Cancelled
from spellforge.storage import backups, database
from spellforge.storage.backups import back_up_daily, back_up_if_changed, backups_of, latest_good_backup, restore
from spellforge.storage.errors import Damaged, StorageError, Unusable
from tests.storage.tampering import dump, scribble_on, tamper

START = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def path(played):
    return played.campaign.path


@pytest.fixture
def later(monkeypatch):
    """Moves the computer's clock on."""
    now = [START]
    monkeypatch.setattr(backups, "_now", lambda: now[0])
    return lambda **gap: now.insert(0, now[0] + timedelta(**gap))


def test_a_backup_is_made_only_when_something_has_changed(played, path):
    first = back_up_if_changed(path)
    assert dump(first.path) == dump(path)
    assert back_up_if_changed(path) is None
    played.campaign.undo()
    second = back_up_if_changed(path)
    assert backups_of(path) == [second, first]


def test_another_laptops_copy_with_as_many_changes_counts_as_changed(played, path, tmp_path):
    shutil.copy(path, theirs := tmp_path / "theirs")
    with closing(Campaign(theirs)) as campaign:
        campaign.execute(Note("Theirs"))
    played.run(Note("Ours"))
    back_up_if_changed(path)
    played.campaign.close()
    theirs.replace(path)
    assert backups.contents_of(back_up_if_changed(path)).last_change == "Theirs"


def test_a_backup_that_has_rotted_is_made_again_and_not_offered(played, path):
    good = back_up_if_changed(path)
    played.wait("1h")
    scribble_on(back_up_if_changed(path).path, "spells")
    assert latest_good_backup(path) == good
    assert back_up_if_changed(path) == latest_good_backup(path) != good


@pytest.mark.parametrize("harm", ["page", "payload", "everything"])
def test_copies_of_a_damaged_file_push_nothing_out(played, path, harm):
    good = back_up_if_changed(path)
    played.wait("1h")
    played.campaign.close()
    if harm == "page":
        scribble_on(path, "entries_by_change")
    elif harm == "payload":
        tamper(path, "UPDATE spells SET body = replace(body, 'name', 'nome')")
    else:
        path.write_bytes(b"gone")
    with pytest.raises(Unusable, match=path.name):
        back_up_if_changed(path)
    assert list(good.path.parent.iterdir()) == [good.path]
    assert latest_good_backup(path) == good


def test_backups_outlive_the_file_and_follow_a_moved_one(played, path, tmp_path):
    backup = back_up_if_changed(path)
    played.campaign.close()
    moved = path.rename(tmp_path / "Другое имя.spellforge")
    assert backups_of(path) == backups_of(moved) == backups.all_backups() == [backup]


def test_backups_are_thinned_by_age(table, later):
    path, made = table.campaign.path, []
    for gap in [{"days": 30}] * 16 + [{"days": 1}] * 20 + [{"minutes": 1}] * 14:
        later(**gap)
        table.wait("1m")
        made.append(back_up_if_changed(path))
    kept = backups_of(path)
    assert kept[:10] == made[:-11:-1]  # the last ten
    assert not set(made[-15:-10]) & set(kept)  # and no more of that hour
    assert set(made[22:35]) <= set(kept)  # one from each of the 13 days before
    assert made[11] in kept  # the last of 2030
    assert set(made[6:15]) <= set(kept)  # months
    assert not set(made[:5]) & set(kept)


def test_a_clock_set_back_does_not_cost_the_latest_backup(table, later):
    for _ in range(15):
        later(minutes=-1)
        table.wait("1m")
        latest = back_up_if_changed(table.campaign.path)
    assert backups_of(table.campaign.path)[0] == latest


def test_a_new_campaign_under_the_same_name_pushes_out_none_of_the_old(played, path, later):
    old = back_up_if_changed(path)
    played.campaign.close()
    path.unlink()
    with closing(Campaign.create(path)) as campaign:
        for _ in range(12):
            campaign.execute(Wait(60))
            campaign.back_up()
    assert old in backups.all_backups()
    assert old not in backups_of(path)


def test_daily_means_at_most_daily(played, path, later):
    counts = []
    for hours in (0, 23, 2, 1):
        later(hours=hours)
        played.wait("1h")
        back_up_daily(path, played.campaign.uid)
        counts.append(len(backups_of(path)))
    assert counts == [1, 1, 2, 2]


def test_a_restore_makes_a_copy_and_replaces_nothing(played, path, home):
    backup, then = back_up_if_changed(path), dump(path)
    played.wait("1h")
    now = path.read_bytes()
    first, second = restore(backup), restore(backup)
    assert (first.name, second.name) == ("test (restored).spellforge", "test (restored) 2.spellforge")
    assert dump(first) == dump(backup.path) == then
    with pytest.raises(SpellforgeError, match="already exists"):
        restore(backup, path)
    assert path.read_bytes() == now


def test_a_damaged_backup_restores_to_nothing(path, tmp_path):
    backup = back_up_if_changed(path)
    tamper(backup.path, "UPDATE spells SET body = '?'")
    with pytest.raises(Damaged, match=backup.path.name):
        restore(backup, tmp_path / "restored.spellforge")
    assert not (tmp_path / "restored.spellforge").exists()


def test_a_restore_works_out_the_running_totals_again(path):
    tamper(path, "DELETE FROM timeline WHERE kind = 'cast'")
    assert check(restore(back_up_if_changed(path))).entries == 6


def test_a_backup_in_another_thread_holds_up_no_write(played, path, monkeypatch):
    monkeypatch.setattr(database, "_PAGES_A_STEP", 4)
    writes = []

    def write_between_steps(done, total):
        with closing(Campaign(path)) as campaign:
            campaign.database.sql.execute("PRAGMA busy_timeout = 0")  # any wait at all would be an error
            if done < total:
                writes.append(campaign.execute(Wait(60)))

    with ThreadPoolExecutor(1) as thread:
        backup = thread.submit(back_up_if_changed, path, "play", write_between_steps).result()
    assert len(writes) > 5
    assert check(backup.path).entries == 6 + len(writes)


def test_a_large_backup_that_writes_keep_restarting_still_finishes(played, path):
    # Larger than SQLite's cache, so that the attempt which is given up has already reached the draft.
    played.campaign.execute(*[Note("x" * 100_000)] * 20)

    def write_near_the_end(done, total):
        if 0.6 * total < done < total:
            played.wait("1m")

    backup = back_up_if_changed(path, "play", write_near_the_end)
    assert check(backup.path).entries == len(played.campaign.timeline) > 26


def test_a_cancelled_backup_leaves_nothing(path, home):
    def cancel(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        back_up_if_changed(path, "play", cancel)
    assert not [file for file in home.rglob("*") if file.is_file()]


def test_a_backup_that_cannot_be_written_says_so(played, home):
    home.mkdir(exist_ok=True)
    (home / "backups").write_text("in the way")
    with pytest.raises(StorageError, match="No backup could be made"):
        played.campaign.back_up()
