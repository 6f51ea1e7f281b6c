"""Turning a command into entries. Each records what was asked, so that a correction can decide it again."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from spellforge.campaign import characters
from spellforge.campaign.commands import Act, AddCharacter, Begin, Cast, Command, EditCharacter, Note, SetRules, Wait
from spellforge.campaign.draft import Draft, recorded
from spellforge.campaign.house_rules import as_cells, rules_entry
from spellforge.campaign.passing import pass_time
from spellforge.campaign.quoting import read_action, read_cast, with_help
from spellforge.campaign.state import State
from spellforge.core.dice import SteadyDice
from spellforge.core.errors import BadInput, Refused
from spellforge.core.fields import DESCRIPTION
from spellforge.core.form import Form
from spellforge.core.ids import new_id
from spellforge.ledger.entry import Detail, Entry
from spellforge.systems.quote import Quote
from spellforge.systems.scene import Record, Scene

# A cast with any other outcome did not take effect.
_TOOK_EFFECT = "success"

Quoted = TypeVar("Quoted", Cast, Act)


def decide(draft: Draft, command: Command) -> None:
    match command:
        case AddCharacter():
            characters.add(draft, command)
        case EditCharacter():
            characters.edit(draft, command)
        case Cast():
            _cast(draft, command)
        case Act():
            _act(draft, command)
        case Wait():
            pass_time(draft, command)
        case Begin():
            _begin(draft, command)
        case Note():
            _note(draft, command)
        case SetRules():
            _set_rules(draft, command)


def rehearsed(state: State, commands: Iterable[Command]) -> Draft:
    """The commands decided with average dice."""
    draft = Draft(state, SteadyDice())
    for command in commands:
        decide(draft, command)
    return draft


def _cast(draft: Draft, command: Cast) -> None:
    scene, casting, quote = read_cast(draft.state, command)
    saved = casting.spell.values if casting.spell else {}
    chosen = Form((), casting.values).chosen(command.values)
    command = replace(
        _accepted(draft, scene, command, quote),
        spell=casting.spell.id if casting.spell else "",
        values={key: value for key, value in chosen.items() if value is not None or key in saved},
        name=casting.name,
        id=command.id or new_id(),
    )
    with draft.turn("cast", scene.id, command, quote) as turn:
        turn.record.cast_id = command.id
        _note_refusals(turn.record, command, quote)
        draft.state.system_of(scene).cast(turn, casting, quote)
        if quote.lasts and turn.record.outcome == _TOOK_EFFECT:
            turn.start(turn.cast_key("spell-"), "spell", turn.record.label, lasts=quote.lasts)


def _act(draft: Draft, command: Act) -> None:
    scene, action, form, quote = read_action(draft.state, command)
    chosen = {key: value for key, value in form.chosen(command.values).items() if value is not None}
    command = replace(_accepted(draft, scene, command, quote), action=action.key, values=chosen)
    with draft.turn("action", scene.id, command, quote) as turn:
        turn.record.summary = f"{scene.character.name}: {action.title}"
        _note_refusals(turn.record, command, quote)
        action.perform(turn, form.values)


def _accepted(draft: Draft, scene: Scene, command: Quoted, quote: Quote) -> Quoted:
    """The command with the override that it needs, if it has one. Raises BadInput or Refused."""
    if firm := [reason.text for reason in quote.reasons if reason.firm]:
        raise BadInput(" ".join(firm))
    if draft.replaying:
        return command
    if quote.reasons and not command.force:
        reasons = with_help(draft.state, scene, quote).reasons
        raise Refused(" ".join(f"{reason.text} [{reason.citation.rule}]" for reason in reasons))
    waived = tuple(dict.fromkeys(reason.citation.rule for reason in quote.reasons))
    return replace(command, character=scene.id, force=bool(waived), waived=waived)


def _note_refusals(record: Record, command: Cast | Act, quote: Quote) -> None:
    """An override covers the rules that the GM set aside. Any that refuse only since a correction are flagged."""
    for reason in quote.reasons:
        if command.force and (not command.waived or reason.citation.rule in command.waived):
            record.overridden += (reason.text,)
        else:
            record.flag = f"{record.flag} {reason.text}".lstrip()


def _set_rules(draft: Draft, command: SetRules) -> None:
    if not (command.values or draft.replaying):
        raise BadInput("No rule was given.")
    cells = as_cells(draft.state.systems, command.values)
    draft.add(rules_entry(draft.state, cells), Detail(recorded(SetRules(cells))))


def _begin(draft: Draft, command: Begin) -> None:
    state = draft.state
    with draft.turn("session", "", command) as turn:
        for scene in state.scenes():
            state.system_of(scene).begin_session(turn.of(scene.id))
        turn.record.summary = "A new game session begins"


def _note(draft: Draft, command: Note) -> None:
    text = replace(DESCRIPTION, label="The note").parse(command.text)
    if not text:
        raise BadInput("A note cannot be empty.")
    character = draft.state.scene(command.character).id if command.character else ""
    draft.add(Entry("note", text, character), Detail(recorded(Note(text, character))))
