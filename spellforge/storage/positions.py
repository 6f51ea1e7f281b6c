"""Game order. A position is a decimal number, padded to sort as text. Unpadded, it is an entry's id."""

import re

from spellforge.core.errors import BadInput, quoted

_DIGITS = 9
FIRST = "0" * _DIGITS  # before every entry
LAST = "~"  # after every entry


def entry_id(position: str) -> str:
    return re.sub(r"^0+(?=\d)", "", position)


def position_of(entry: str) -> str:
    if not re.fullmatch(rf"#?[0-9]{{1,{_DIGITS}}}(\.[0-9]{{1,4000}})?", entry):
        raise BadInput(f"{quoted(entry)} is not an entry's id. The journal lists them.")
    whole, point, part = entry.removeprefix("#").partition(".")
    return whole.zfill(_DIGITS) + point + part


def after(position: str, count: int) -> list[str]:
    start = int(position.partition(".")[0]) + 1
    return [str(number).zfill(_DIGITS) for number in range(start, start + count)]


def between(low: str, high: str, count: int) -> list[str]:
    places = max(len(low), len(high), _DIGITS + 1) - _DIGITS - 1
    start, end = (int(bound.replace(".", "").ljust(_DIGITS + places, "0")) for bound in (low, high))
    while end - start <= count:
        start, end, places = start * 10, end * 10, places + 1
    step = (end - start) // (count + 1)
    digits = (str(start + step * index).zfill(_DIGITS + places) for index in range(1, count + 1))
    return [f"{digit[:_DIGITS]}.{digit[_DIGITS:].rstrip('0')}".rstrip(".") for digit in digits]
