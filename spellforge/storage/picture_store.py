"""Pictures, each stored once by its hash. A stored spell has the hash, and one in memory has the picture itself."""

import sqlite3

from msgspec.structs import replace

from spellforge.core.codec import Undecodable, from_row
from spellforge.core.spell import Spell


def with_picture_stored(sql: sqlite3.Connection, spell: Spell | None) -> Spell | None:
    if not (spell and spell.picture):
        return spell
    from hashlib import sha256

    digest = sha256(spell.picture.data).hexdigest()
    sql.execute("INSERT OR IGNORE INTO pictures VALUES (NULL, ?, ?)", (digest, spell.picture.data))
    return replace(spell, picture=replace(spell.picture, data=b"", hash=digest))


def with_pictures_read(sql: sqlite3.Connection, spells: dict[str, Spell]) -> dict[str, Spell]:
    """Spells with the same picture share it. Raises Undecodable for one that is missing."""
    read: dict[str, bytes] = {}
    for key, spell in spells.items():
        if not (picture := spell.picture):
            continue
        if picture.hash not in read:
            if not (row := sql.execute("SELECT data FROM pictures WHERE hash = ?", (picture.hash,)).fetchone()):
                raise Undecodable("a spell's picture is missing")
            read[picture.hash] = from_row(row[0], bytes)
        spells[key] = replace(spell, picture=replace(picture, data=read[picture.hash], hash=""))
    return spells
