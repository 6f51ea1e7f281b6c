"""Several tags or names in one cell."""

import re
from collections.abc import Iterable
from functools import lru_cache

from spellforge.exchange.sheet import one_line

_ITEM = re.compile(r'\s*+(?:"((?:[^"]|"")*+)"\s*+(?=[,;|\n]|$)|([^,;|\n]+))')


@lru_cache(maxsize=256)
def read_tags(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, (one_line(found[2] or found[1].replace('""', '"')) for found in _ITEM.finditer(cell))))


def write_tags(tags: Iterable[str]) -> str:
    return ", ".join('"{}"'.format(tag.replace('"', '""')) if re.search('[,;|"]', tag) else tag for tag in tags)
