"""Reading a spell file or pasted text. Its content tells its format, and a format's libraries load only when needed."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spellforge.core import limits
from spellforge.core.errors import BadInput
from spellforge.core.progress import Progress, no_progress
from spellforge.core.spell import Spell
from spellforge.exchange.formats import chat, json_records
from spellforge.exchange.sheet import Sheet
from spellforge.exchange.tables.columns import guess
from spellforge.exchange.tables.conversion import spells_in
from spellforge.systems.registry import Systems

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods", ".json", ".jsonl", ".js")
_NOT_A_LIST = "It is not a spell list. Spellforge reads CSV, TSV, xlsx, ods and JSON."
_NOT_TEXT = "It holds bytes that are not text. Spellforge reads CSV, TSV, xlsx, ods and JSON."
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "It is an old xls workbook, or has a password. Save it as xlsx, with none.",
    b"SQLite format 3": "It is a campaign, and not a spell file. Copy its spells, or export them from it.",
    b"%PDF-": _NOT_A_LIST,
    b"{\\rtf": _NOT_A_LIST,
}
_QUICK = 100_000  # bytes, for which the only wait is for a format’s libraries, and a bar would just flash
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[][{"])')
_FENCED = re.compile(r"```\w*\n(.*)\n```", re.DOTALL)  # as a chat shows code
_SCRIPT = re.compile(r"(?:var|let|const) \w+\s*=\s*(\[.*\]);?", re.DOTALL)  # as rpg-cards keeps its own cards
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table)", re.IGNORECASE)


def read_spells(path: Path, system: str | None = None, systems: Systems | None = None) -> list[Spell]:
    """A file's spells, by the guess at its columns, and at its system where none is given. Raises BadInput."""
    systems = systems or Systems()
    sheet = read_file(path)
    plan = guess(sheet, systems, system)
    with naming_file(path.name):
        return spells_in(sheet, plan, systems).spells


def read_file(path: Path, tab: str = "", progress: Progress = no_progress) -> Sheet:
    """`tab` picks one sheet of a workbook."""
    with naming_file(path.name or str(path)):
        data = _bytes_of(path)
        progress = progress if len(data) > _QUICK else no_progress
        for start, refusal in _OTHER_FILES.items():
            if data.startswith(start):
                raise BadInput(refusal)
        if data.startswith(b"PK\3\4"):
            from spellforge.exchange.formats import workbook

            return _with_spells(workbook.read(data, tab, progress))
        if tab:
            raise BadInput("It is not a workbook, so it has no sheets to choose from.")
        if path.suffix.casefold() in (".json", ".jsonl"):
            return _with_spells(json_records.read(_decoded(data, json.detect_encoding(data)), progress))
        import chardet

        encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
        return read_text(_decoded(data, encoding), progress)


def read_text(text: str, progress: Progress = no_progress) -> Sheet:
    if len(text) > limits.FILE_BYTES:
        raise _too_large()
    text = text.lstrip("\ufeff").replace("\r\n", "\n")
    if wrapped := _FENCED.fullmatch(text.strip()) or _SCRIPT.fullmatch(text.strip()):
        text = wrapped[1]
    if "\0" in text:
        raise BadInput(_NOT_TEXT)
    if _MARKUP.match(text):
        raise BadInput(_NOT_A_LIST)
    if _JSON.match(text):
        return _with_spells(json_records.read(text, progress))
    if chat.fits(text):
        return chat.read(text)
    from spellforge.exchange.formats import delimited

    return _with_spells(delimited.read(text, progress))


@contextmanager
def naming_file(name: str) -> Iterator[None]:
    """Puts a file's name before what is wrong with it."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"Cannot read {name}. {error}") from error


def _bytes_of(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise BadInput(f"There is no file at {path}.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise _too_large()
        data = path.read_bytes()
    except OSError as error:
        raise BadInput(f"{error.strerror}.") from error
    if not data.strip():
        raise BadInput("It is empty.")
    return data


def _decoded(data: bytes, encoding: str | None) -> str:
    if encoding is None:
        raise BadInput(_NOT_TEXT)
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise BadInput(f"Some of it is not {encoding.upper()} text. Save it again as UTF-8.") from error


def _too_large() -> BadInput:
    return BadInput(f"It is larger than {limits.FILE_BYTES // 2**20} MB, which is the most.")


def _with_spells(sheet: Sheet) -> Sheet:
    if not (sheet.rows or sheet.spells):
        raise BadInput("It holds no spells.")
    return sheet
