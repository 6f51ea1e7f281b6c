"""Making and changing characters."""

from spellforge.campaign.commands import AddCharacter, EditCharacter
from spellforge.campaign.draft import Draft
from spellforge.campaign.state import State
from spellforge.core.errors import NameTaken, quoted
from spellforge.core.fields import Choice
from spellforge.core.form import FieldSource, Form, checked_name, fill, sketch
from spellforge.core.ids import new_id
from spellforge.core.wording import listed
from spellforge.ledger.effects import Archive, Join, Rename
from spellforge.systems.contract import AnySystem
from spellforge.systems.scene import Scene


def sheet_source(system: AnySystem, scene: Scene | None = None) -> FieldSource:
    return lambda values: system.sheet_fields(values, scene)


def sheet_of(state: State, scene: Scene) -> Form:
    """A character's form, as it stands."""
    system = state.system_of(scene)
    return sketch(sheet_source(system, scene), system.sheet(scene))


def quick_choices(sheet: Form) -> list[Choice]:
    """What changes often in play, such as activity and place."""
    return [field for field in sheet.fields if field.quick and type(field) is Choice]


def clone_of(state: State, character: str, name: str) -> AddCharacter:
    """The command that makes a rested copy of a character's sheet."""
    scene = state.scene(character)
    system = state.system_of(scene)
    return AddCharacter(name, system.id, sketch(sheet_source(system), system.sheet(scene)).values)


def add(draft: Draft, command: AddCharacter) -> None:
    system = draft.state.systems.named(command.system)
    key = command.id or new_id()
    name = _free_name(draft.state, command.name, key)
    form = fill(sheet_source(system), command.values)
    with draft.turn("character", key, AddCharacter(name, system.id, form.chosen(command.values), key)) as turn:
        turn.do(Join(key, name, system.id))
        system.create(turn, form.values)
        turn.say("joins the party")


def edit(draft: Draft, command: EditCharacter) -> None:
    state = draft.state
    scene = state.scene(command.character)
    system, before = state.system_of(scene), sheet_of(state, scene).values
    form = fill(sheet_source(system, scene), command.values, before)
    changes = {key: form.values.get(key) for key in before | form.values if form.values.get(key) != before.get(key)}
    name = None if command.name is None else _free_name(state, command.name, scene.id)
    given = form.chosen(command.values)
    told = changes or (given if name is None and command.archived is None else {})
    said = [f"{f.label.lower()} {f.show(told[f.key]) or 'none'}" for f in form.fields if told.get(f.key) is not None]
    with draft.turn("character", scene.id, EditCharacter(scene.id, given, name, command.archived)) as turn:
        turn.record.summary = f"{scene.character.name}: {listed(said) or 'sheet saved'}" + (
            ", as before" if said and not changes else ""
        )
        if changes:
            system.edit(turn, changes)
        if name and name != scene.character.name:
            turn.say(f"is now {name}" + (f", with {listed(said)}" if said else ""))
            turn.do(Rename(scene.id, name))
        if command.archived is not None:
            turn.do(Archive(scene.id, command.archived))
            turn.say("is archived" if command.archived else "rejoins the party")


def _free_name(state: State, wanted: str, own_id: str) -> str:
    name = checked_name(wanted)
    for key in state.world.ids(archived=True):
        other = state.world.records[key]
        if key != own_id and other.name.casefold() == name.casefold():
            raise NameTaken(f"There is already {'an archived' if other.archived else 'a'} character {quoted(name)}.")
    return name
