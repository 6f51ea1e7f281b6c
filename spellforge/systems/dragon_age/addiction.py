"""How much lyrium a character has had, and the habit that it can leave."""

from collections.abc import Iterator

from spellforge.core.clock import DAY, day_of
from spellforge.ledger.world import Ongoing
from spellforge.systems.contract import Event
from spellforge.systems.dragon_age.mage import HIGHEST_ABILITY
from spellforge.systems.scene import Scene, Turn

ADDICTED = "addicted"
_DOSE = "lyrium-dose-"
_REMEMBERED = (HIGHEST_ABILITY + 2) * DAY  # no Constitution needs a longer run


def record_dose(turn: Turn, strength: int) -> None:
    turn.start(turn.free_key(_DOSE), "timer", lasts=_REMEMBERED, data={"strength": strength})


def _doses(scene: Scene) -> list[Ongoing]:
    return list(scene.ongoing_under(_DOSE).values())


def today(scene: Scene) -> list[int]:
    """The strength of each dose since midnight."""
    return [dose.data["strength"] for dose in _doses(scene) if day_of(dose.since) == day_of(scene.now)]


def days_before_today(scene: Scene) -> int:
    """The unbroken run of days with a dose that ended yesterday."""
    days, run = {day_of(dose.since) for dose in _doses(scene)}, 0
    while day_of(scene.now) - run - 1 in days:
        run += 1
    return run


def addicted(scene: Scene) -> bool:
    return ADDICTED in scene.character.ongoing


def withdrawal_begins(scene: Scene) -> int | None:
    """The end of an addict's first dry day."""
    if not addicted(scene):
        return None
    last = max(one.since for one in (scene.character.ongoing[ADDICTED], *_doses(scene)))
    return (day_of(last) + 1) * DAY


def in_withdrawal(scene: Scene) -> bool:
    begins = withdrawal_begins(scene)
    return begins is not None and begins <= scene.now


def events(scene: Scene) -> Iterator[Event]:
    if (begins := withdrawal_begins(scene)) is not None and begins > scene.now:
        yield Event(begins, "withdrawal", lambda turn: turn.say("is in withdrawal from lyrium", "Withdrawal"))
