"""The journal for elsewhere: a game session as Markdown, and entries as CSV."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.forecast.recovery_time import pool_keys
from spellforge.campaign.state import State
from spellforge.campaign.status import outlook, running_words
from spellforge.core.clock import day_of, format_time, format_time_of_day
from spellforge.core.errors import BadInput
from spellforge.core.files import replacing
from spellforge.core.progress import Progress, no_progress
from spellforge.core.wording import number, signed, titled
from spellforge.exchange.formats.grid import NEEDS_GUARD
from spellforge.ledger.entry import paid_or_gained
from spellforge.storage.timeline import JournalLine, JournalQuery

_COLUMNS = "Entry,Session,Day,Time,Kind,Character,Summary,Change,Outcome,Dice,Notes,Override,Flag"
_REPORT_EVERY = 200  # entries


def summary(campaign: Campaign, session: int | None = None) -> str:
    """Where everyone stands at the end of a game session, what still runs, and its entries. The latest, by default."""
    state, timeline = campaign.state, campaign.timeline
    session = session or state.world.session
    if session > state.world.session:
        raise BadInput(f"There is no game session {session}. The latest is {state.world.session}.")
    if later := timeline.matching(JournalQuery(session=session + 1)):
        state = state.with_world(timeline.world_before(later[-1]))
    parts = {
        "The party": list(_party(state)),
        "Still running": list(_running(state)),
        "What happened": [_item(line) for line in reversed(timeline.page(JournalQuery(session=session)))],
    }
    heading = f"# {_plain(campaign.title)}: game session {session}\n\nIt is {format_time(state.world.clock)}.\n"
    return heading + "".join(f"\n## {name}\n\n" + "\n".join(lines) + "\n" for name, lines in parts.items() if lines)


def _party(state: State) -> Iterator[str]:
    """A list and not a table, which chat programs do not show."""
    for ctx in state.contexts():
        system, character = state.system_of(ctx), ctx.character
        pools = (character.pools[key] for key in pool_keys(state, ctx))
        amounts = ", ".join(f"{pool.spec.label} {number(pool.whole_points)} of {pool.maximum}" for pool in pools)
        facts = ". ".join(filter(None, (amounts, outlook(state, ctx), *map(titled, system.conditions(ctx)))))
        yield f"- **{_plain(character.name)}** ({_plain(system.tagline(ctx))}): {_plain(facts)}."


def _running(state: State) -> Iterator[str]:
    for ctx in state.contexts():
        for effect in state.system_of(ctx).running(ctx):
            yield f"- **{_plain(ctx.character.name)}**: {_plain(running_words(effect, ctx.now))}"


def _item(line: JournalLine) -> str:
    change = paid_or_gained(line.entry)
    figure = f" ({signed(change)})" if change else ""
    flag = f" ⚠ {_plain(line.warning)}" if line.warning else ""
    return f"- {format_time(line.at)} · {_plain(line.entry.summary)}{figure}{flag}"


def _plain(text: str) -> str:
    """On one line, with nothing that Markdown would act on."""
    return re.sub(r"[\\`*_\[\]<>~|&#]", r"\\\g<0>", " ".join(text.split()))


def write_csv(
    path: Path, campaign: Campaign, search: JournalQuery, progress: Progress = no_progress, last: int = -1
) -> int:
    """Writes the entries that match, oldest first, and returns how many."""
    with (
        campaign.reading(),
        replacing(path) as draft,
        draft.open("w", encoding="utf-8-sig", newline="") as file,  # the byte-order mark tells Excel that it is UTF-8
    ):
        places, writer = campaign.timeline.matching(search, limit=last)[::-1], csv.writer(file)
        writer.writerow(_COLUMNS.split(","))
        for done in range(0, len(places), _REPORT_EVERY):
            progress(done, len(places))
            lines = campaign.timeline.lines_at(places[done : done + _REPORT_EVERY])
            writer.writerows(_record(campaign, line) for line in reversed(lines))
    return len(places)


def _record(campaign: Campaign, line: JournalLine) -> list[object]:
    entry, detail = line.entry, campaign.timeline.detail(line)
    character, change = campaign.state.world.records.get(entry.character), paid_or_gained(entry)
    return [
        f"#{line.id}",  # as a number, 12.5 might be read as a date
        line.session,
        day_of(line.at),
        format_time_of_day(line.at),
        entry.kind,
        *map(_as_text, (character.name if character else "", entry.summary)),
        "" if change is None or entry.voided else number(change).replace("−", "-"),
        _as_text(detail.outcome),
        *(_as_text("; ".join(map(str, part))) for part in (detail.rolls, detail.notes, detail.overridden)),
        _as_text("Voided" if entry.voided else line.warning),
    ]


def _as_text(text: str) -> str:
    return f"'{text}" if NEEDS_GUARD.match(text) else text
