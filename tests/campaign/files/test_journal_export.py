import csv

import pytest

from spellforge.campaign.files.journal_export import write_csv
from spellforge.campaign.play.commands import Begin, Note
from spellforge.storage.timeline import JournalQuery


@pytest.fixture
def played(table):
    table.add("Ilsa", "fifth-age", reason=7, schools="geomancy")
    table.spell("Stone *Bridge*", "fifth-age", school="geomancy", invocation=1, range=2, area=3, duration=5, effect=1)
    table.run(Begin())
    table.cast("Ilsa", "Stone *Bridge*")
    table.wait("20m")
    return table


def exported(table, folder, search=None):
    write_csv(folder / "journal.csv", table.campaign, search or JournalQuery())
    with (folder / "journal.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_has_a_row_an_entry_with_plain_numbers(played, tmp_path):
    rows = exported(played, tmp_path)
    assert [row["Kind"] for row in rows] == ["character", "session", "cast", "wait"]
    assert list(rows[2].values())[:9] == [
        *("#3", "2", "1", "08:00", "cast", "Ilsa", "Ilsa casts Stone *Bridge*", "-12", "success")
    ]
    assert (tmp_path / "journal.csv").read_bytes().startswith(b"\xef\xbb\xbfEntry,")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)"])
def test_text_never_becomes_a_formula(played, tmp_path, text):
    played.add(text, "fifth-age", reason=5, schools="geomancy")
    played.run(Note(f'{text}, "é"\nand more', text))
    (row,) = exported(played, tmp_path, JournalQuery(kinds=("note",)))
    assert (row["Character"], row["Summary"]) == (f"'{text}", f'\'{text}, "é"\nand more')


def test_no_cell_from_a_strangers_file_becomes_a_formula(table, tmp_path):
    table.run(Note("Hello"))
    table.campaign.database.sql.execute("UPDATE entries SET detail = ?", ('{"outcome": "=1+1"}',))
    table.campaign.database.sql.execute("UPDATE timeline SET warning = '=2+2'")
    write_csv(tmp_path / "out.csv", table.campaign, JournalQuery())
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1].endswith(",'=1+1,,,,'=2+2")
