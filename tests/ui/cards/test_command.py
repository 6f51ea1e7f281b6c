"""`spellforge cards`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from spellforge.core.spell import Spell
from spellforge_ui.cli import main
from tests.ui.cards.printed import read


@pytest.fixture
def cards(qapp, table, tmp_path, capsys, monkeypatch):
    """Runs the command on a campaign of three weaves, two of them Maren's. Gives the status and the JSON reply."""
    monkeypatch.chdir(tmp_path)
    table.add("Maren", "one-power")
    maren = (table.state.context("Maren").id,)
    table.campaign.save_spells(
        Spell(name=name, system="one-power", values={"air": 1}, owners=owners, tags=tags)
        for name, owners, tags in (("Hush", maren, ()), ("Gale", maren, ("Storm",)), ("Delve", (), ()))
    )

    def run(*words):
        status = main(["-c", str(table.campaign.path), "--json", "cards", *words])
        return status, json.loads(capsys.readouterr().out)

    return run


def titles(path="out.pdf"):
    return [page.text_on(card).split()[0] for page in read(path) for card in page.cards]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([], ["Delve", "Gale", "Hush"]),
        (["hush", "Delve"], ["Hush", "Delve"]),
        (["--character", "maren"], ["Gale", "Hush"]),
        (["--tag", "storm", "--copies", "2"], ["Gale", "Gale"]),
    ],
)
def test_it_prints_every_spell_unless_told_which(cards, words, expected):
    assert cards("out.pdf", *words)[0] == 0
    assert titles() == expected


def test_only_changed_cards_are_printed_again(cards, table):
    cards("out.pdf")
    assert cards("out.pdf", "--changed") == (1, {"error": "No card is new or changed since it was last printed."})
    table.spell("Kindle", "one-power", fire=1)
    cards("out.pdf", "--changed")
    assert titles() == ["Kindle"]


def test_a_spell_of_another_system_is_not_priced_from_the_characters_sheet(cards, table):
    table.spell("Bridge", "fifth-age", school="geomancy")
    assert cards("out.pdf", "Bridge", "--character", "Maren")[0] == 0
    assert "Maren" not in read("out.pdf")[0].text


def test_the_offset_is_remembered(cards):
    cards("out.pdf", "--backs", "long-edge")
    before = read("out.pdf")[1].cards[0]
    cards("test.pdf", "--calibration", "--offset", "1.5,-2")
    cards("out.pdf", "--backs", "long-edge")
    after = read("out.pdf")[1].cards[0]
    assert (after.x - before.x, after.y - before.y) == pytest.approx((1.5, -2), abs=0.02)


def test_blanks_a_sheet_and_pictures(cards):
    cards("out.pdf", "--only-blanks", "--blanks", "4", "--system", "fifth-age")
    assert read("out.pdf")[0].text.count("5th Age") == 4
    cards("out.pdf", "--sheet", "--character", "Maren")
    assert all(word in read("out.pdf")[0].text for word in ("Maren", "Gale", "Hush"))
    assert cards("pictures")[1]["files"] == len(list(Path("pictures").glob("*.png"))) == 3
    assert cards("deck", "--deck")[1]["files"] == 2


def test_a_letter_that_cannot_print_is_named(cards, table):
    table.spell("Rune \U0010fffd", "one-power", air=1)
    assert cards("out.pdf")[1]["missing_letters"] == ["\U0010fffd"]


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["out.pdf", "Gael"], 1, "Did you mean “Gale”?"),
        (["out.pdf", "--tag", "strom"], 1, "Did you mean “Storm”?"),
        (["out.pdf", "--size", "pokr"], 1, "Did you mean “poker”?"),
        (["out.pdf", "--size", "250x250", "--paper", "a4"], 1, "does not fit on A4"),
        (["out.pdf", "--copies", "0"], 1, "from 1 to 99"),
        (["out.pdf", "--bleed", "nan"], 1, "from 0 to 6 mm"),
        (["out.pdf", "--offset", "1,5,2"], 1, "is not an offset"),
        (["out.pdf", "--offset", "11,0"], 1, "from -10 to 10 mm"),
        (["out.pdf", "--system", "fifth-age"], 1, "no spells to print"),
        (["out.pdf", "--from", "absent.csv"], 1, "absent.csv"),
        (["out.pdf", "--sheet"], 2, "needs --character"),
        (["out.pdf", "--deck"], 2, "must be a folder"),
        (["absent/out.pdf"], 1, "Cannot write"),
        (["test.spellforge"], 1, "neither a .pdf file nor a folder"),
    ],
)
def test_bad_input_is_named_and_leaves_the_earlier_file(cards, words, status, cause):
    Path("out.pdf").write_bytes(b"earlier")
    result, reply = cards(*words)
    assert result == status
    assert cause in reply["error"]
    assert Path("out.pdf").read_bytes() == b"earlier"


def test_a_spell_file_prints_with_no_campaign_and_no_display(tmp_path):
    (tmp_path / "spells.csv").write_text("name,air,description\nGale,3,A **hard** wind.\n")
    environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QT_" not in key}
    command = [sys.executable, "-m", "spellforge_ui", "cards", "out.pdf", "--from", "spells.csv"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "Saved 1 spell on 1 page in out.pdf.\n")
    assert "A hard wind." in read(tmp_path / "out.pdf")[0].text


def test_a_spell_with_no_price_still_shows_what_its_file_said(cards):
    Path("spells.csv").write_text("name,level,range,description\nOdd,banana,30 feet,Words.\n")
    assert cards("out.pdf", "--from", "spells.csv", "--system", "spell-points")[0] == 0
    assert all(word in read("out.pdf")[0].text for word in ("Unpriced", "banana", "30 feet"))


def test_a_picture_from_the_command_line_prints_and_outlasts_a_campaigns_export(cards, table):
    Image.new("RGB", (60, 40), "red").save("art.webp")
    campaign = ["-c", str(table.campaign.path)]
    assert main([*campaign, "spell", "set", "Gale", "picture=art.webp", "crop=top"]) == 0
    assert main([*campaign, "campaign", "export", "all.json"]) == 0
    assert main(["campaign", "import", "all.json"]) == 0
    for style, pictures in (("illustrated", 1), ("classic", 0), ("ink-saving", 0)):
        assert main(["cards", "out.pdf", "Gale", "--style", style]) == 0
        assert read("out.pdf")[0].pictures == pictures


def test_a_pack_with_no_changed_card_still_has_the_sheet_and_the_references(cards):
    cards("out.pdf", "--character", "Maren", "--pack")
    assert "Gale" in read("out.pdf")[1].text
    assert cards("out.pdf", "--character", "Maren", "--pack", "--changed")[1]["spells"] == 0
    sheet, references = read("out.pdf")
    assert ("Gale" in sheet.text, "Gale" in references.text, "Burn-out" in references.text) == (True, False, True)
