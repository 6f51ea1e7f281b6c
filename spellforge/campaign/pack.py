"""The game-night pack: all that a character needs to play a night on paper."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from spellforge.campaign.secrets import for_players
from spellforge.campaign.spellbook.spell_search import cards_of
from spellforge.campaign.state import State
from spellforge.campaign.status import outlook, running_words
from spellforge.cards.choice import SpellCard
from spellforge.cards.deck_style import back_of, deck_style
from spellforge.cards.faces import in_deck
from spellforge.cards.job import Pack, PrintJob
from spellforge.cards.options import PrintOptions
from spellforge.cards.play_sheet import PlaySheet, Track
from spellforge.core.clock import format_time, format_time_of_day
from spellforge.core.wording import signed, titled
from spellforge.ledger.pool import Pool
from spellforge.systems.context import CharacterContext
from spellforge.systems.contract import Fact, Section

_MOST_SECTIONS = 4  # a system puts what matters in play first


def job_for(
    state: State, kind: str, holder: CharacterContext | None, cards: list[SpellCard], options: PrintOptions, title: str
) -> PrintJob:
    """With no holder, a pack or a sheet is the whole party's. `title` is the campaign's.

    A pack's sheet lists every spell of its character, since some of their cards may be printed already.
    """
    packs = []
    if kind in ("pack", "sheet") and not (holder and holder.character.foe):
        state = for_players(state)
        holder = holder and state.context(holder.id)
    for ctx in ([holder] if holder else state.contexts()) if kind in ("pack", "sheet") else ():
        own = [card for card in cards if holder or (card.owner and card.owner.id == ctx.id)]
        packs.append(_pack(state, ctx, cards_of(state, ctx) if kind == "pack" else own))
    whose = holder.character.name if holder else ""
    return PrintJob(kind, cards, options, packs=tuple(packs), whose=whose, campaign=title)


def _pack(state: State, ctx: CharacterContext, listed: list[SpellCard]) -> Pack:
    system, style = state.system_of(ctx), deck_style(ctx)
    ready = system.ready(ctx)
    sheet = PlaySheet(
        name=ctx.character.name,
        subtitle=" · ".join(
            dict.fromkeys([system.title, *system.tagline(ctx).split(" · "), f"as of {format_time(ctx.now)}"])
        ),
        look=back_of(ctx, system, style).look,
        tracks=tuple(_tracks(state, ctx)),
        sections=(*_now(state, ctx), *islice((part for part in system.sections(ctx) if part.facts), _MOST_SECTIONS)),
        faces=tuple(card.face for card in listed),
        ready=frozenset(card.spell.name for card in listed if ready and card.spell.id in ready.spell_ids),
        ready_heading=ready.heading if ready else "",
    )
    references = system.reference_cards(ctx) if system.casts(ctx) else ()
    return Pack(sheet, tuple(in_deck(replace(face, system=system.title), ctx, system, style) for face in references))


def _tracks(state: State, ctx: CharacterContext) -> Iterator[Track]:
    for index, pool in enumerate(ctx.character.pools.values()):
        if pool.maximum > 0:
            own_words = not index and state.system_of(ctx).outlook(ctx)
            words = ("" if own_words else _recovery(pool, ctx.now), "" if index else outlook(state, ctx))
            yield Track(pool.spec.label, pool.maximum, pool.whole_points, " · ".join(filter(None, words)))


def _recovery(pool: Pool, now: int) -> str:
    recovery = pool.spec.recovery
    rate = recovery.rate_at(now)
    back = signed(recovery.refill_by) if recovery.refill_by and recovery.refill_by < pool.maximum else "All back"
    refill = "" if recovery.refill_at is None else f"{back} at {format_time_of_day(recovery.refill_at)}"
    return " · ".join(filter(None, (f"{signed(rate)} an hour" if rate else "", refill)))


def _now(state: State, ctx: CharacterContext) -> Iterator[Section]:
    system = state.system_of(ctx)
    facts = [Fact("Condition", titled(key)) for key in system.conditions(ctx)]
    facts += [Fact("Running", running_words(effect, ctx.world)) for effect in system.running(ctx)]
    yield Section("Right now", tuple(facts) or (Fact("Running", "Nothing"),))
