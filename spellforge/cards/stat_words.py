"""A stat as an icon and a phrase that is clear without its label, such as “Lasts 1 hour”."""

import re
from functools import lru_cache
from typing import NamedTuple

from spellforge.core.face import Stat
from spellforge.core.wording import upper_first

_ICONS = {
    "invocation": "timer",
    "casting time": "timer",
    "range": "move-right",
    "area": "circle-dashed",
    "duration": "hourglass",
    "effect": "zap",
    "extra effect": "zap",
    "components": "hand",
    "save": "shield",
    "test": "shield",
    "difficulty": "dices",
    "target number": "dices",
    "steps": "sigma",
    "requirement": "book-open",
}
_OTHER_ICON = "sparkle"
_CLEARLY_AN_AREA = re.compile(r"-foot |\b(?:across|cubic|radius|cone|creatures?|persons?)\b", re.IGNORECASE)


class StatLine(NamedTuple):
    icon: str  # a file in icons/stats
    words: str
    bold: bool = False


@lru_cache(maxsize=1024)
def stat_line(stat: Stat) -> StatLine:
    icon = _ICONS.get(stat.label.casefold(), _OTHER_ICON)
    return StatLine(icon, _phrase(icon, stat), bold=icon == "zap" and bool(stat.value))


def _phrase(icon: str, stat: Stat) -> str:
    name, value, reading, is_step = stat.label, stat.words, stat.reading, stat.is_step
    is_figure, is_instant = value[:1].isdecimal(), value.casefold() == "instant"
    match icon:
        case _ if not value:
            return name
        case "timer" if is_instant:
            return "Cast instantly"
        case "timer" if value.endswith(" action") and not is_figure:
            return value
        case "timer":
            return f"Cast in {value}" if is_figure and " " in value else _labelled(name if is_figure else "Cast", value)
        case "hourglass" if is_instant:
            return "Lasts an instant"
        case "hourglass" if reading and stat.value == "Instant":
            return f"Instant or {reading}"
        case "hourglass" if value.casefold().startswith(("instantaneous", "permanent", "concentration")):
            return value
        case "hourglass" if (is_figure and not value.isdecimal()) or value.casefold().startswith(("up to", "until")):
            return f"Lasts {value[0].lower()}{value[1:]}"
        case "move-right" if reading[:1].isdecimal():
            return _labelled(name, reading)
        case "circle-dashed" | "move-right" if is_step and value != "Personal":
            return value
        case "circle-dashed" if _CLEARLY_AN_AREA.search(value):
            return value
        case "zap" if reading:
            figure = f"modifier {reading}" if reading[1:].isdecimal() else reading
            return upper_first(figure) if name == "Effect" else f"Also {figure}"
        case "hand" if all(len(part.strip()) == 1 for part in value.partition("(")[0].split(",")):
            return value
    return _labelled(name, value)


def _labelled(name: str, value: str) -> str:
    return f"{name} {value}" if value[:1].isdecimal() else f"{name}: {value}"
