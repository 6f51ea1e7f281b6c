"""Any mix of play, corrections, undo, redo and reopening equals a fold of the permanent rows from scratch."""

import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.corrections.differences import differences, made_by
from spellforge.campaign.corrections.requests import Amend, Insert, Reinstate, Void
from spellforge.campaign.corrections.story import command_of
from spellforge.campaign.house_rules.rule_tables import cells_of
from spellforge.campaign.play.actions import offered_actions
from spellforge.campaign.play.characters import sheet_of, sheet_source
from spellforge.campaign.play.commands import Act, AddCharacter, Begin, Cast, EditCharacter, Note, SetRules, Wait
from spellforge.core.clock import CAMPAIGN_START, DAY, HOUR, MINUTE
from spellforge.core.codec import from_json
from spellforge.core.dice import Dice
from spellforge.core.errors import BadInput, Refused
from spellforge.core.fields import Choice, Choices, Number, Ranks, Switch
from spellforge.core.form import fill_leniently
from spellforge.core.spell import Spell
from spellforge.ledger.entry import Entry
from spellforge.ledger.fold import apply
from spellforge.ledger.world import World
from spellforge.storage import positions, timeline
from spellforge.storage.change_log import ChangeLog
from spellforge.systems.spells import casting_source, spell_source

CHANCE = st.integers(0, 2**32).map(Random)


def some_value(field, chance):
    match field:
        case Ranks():
            return None
        case Choices():
            return [option.key for option in chance.sample(field.options, min(len(field.options), field.most, 2))]
        case Choice():
            return chance.choice(field.options).key if field.options else None
        case Switch():
            return chance.random() < 0.3
        case Number():
            low, high = field.span or (field.low, field.high)
            middle = low if field.default is None else field.default
            return field.nearest(max(low, min(middle + chance.randint(-2, 5), high)))
    return "Somewhere"


def filled(source, chance, start=None, share=0.3):
    """A form with some of its fields changed, and every field that needs a value given one."""
    draft, seen = dict(start or {}), set()
    while field := next((field for field in fill_leniently(source, draft).fields if field.key not in seen), None):
        seen.add(field.key)
        if chance.random() < share or (field.key not in draft and not field.default and not field.optional):
            draft[field.key] = some_value(field, chance)
    return fill_leniently(source, draft).values


def some_newcomer(state, chance, system):
    name = f"{system} {chance.randrange(1000)}"
    return AddCharacter(name, system, filled(sheet_source(state.systems[system]), chance))


def some_command(state, chance):
    kind = chance.choice(["cast"] * 4 + ["act"] * 5 + ["wait"] * 4 + ["sheet", "sheet", "rules", "other"])
    if kind == "wait" or not state.contexts(foes=True):
        return Wait(chance.choice([45, 10 * MINUTE, HOUR, 90 * MINUTE, 7 * HOUR, DAY]))
    ctx = chance.choice(state.contexts(foes=True))
    system = state.system_of(ctx)
    if kind == "cast":
        spell = chance.choice([None, *(spell for spell in state.spells.values() if spell.system == system.id)])
        start = spell.values if spell else system.first_design
        values = filled(casting_source(system, ctx), chance, start, 0.15)
        return Cast(ctx.id, spell.id if spell else "", values, force=True)
    if kind == "act" and (actions := offered_actions(system, ctx)):
        action = chance.choice(actions)
        return Act(ctx.id, action.key, filled(partial(action.fields, ctx), chance), force=True)
    if kind == "sheet":
        return EditCharacter(ctx.id, filled(sheet_source(system, ctx), chance, sheet_of(state, ctx).values, 0.15))
    if kind == "rules" and system.rulebook.defaults:
        field = chance.choice(cells_of(system, chance.choice(list(system.rulebook.defaults)))).field
        return SetRules({field.key: chance.choice([None, some_value(field, chance)])})
    return chance.choice([Begin(), Note("A note", ctx.id), some_newcomer(state, chance, system.id)])


def everyone(state):
    world = state.world
    return world.clock, world.session, world.house_rules, {key: world.character(key) for key in world.records}


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "history.spellforge"
        self.take(Campaign.create(self.path))
        self.earlier, self.undone = [], []

    def teardown(self):
        self.campaign.close()
        self.folder.cleanup()

    def take(self, campaign):
        self.campaign = campaign
        campaign.database.sql.execute("PRAGMA synchronous = OFF")

    def lines(self):
        return self.campaign.timeline.span(positions.FIRST)

    def snapshot(self):
        return self.campaign.state.world, self.lines(), dict(self.campaign.state.spells)

    def change(self, work):
        """It is one undo step, or is refused and changes nothing."""
        before = self.snapshot()
        try:
            work()
        except (BadInput, Refused):
            assert self.snapshot() == before
        else:
            self.earlier.append(before)
            self.undone.clear()

    def execute(self, command, chance):
        self.change(lambda: self.campaign.execute(command, dice=Dice(random=chance)))

    def correct(self, correction, chance):
        def work():
            campaign, before = self.campaign, self.campaign.state
            warnings = {line.uid: line.warning for line in self.lines()}
            revision = campaign.revise(correction, Dice(random=chance))
            campaign.correct(revision)
            assert everyone(campaign.state) == everyone(revision.state), "the preview told the truth"
            assert all(difference.before != difference.after for difference in differences(before, campaign.state))
            for line in self.lines():
                flagged = (line.at, line.warning) in [(flag.at, flag.warning) for flag in revision.flags]
                assert flagged or line.warning in ("", warnings.get(line.uid))

        self.change(work)

    @initialize(chance=CHANCE)
    def gather(self, chance):
        for name, system in self.campaign.state.systems.items():
            for _ in range(5):
                if all(ctx.character.system != name for ctx in self.campaign.state.contexts(foes=True)):
                    self.execute(some_newcomer(self.campaign.state, chance, name), chance)
            values = filled(spell_source(system), chance, system.first_design)
            self.change(partial(self.campaign.save_spells, [Spell(name=name, system=name, values=values)]))
        self.play(chance)

    @rule(chance=CHANCE)
    def play(self, chance):
        for _ in range(6):
            self.execute(some_command(self.campaign.state, chance), chance)

    @rule(chance=CHANCE)
    def void(self, chance):
        if lines := self.lines():
            self.correct(Void(chance.choice(lines).id), chance)

    @rule(chance=CHANCE)
    def reinstate(self, chance):
        if voided := [line for line in self.campaign.timeline.onwards(positions.FIRST) if line.entry.voided]:
            self.correct(Reinstate(chance.choice(voided).id), chance)

    @rule(chance=CHANCE)
    def insert(self, chance):
        at = self.some_time(chance)
        self.correct(Insert(at, some_command(self.campaign.past(Insert(at, Begin())).state, chance)), chance)

    @rule(chance=CHANCE, moved=st.booleans(), same=st.booleans())
    def amend(self, chance, moved, same):
        with suppress(BadInput, IndexError):
            line = chance.choice(self.lines())
            old, at = command_of(self.campaign.timeline, line), self.some_time(chance) if moved else None
            then = self.campaign.past(Amend(line.id, old, at)).state
            self.correct(Amend(line.id, old if same else some_command(then, chance), at), chance)

    def some_time(self, chance):
        now = self.campaign.state.world.clock
        return chance.choice([chance.randint(CAMPAIGN_START, now), chance.choice([now, *(x.at for x in self.lines())])])

    @rule()
    def undo(self):
        if self.earlier:
            self.undone.append(self.snapshot())
            self.campaign.undo()
            assert self.snapshot() == self.earlier.pop()

    @rule()
    def redo(self):
        if self.undone:
            self.earlier.append(self.snapshot())
            self.campaign.redo()
            assert self.snapshot() == self.undone.pop()

    @rule(chance=CHANCE)
    def reopen(self, chance):
        before = self.snapshot()
        self.campaign.close()
        self.take(Campaign(self.path))
        assert self.snapshot() == before
        for line in chance.sample(before[1], min(len(before[1]), 2)):
            assert all(
                change.before != change.after for change in made_by(self.campaign.state, self.campaign.timeline, line)
            )

    @invariant()
    def equals_a_fold_from_scratch(self):
        campaign, world, lines, worlds = self.campaign, World(), [], {}
        uids = dict(campaign.database.sql.execute("SELECT id, uid FROM entries"))
        rows = [
            (at, uids[row], from_json(body, Entry)) for at, row, body in ChangeLog(campaign.database).live_entries("")
        ]
        assert len({uid for _, uid, _ in rows}) == len(rows)
        for ordinal, (position, uid, entry) in enumerate((row for row in rows if not row[2].voided), 1):
            warnings = []
            world = apply(world, entry, warnings)
            assert entry.elapsed >= 0
            lines.append(
                timeline.JournalLine(
                    position, uid, world.clock, world.session, "; ".join(dict.fromkeys(warnings)), entry
                )
            )
            worlds[position] = ordinal, world
        assert campaign.state.world == world
        assert self.lines() == lines
        sql = campaign.database.sql
        assert dict(sql.execute("SELECT position, ordinal FROM timeline WHERE NOT voided")) == {
            k: v[0] for k, v in worlds.items()
        }
        for position, ordinal, stored in sql.execute("SELECT * FROM checkpoints").fetchall():
            assert (ordinal, from_json(stored, World)) == worlds[position]

    @invariant()
    def no_maximum_or_rate_is_stale(self):
        assert self.campaign.state.derived((), everyone=True) == ()

    @invariant()
    def the_waits_add_up_to_the_clock(self):
        waits = [command_of(self.campaign.timeline, line) for line in self.lines() if line.entry.kind == "wait"]
        assert CAMPAIGN_START + sum(wait.seconds for wait in waits) == self.campaign.state.world.clock


@pytest.fixture
def _close_checkpoints(monkeypatch):
    for name, entries in (("_DENSE", 2), ("_SPARSE", 6), ("_DENSE_FOR", 8), ("_AT_A_TIME", 5)):
        monkeypatch.setattr(timeline, name, entries)


@pytest.mark.usefixtures("_close_checkpoints")
def test_any_history_equals_a_fold_from_scratch():
    run_state_machine_as_test(History, settings=settings(max_examples=20, stateful_step_count=20))
