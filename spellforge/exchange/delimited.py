"""Reading CSV, TSV, and cells that were copied from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import count

import clevercsv

from spellforge.core import limits
from spellforge.core.errors import BadInput
from spellforge.core.progress import Progress, reported
from spellforge.exchange.grid import Line, line_of, table_in
from spellforge.exchange.sheet import Sheet, check_columns

_SEPARATORS = {",": "CSV", ";": "CSV with semicolons", "\t": "cells between tabs", "|": "cells between bars"}
_SAMPLE = 20_000  # characters from which the separator is told


def read(text: str, progress: Progress) -> Sheet:
    if text.count("\n") + text.count("\r") > limits.LINES:
        raise BadInput(f"It has more than {limits.LINES:,} lines, which is the most.")
    lines = io.StringIO(text, newline=None).readlines()
    dialect = clevercsv.Detector().detect(_sample(lines), delimiters=_SEPARATORS)
    separator = (dialect and dialect.delimiter) or ","
    return table_in(_SEPARATORS[separator], _lines(lines, separator, progress))


def _sample(lines: list[str]) -> str:
    """The top of the file with only its shape left, so that no prose is taken for quoting or escaping."""
    top = "".join(lines[:2000]).lstrip()[:_SAMPLE]
    return re.sub(r'[^,;\t|\n"]+', "a", re.sub(r'"[^"]*(?:"|$)', "a", top))


def _lines(lines: list[str], separator: str, progress: Progress) -> Iterator[Line]:
    reader = csv.reader(reported(lines, progress), delimiter=separator, skipinitialspace=True, strict=True)
    for number in count(1):
        first = reader.line_num
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if "field limit" in str(error):
                raise BadInput(
                    f"Row {number} has a cell of more than {limits.DESCRIPTION:,} characters, or an unclosed quote."
                ) from error
            if reader.line_num > first + 1 or "end of data" in str(error):
                raise BadInput(
                    f'Row {number} opens a quote (") and does not close it at the end of the cell.'
                ) from error
            cells = _with_loose_quotes(lines[first].rstrip("\n"), separator)
        if cells is None:
            return
        if any(cells):
            yield line_of(number, cells)


def _with_loose_quotes(line: str, separator: str) -> list[str]:
    """A line typed by hand, whose quotes within a cell are not doubled."""
    edge = re.escape(separator)
    cells = []
    for found in re.finditer(rf' *+(?:"(.*?)" *+|([^{edge}]*)){edge}', line + separator):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        check_columns(len(cells))
    return cells
