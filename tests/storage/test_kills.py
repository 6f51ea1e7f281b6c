import subprocess
import sys
from random import Random

import pytest

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.files.checkup import check
from tests.storage.killing import Range, what_is_stored

# Dies once a change's rows have reached the file itself, and before its running totals have.
DIE_HALF_WAY = """
import os, sys
from pathlib import Path
from spellforge.campaign.campaign import Campaign
from spellforge.campaign.play.commands import Note
campaign = Campaign(Path(sys.argv[1]))
campaign.database.sql.execute("PRAGMA cache_size = 1")
campaign.timeline.refold = lambda *_: os._exit(9)
campaign.execute(*[Note("x" * 50_000)] * 10)
"""
DIE_WHILE_CREATING = """
import os, sys
from pathlib import Path
from spellforge.campaign.campaign import Campaign
Campaign.create(Path(sys.argv[1]), populate=lambda _: os._exit(9))
"""


def test_kills_at_random_moments_lose_nothing_that_was_shown(tmp_path):
    shooting, random = Range(tmp_path), Random(1)
    for _ in range(4):
        shooting.kill_once(random)
    assert shooting.shots == 4


def test_death_in_the_middle_of_a_change_leaves_none_of_it(played):
    path = played.campaign.path
    before, size = what_is_stored(path), path.stat().st_size
    assert subprocess.run([sys.executable, "-c", DIE_HALF_WAY, path]).returncode == 9
    assert path.stat().st_size > size + 400_000
    assert what_is_stored(path) == before
    assert check(path).entries == 6


def test_death_while_creating_leaves_no_campaign(tmp_path):
    path = tmp_path / "new.spellforge"
    assert subprocess.run([sys.executable, "-c", DIE_WHILE_CREATING, path]).returncode == 9
    assert not path.exists()


@pytest.mark.parametrize(("setting", "value"), [("synchronous", 3), ("journal_mode", "delete"), ("fullfsync", 1)])
def test_a_commit_waits_for_the_disk_and_leaves_one_file(tmp_path, setting, value):
    # No test can cut the power, so this pins the settings that SQLite documents for it.
    campaign = Campaign.create(tmp_path / "new.spellforge")
    assert campaign.database.sql.execute(f"PRAGMA {setting}").fetchone() == (value,)
    campaign.close()
