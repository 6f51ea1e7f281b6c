"""Whatever is typed or stored gives a clear error or a right result. SPELLFORGE_FUZZ=100 goes on for longer."""

import io
import json
import os
import re
import shutil
import sqlite3
from contextlib import closing, redirect_stdout, suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellforge.campaign.files.json_archive import export_campaign, import_campaign
from spellforge.campaign.house_rules.rule_files import read_rules, write_rules
from spellforge.campaign.play.commands import SetRules
from spellforge.core import limits
from spellforge.core.clock import format_duration, parse_duration, parse_time
from spellforge.core.dice import parse_faces
from spellforge.core.errors import BadInput, SpellforgeError
from spellforge.systems.registry import Systems
from spellforge_ui.cli import main
from tests.storage.tampering import FORMAT_1, tamper

EFFORT = int(os.environ.get("SPELLFORGE_FUZZ", "1"))
ODD_VALUES = [None, True, -1, 0, 10**9, 10**30, 1.5, 1e308, "", "x", "-7/3", "9" * 500, [], [[]], {}, {"a": {}}]
ODD_WORDS = [
    "",
    " ",
    "-1",
    "0",
    "1e9",
    "nan",
    "٣",
    "²",
    "9" * 5000,
    "a,b",
    ":",
    "a:1:2",
    "=",
    "\0",
    "\udcff",
    "%s",
    "1000000",
]
QUESTIONS = ["check", "status", "log --last 9", "spell list", "wait 1d", "undo", "undo", "void 3"]
thorough = settings(max_examples=100 * EFFORT)


def near(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=8).map("".join)


def reply(*words):
    """Whatever it is, it must be one JSON object, and no bug."""
    with redirect_stdout(io.StringIO()) as out:
        main(["--json", *map(str, words)])
    answer = json.loads(out.getvalue())
    assert "hit a bug" not in answer.get("error", ""), words
    return answer


def mutated(value, random):
    """With one part replaced or missing."""
    if not (isinstance(value, dict | list) and value) or random.random() < 0.05:
        return random.choice(ODD_VALUES)
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.05:
        del value[key]
    else:
        value[key] = mutated(value[key], random)
    return value


@thorough
@given(near("1", "90", "0", ".5", "h", "m", "s", "d", "y", " ", " and ", "hours", "9" * 13, "٣", "-"))
def test_durations(text):
    with suppress(BadInput):
        seconds = parse_duration(text)
        assert 0 < seconds <= limits.DURATION
        assert parse_duration(format_duration(seconds)) == seconds


@thorough
@given(near("Day ", "3", "0", " ", "14", ":", "20", "61", "٣"))
def test_times(text):
    with suppress(BadInput):
        assert parse_time(text, 0) >= 0


@thorough
@given(near("1", "20", "00", ",", " ", "d", "-", "²", "9" * 9))
def test_dice(text):
    with suppress(BadInput):
        assert len(parse_faces(text)) == len(re.findall(r"\d+", text))


@pytest.mark.parametrize("reader", [parse_duration, parse_faces, lambda text: parse_time(text, 0)])
@pytest.mark.parametrize("piece", ["1", "1 ", "1h", " "])
def test_megabytes_of_text_are_refused(reader, piece):
    with pytest.raises(BadInput):
        reader(piece * 1_000_000 + "!")


def test_keys(campaign_copy):
    random, path = Random(1), campaign_copy()
    party = reply("-c", path, "character", "list")["characters"]
    systems = {character["system"]: reply("systems", character["system"]) for character in party}
    for _ in range(60 * EFFORT):
        ctx = random.choice(party)
        name, system = ctx["name"], systems[ctx["system"]]
        action = random.choice(system["actions"])
        words, fields = random.choice(
            [
                (["character", "set", name], system["character"]),
                (["spell", "add", "Odd", ctx["system"]], system["spell"]),
                (["cast", name, "--force"], system["spell"] + system["cast"]),
                (["do", name, action["action"], "--force"], action["keys"]),
            ]
        )
        chosen = random.sample(fields, min(len(fields), random.randint(1, 2)))
        keys = [
            f"{field['key']}={random.choice(ODD_WORDS + re.findall(r'[^ ,]+', field['accepts']))}" for field in chosen
        ]
        before = path.read_bytes()
        if "error" in reply("-c", path, *words, *keys):
            assert path.read_bytes() == before
        else:
            assert "error" not in reply("-c", path, "status"), (words, keys)
            reply("-c", path, "undo")


def test_rule_files(table, tmp_path):
    random, path = Random(2), tmp_path / "rules.toml"
    write_rules(path, Systems(), everything=True)
    words = re.split(r'([\w"-]+)', path.read_text(encoding="utf-8"))
    for _ in range(15 * EFFORT):
        changed = list(words)
        changed[random.randrange(1, len(words), 2)] = random.choice(
            ["", "0", "-1", "1e400", "nan", "[[", "{}", '""', "9" * 5000, "true", "2020-01-01"]
        )
        path.write_text("".join(changed), encoding="utf-8")
        with suppress(BadInput):
            assert table.campaign.try_out(SetRules(read_rules(path, table.state.systems))).state.systems.resolved()


def test_stored_payloads(campaign_copy):
    random = Random(3)
    places = [("entries", "body")] * 4 + [
        ("entries", "detail"),
        ("spells", "body"),
        ("campaign", "rules"),
        ("checkpoints", "world"),
    ]
    for _ in range(8 * EFFORT):
        path, (table, column) = campaign_copy(), random.choice(places)
        with closing(sqlite3.connect(path)) as sql:
            row, payload = random.choice(
                sql.execute(f"SELECT rowid, {column} FROM {table} WHERE {column} NOT NULL").fetchall()
            )
        tamper(
            path,
            f"UPDATE {table} SET {column} = ? WHERE rowid = ?",
            json.dumps(mutated(json.loads(payload), random)),
            row,
        )
        for question in QUESTIONS:
            reply("-c", path, *question.split())


def test_flipped_bytes(campaign_copy):
    random = Random(4)
    for _ in range(8 * EFFORT):
        data = bytearray((path := campaign_copy()).read_bytes())
        for _ in range(5):
            # A page's structure is at its start.
            data[random.randrange(0, len(data), 4096) + random.randrange(random.choice([40, 4096]))] ^= (
                1 << random.randrange(8)
            )
        path.write_bytes(data)
        for question in QUESTIONS:
            reply("-c", path, *question.split())


def test_exported_campaigns(campaign_copy, tmp_path):
    random, source = Random(5), tmp_path / "all.json"
    export_campaign(campaign_copy(), source)
    text = source.read_bytes()
    for _ in range(10 * EFFORT):
        document = json.loads(text)
        mutated(document if random.random() < 0.2 else document["changes"], random)
        source.write_text(json.dumps(document))
        with suppress(SpellforgeError):
            assert reply("-c", import_campaign(source), "check")["ok"]


@pytest.fixture
def campaign_copy(tmp_path):
    return lambda: shutil.copy(FORMAT_1, tmp_path / "copy.spellforge")
