"""Killing a real `spellforge batch` at a random moment, and judging what it leaves."""

import io
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing, redirect_stdout
from shlex import split

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.files.checkup import check
from spellforge.storage.backups import backups_of
from spellforge_ui.cli import main

PROGRAM = [sys.executable, "-m", "spellforge_ui"]
LINES = [
    "character add Ilsa fifth-age reason=10 schools=pyromancy",
    "spell add Spark fifth-age school=pyromancy",
    *(
        line
        for turn in range(3)
        for line in (
            "cast Ilsa Spark",
            "wait 20m",
            f"spell add 'Long {turn}' fifth-age description={'x' * 30_000}",
            "undo",
            "redo",
            "backup",
            "insert 'Day 1 08:01' cast Ilsa Spark",
            f"amend 2 range={turn + 2}",
            "begin",
        )
    ),
]


def what_is_stored(path):
    with closing(Campaign(path)) as campaign:
        world = campaign.state.world
        return (
            campaign.database.sql.execute("SELECT status FROM changes").fetchall(),
            campaign.undo_label,
            campaign.redo_label,
            world.house_rules,
            [ctx.character.pools for ctx in campaign.state.contexts()],
            [spell.name for spell in campaign.state.spells.values()],
            [(line.id, line.at, line.session, line.entry.summary) for line in campaign.timeline.span("")],
        )


class Range:
    """Learns what the file holds after each line when nothing goes wrong, then fires as often as asked."""

    def __init__(self, folder):
        self.folder, self.shots = folder, 0
        self.empty, self.script, unharmed = folder / "empty.spellforge", folder / "lines.txt", folder / "a.spellforge"
        self.script.write_text("\n".join(LINES))
        Campaign.create(self.empty).close()
        shutil.copy(self.empty, unharmed)
        self.after = [what_is_stored(unharmed)]
        for line in LINES:
            with redirect_stdout(io.StringIO()):
                assert main(["-c", str(unharmed), *split(line)]) == 0, line
            self.after.append(what_is_stored(unharmed))

    def kill_once(self, random):
        """Raises AssertionError if anything was lost or half done. True if the kill fell inside a transaction."""
        self.shots += 1
        path = shutil.copy(self.empty, self.folder / f"{self.shots}.spellforge")
        command = [*PROGRAM, "-c", path, "--json", "batch", self.script]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ) as process:
            replies = [process.stdout.readline() for _ in range(random.randrange(1, len(LINES) - 5))]
            time.sleep(random.uniform(0, 0.01))
            process.kill()
            replies += process.stdout.readlines()
        assert not any(reply.startswith(b'{"error"') for reply in replies), replies
        shown = sum(reply.endswith(b"\n") for reply in replies)
        interrupted = path.with_name(f"{path.name}-journal").exists()
        assert what_is_stored(path) in self.after[shown : shown + 2], f"killed after {shown} replies"
        check(path)
        for backup in backups_of(path):
            if backup.source == path.stem:
                check(backup.path)
                backup.path.unlink()
        path.unlink()
        return interrupted
