"""A game session's recap, in Markdown: where everyone stands, what they cast, and what was news."""

import re
from collections import Counter
from collections.abc import Iterator

from spellforge.campaign import secrets
from spellforge.campaign.campaign import Campaign
from spellforge.campaign.state import State
from spellforge.campaign.status import running_words, standing_words
from spellforge.core.clock import format_time
from spellforge.core.errors import BadInput
from spellforge.core.wording import escape_markdown, listed
from spellforge.ledger.entry import Entry
from spellforge.storage.timeline import JournalLine, JournalQuery
from spellforge.systems.context import CharacterContext

_ROUTINE = 3  # a character who does something this often in a session is no longer news
_ALWAYS_NEWS = ("note", "rest", "rules")


def recap(campaign: Campaign, session: int | None = None, character: str = "", *, for_gm: bool = False) -> str:
    """Of the latest game session by default, as it ended. Unless it is `for_gm`, it holds no secret."""
    state, timeline, present = campaign.state, campaign.timeline, campaign.state.world
    session = session or present.session
    if session > present.session:
        raise BadInput(f"There is no game session {session}. The latest is {present.session}.")
    reader = state.context(character) if character else None
    if reader and reader.character.foe and not for_gm:
        raise BadInput(f"{reader.character.name} is a foe, whose recap is for the GM alone.")
    if later := timeline.matching(JournalQuery(session=session + 1)):
        state = state.with_world(timeline.world_before(later[-1]))
    lines = [line for line in timeline.page(JournalQuery(session=session, folded=False))[::-1] if _happened(line)]
    quotable = lines
    if not for_gm:
        state = secrets.for_players(state, present)
        lines = [line for line in lines if secrets.is_open(present, line.entry)]
        quotable = [line for line in lines if secrets.can_be_quoted(present, line.entry)]
    contexts = [ctx for ctx in state.contexts(foes=True) if reader is None or ctx.id == reader.id]
    if reader:
        lines, quotable = (
            [line for line in part if line.entry.character in ("", reader.id)] for part in (lines, quotable)
        )
    parts = {
        "Where you stand" if reader else "The party": [
            _standing(state, ctx) for ctx in contexts if not ctx.character.foe
        ],
        "Foes": [_standing(state, ctx) for ctx in contexts if ctx.character.foe],
        "Spells at hand": list(_ready(state, contexts)) if reader else [],
        "Still running": list(_running(state, contexts)),
        "Spells cast": list(_casts(state, lines)),
        "What happened": [_item(line, for_gm=for_gm) for line in _news(quotable)],
    }
    title = f"{escape_markdown(campaign.title)}: game session {session}" + (
        f", for {escape_markdown(reader.character.name)}" if reader else ""
    )
    heading = f"# {title}\n\nIt is {format_time(state.world.clock)}.\n"
    return heading + "".join(f"\n## {name}\n\n" + "\n".join(items) + "\n" for name, items in parts.items() if items)


def _happened(line: JournalLine) -> bool:
    """After a correction, an entry that can no longer be played stays in the journal and does nothing."""
    return bool(line.entry.effects or not line.entry.flag)


def _standing(state: State, ctx: CharacterContext) -> str:
    """An item of a list, and not a table's row, which chat programs do not show."""
    who = f"**{escape_markdown(ctx.character.name)}** ({escape_markdown(state.system_of(ctx).tagline(ctx))})"
    return f"- {who}: {escape_markdown(standing_words(state, ctx))}".removesuffix(": ")


def _ready(state: State, contexts: list[CharacterContext]) -> Iterator[str]:
    for ctx in contexts:
        if ready := state.system_of(ctx).ready(ctx):
            names = listed(state.spells[key].name for key in ready.spell_ids)
            yield f"- {escape_markdown(ready.heading)}: {escape_markdown(names or 'none')}"


def _running(state: State, contexts: list[CharacterContext]) -> Iterator[str]:
    for ctx in contexts:
        for effect in state.system_of(ctx).running(ctx):
            yield f"- **{escape_markdown(ctx.character.name)}**: {escape_markdown(running_words(effect, ctx.world))}"


def _casts(state: State, lines: list[JournalLine]) -> Iterator[str]:
    casts: dict[str, Counter[str]] = {}
    for line in lines:
        if line.entry.kind == "cast" and line.entry.label and line.entry.character in state.world.records:
            casts.setdefault(line.entry.character, Counter())[line.entry.label] += 1
    for key, spells in casts.items():
        names = listed(name if times == 1 else f"{name} ×{times}" for name, times in spells.most_common())
        yield f"- **{escape_markdown(state.world.records[key].name)}**: {escape_markdown(names)}"


def _news(lines: list[JournalLine]) -> Iterator[JournalLine]:
    """Notes, marches, rests, fights, and what a character did that was worth a mark on the chart and not routine."""
    times = Counter((line.entry.character, line.entry.label) for line in lines)
    for line in lines:
        entry = line.entry
        is_rare = entry.label and times[entry.character, entry.label] < _ROUTINE and not _is_a_scratch(entry)
        is_a_fight = entry.kind == "fight" and entry.summary.startswith(("A fight begins", "The fight ends"))
        is_a_march = entry.kind == "wait" and not (entry.folded or entry.summary.startswith(("Time passes", "Round ")))
        if entry.kind in _ALWAYS_NEWS or is_a_fight or is_a_march or (entry.kind in ("action", "event") and is_rare):
            yield line


def _is_a_scratch(entry: Entry) -> bool:
    """Healing, or a wound that did no more than take points."""
    return entry.label in ("Wounded", "Healed", "Mended") and not re.search(r"\b(down|dies|berserk)\b", entry.summary)


def _item(line: JournalLine, *, for_gm: bool) -> str:
    mark = " *(secret)*" if for_gm and line.entry.secret else ""
    return f"- {format_time(line.at)} · {escape_markdown(line.entry.summary)}{mark}"
