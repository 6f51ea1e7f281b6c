import json
import subprocess
from contextlib import closing

import pytest

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.corrections.requests import Void
from spellforge.campaign.files.checkup import check
from spellforge.campaign.play.commands import Cast, Note
from spellforge.core.errors import BadInput, Refused
from tests.storage.killing import PROGRAM


@pytest.fixture
def other(played):
    with closing(Campaign(played.campaign.path)) as campaign:
        yield campaign


def test_each_sees_the_others_changes(played, other):
    assert not other.refresh()
    played.wait("2h")
    played.spell("Flare", "fifth-age")
    assert other.refresh()
    assert other.state.world.clock == 11 * 3600
    assert other.state.spell("Flare").system == "fifth-age"
    assert other.undo() == "Save Flare"


def test_the_last_points_cannot_be_spent_twice(played, other):
    played.do("Ilsa", "set-pool", pool="sorcery", value=5)
    other.refresh()
    played.cast("Ilsa", "Spark")
    with pytest.raises(Refused):
        other.execute(Cast("Ilsa", "Spark"))


def test_a_correction_worked_out_before_anothers_change_is_refused(played, other):
    revision = other.revise(Void("3"))
    played.run(Note("Meanwhile"))
    with pytest.raises(BadInput, match="has changed since"):
        other.correct(revision)


def test_processes_writing_at_once_lose_nothing(played, tmp_path):
    path, script = played.campaign.path, tmp_path / "lines.txt"
    script.write_text("wait 1m\n" * 40)
    command = [*PROGRAM, "-c", path, "--json", "batch", script]
    writers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    clocks = [json.loads(line)["clock"] for writer in writers for line in writer.communicate()[0].splitlines()]
    assert sorted(clocks) == [9 * 3600 + 60 * minute for minute in range(1, 121)]
    assert check(path).entries == 6 + 120
