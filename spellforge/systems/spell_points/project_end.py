"""The three ways in which a project ends: finished, interrupted or abandoned."""

from collections.abc import Iterator
from functools import partial
from math import floor
from typing import Protocol

from spellforge.core.form import Values
from spellforge.systems.contract import Action, Event, Running
from spellforge.systems.quote import Quote, nonsense
from spellforge.systems.scene import Scene, Turn
from spellforge.systems.spell_points import bonding, long_work, permanency, recharging
from spellforge.systems.spell_points.project import BONDING, PERMANENCY, RECHARGING, Project, project_of
from spellforge.systems.spell_points.rules import Book


class Work(Protocol):
    """The module of one kind of project."""

    def finish(self, book: Book, turn: Turn, project: Project) -> None: ...

    def stop(self, book: Book, turn: Turn, project: Project) -> str:
        """End it early. Returns what came of the work so far."""


_WORK: dict[str, Work] = {BONDING: bonding, RECHARGING: recharging, PERMANENCY: permanency}


def events(book: Book, scene: Scene) -> Iterator[Event]:
    if project := project_of(scene):
        if (moment := long_work.interruption(book, scene, project)) is None:
            yield Event(project.finish, "finish", lambda turn: _WORK[project.kind].finish(book, turn, project))
        else:
            yield Event(moment, "interruption", partial(_interrupt, book, project))


def _interrupt(book: Book, project: Project, turn: Turn) -> None:
    if project.kind == PERMANENCY and permanency.has_done_todays_least(book, turn, project):
        permanency.slow_down(book, turn, project)
    else:
        turn.say(f"{long_work.cause(turn)}: {_WORK[project.kind].stop(book, turn, project)}", "Work stops")


def drop_work_on(book: Book, turn: Turn, item: str) -> None:
    """For an item that leaves the character's hands."""
    if (project := project_of(turn)) and project.about.get("item") == item:
        turn.note(f"Without the item, {_WORK[project.kind].stop(book, turn, project)}.")


def progress(scene: Scene, project: Project) -> str:
    return f"{min(floor(project.given_by(scene.now)), project.points):,} of {project.points:,} points"


def running(scene: Scene) -> Iterator[Running]:
    if project := project_of(scene):
        yield Running(f"{project.label} ({progress(scene, project)})", project.finish, ("abandon", {}), project=True)


def _quote_abandoning(book: Book, scene: Scene, values: Values) -> Quote:
    if (project := project_of(scene)) is None:
        text = f"{scene.character.name} has no project."
        return nonsense(text, book.cite("long_work"))
    lost = f"All the work so far is lost: {progress(scene, project)}."
    return Quote(risks=() if project.kind == RECHARGING else (lost,))


def _abandon(book: Book, turn: Turn, values: Values) -> None:
    if project := project_of(turn):
        turn.say(f"abandons the work: {_WORK[project.kind].stop(book, turn, project)}", "Work stops")


def actions(book: Book) -> Iterator[Action]:
    yield Action(
        key="abandon",
        title="Abandon the work",
        about="Give up a project, or miss a day of it. Only whole charges are kept.",
        quote=partial(_quote_abandoning, book),
        perform=partial(_abandon, book),
        relevant=lambda scene: project_of(scene) is not None,
        group=long_work.GROUP,
    )
