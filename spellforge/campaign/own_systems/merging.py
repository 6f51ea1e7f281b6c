"""Carrying a correction of one version of a system into a later version."""

from typing import Any

from spellforge.campaign.play.commands import SetSystem
from spellforge.ledger.world import World
from spellforge.systems.from_data.book import book_of
from spellforge.systems.from_data.faults import Fault
from spellforge.systems.from_data.reading import comments_of, document_of, text_of


def on_top_of(corrected: World, old: World, command: SetSystem) -> SetSystem:
    """The changes that the command made to the `old` version, made to the corrected one if they fit it."""
    before, mended = old.systems.get(command.id), corrected.systems.get(command.id)
    if not (before and mended and command.definition) or before == mended:
        return command
    later = document_of(command.definition)
    merged = _merged(document_of(before), later, document_of(mended))
    if _same(merged, later):
        return command
    try:
        book_of(text := comments_of(command.definition) + text_of(merged))
    except Fault:
        return command
    return SetSystem(command.id, text)


def _merged(before: Any, later: Any, mended: Any) -> Any:
    """Where both changed the same thing, the later version wins. None is a part that is not there."""
    if _same(before, later):
        return mended
    if all(isinstance(part, dict) for part in (before, later, mended)):
        parts = {key: _merged(before.get(key), later.get(key), mended.get(key)) for key in later | mended}
        return {key: part for key, part in parts.items() if part is not None}
    return later


def _same(first: Any, second: Any) -> bool:
    return repr(first) == repr(second)  # the order of a slider's steps counts
