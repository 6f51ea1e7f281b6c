"""A working system from three answers: what the pool is, what a spell costs, and how the pool comes back."""

import re
from collections.abc import Iterator

from spellforge.campaign.own_systems.grids import cell_value
from spellforge.campaign.own_systems.system_draft import SystemDraft
from spellforge.core import limits
from spellforge.core.clock import DAY, parse_duration
from spellforge.core.errors import BadInput, quoted
from spellforge.core.fields import Choice, Field, Number, Option, Text
from spellforge.core.form import Values, checked_name, fill
from spellforge.systems.from_data.definition import FORMAT, VERSION

POOL, COST, RECOVERY = "1 · What is the pool?", "2 · What does a spell cost?", "3 · How does it come back?"
_LEVEL = {"label": "Level", "min": 1, "max": 20}
_PRINTED = ("casting_time", "range", "duration")  # what nearly every game's cards show
_TIMED = {"casting_time": "takes", "duration": "lasts"}


def questions(values: Values) -> Iterator[Field]:
    yield Text("pool", "It is called", "Mana", group=POOL, longest=limits.NAME)
    sizes = {"per-level": "So much for each level", "table": "From a table by level", "own": "Each character’s own"}
    yield _choice("size", "Its size is", POOL, sizes)
    if values["size"] == "per-level":
        yield Number("per_level", "For each level", 5, group=POOL, low=1, high=10_000)
    elif values["size"] == "table":
        yield Text("sizes", "From level 1 up", "4, 6, 14, 17, 27", group=POOL)
    costs = {"table": "From a table by spell level", "sliders": "The sum of some sliders", "own": "Each spell’s own"}
    yield _choice("cost", "Its cost is", COST, costs)
    if values["cost"] == "table":
        yield Text("costs", "From level 1 up", "2, 3, 5, 6, 7", group=COST)
    elif values["cost"] == "sliders":
        yield Text("sliders", "The sliders", "Power, Range, Duration", group=COST)
    ways = {"rest": "All of it, after a rest", "dawn": "All of it, at dawn", "hourly": "A little every hour"}
    yield _choice("back", "It comes back", RECOVERY, ways)
    if values["back"] == "rest":
        yield Text("rest", "The rest lasts", "8h", group=RECOVERY)
    elif values["back"] == "hourly":
        yield Text("per_hour", "Each hour", "1", help="Such as 2, 1.5 or 10%.", group=RECOVERY)


def draft_from(title: str, given: Values) -> SystemDraft:
    """Raises BadInput."""
    answers = fill(questions, given).values
    draft = SystemDraft({"format": FORMAT, "version": VERSION, "id": "new", "title": checked_name(title)})
    pool = {"label": answers["pool"], "maximum": _size(draft, answers), "cost": _cost(draft, answers)}
    draft.add("pools", pool | _recovery(answers))
    for key in _PRINTED:
        if key not in draft.keys("spell"):  # it may be one of the sliders
            draft.put(("spell", key), {"kind": "text"})
            if key in _TIMED:
                draft.put(("casting", _TIMED[key]), key)
    if draft.faults:
        raise draft.faults[0]
    return draft


def _choice(key: str, label: str, group: str, words: dict[str, str]) -> Choice:
    return Choice(key, label, next(iter(words)), group=group, options=tuple(Option(*pair) for pair in words.items()))


def _size(draft: SystemDraft, answers: Values) -> str:
    if answers["size"] == "own":
        own = {"label": answers["pool"], "min": 0, "max": 1000, "default": 20}
        return f"caster.{draft.add('character', own)}"
    draft.add("character", dict(_LEVEL))
    if answers["size"] == "per-level":
        return f"{answers['per_level']} * caster.level"
    return f"{draft.add('tables', _numbers(answers['sizes']), 'size by level')}[caster.level]"


def _cost(draft: SystemDraft, answers: Values) -> str:
    if answers["cost"] == "own":
        return str(draft.add("spell", {"label": "Cost", "min": 0, "max": 100, "default": 1}))
    if answers["cost"] == "sliders":
        labels = filter(None, map(str.strip, answers["sliders"].split(",")))
        return " + ".join(str(draft.add("spell", {"label": label, "min": 1, "max": 5})) for label in labels)
    costs = _numbers(answers["costs"])
    draft.add("spell", {"label": "Level", "min": 0, "max": len(costs), "default": 1, "about": "Level 0 is free."})
    return f"{draft.add('tables', costs, 'cost by level')}[level]"


def _recovery(answers: Values) -> Values:
    if answers["back"] == "dawn":
        return {"at_dawn": "maximum"}
    if answers["back"] == "rest":
        length = answers["rest"] + ("h" if answers["rest"].isdigit() else "")
        if parse_duration(length) > DAY:
            raise BadInput("A rest lasts at most 24 hours.")
        return {"after_rest": {length: "maximum"}}
    amount = answers["per_hour"].replace(" ", "").replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,6}([./][0-9]{1,3})?%?", amount):
        raise BadInput(f"{quoted(answers['per_hour'])} is not an amount. Try 2, 1.5 or 10%.")
    return {"per_hour": f"maximum * {amount[:-1]} / 100" if amount.endswith("%") else amount}


def _numbers(text: str) -> list[object]:
    numbers = [cell_value(word) for word in re.split(r"[\s,;]+", text) if word]
    if word := next((word for word in numbers if isinstance(word, str)), "" if numbers else text):
        raise BadInput(f"{quoted(word)} is not a number. Write a table as 2, 3, 5, 6, 7.")
    return list(numbers)
