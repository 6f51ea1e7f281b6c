"""Hostile input gets a quick refusal, in a process whose memory and time are capped."""

import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")
MEMORY, SECONDS = 700 * 2**20, 4


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def refusal(table, *words):
    command = [sys.executable, "-m", "spellforge_ui", "-c", table.campaign.path, *words]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=capped)
    assert done.returncode == 1
    return done.stderr


@pytest.mark.parametrize(
    "text", ["a." * 200_000 + "a = 1", "[" + "a." * 200_000 + "a]", "a = " + "[" * 400_000], ids=len
)
def test_deep_house_rules(table, tmp_path, text):
    (file := tmp_path / "rules.toml").write_text(text)
    assert "not valid TOML" in refusal(table, "rules", "import", file)


@pytest.mark.parametrize(("name", "item"), [("a.json", "{},"), ("a.json", "[],"), ("a.json", '"a",'), ("a.csv", "a\n")])
def test_millions_of_empty_records(table, tmp_path, name, item):
    (file := tmp_path / name).write_text("[" + item * (60_000_000 // len(item)) + "0]")
    assert "which is the most" in refusal(table, "import", file)


@pytest.mark.parametrize("magic", [-5, 0])
def test_a_wait_of_too_many_events(table, magic):
    table.add("Wren", "dragon-age", magic=magic, mana=1_000_000, activity="rest")
    table.do("Wren", "set-pool", value=0)
    assert "More than 50,000 things" in refusal(table, "wait", "100y")
