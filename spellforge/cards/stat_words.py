"""A stat as an icon and a phrase that is clear without its label, such as “Lasts 1 hour”."""

from functools import lru_cache
from typing import NamedTuple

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


class StatLine(NamedTuple):
    icon: str  # a file in icons/stats
    words: str
    bold: bool = False


def stat_name(label: str) -> str:
    """Without the step of a slider, which a label such as “Range · 3” has."""
    return label.partition(" · ")[0]


@lru_cache(maxsize=1024)
def stat_line(label: str, value: str) -> StatLine:
    name = stat_name(label)
    icon = _ICONS.get(name.casefold(), _OTHER_ICON)
    return StatLine(icon, _phrase(icon, name, value, is_step=name != label), bold=icon == "zap" and bool(value))


def _phrase(icon: str, name: str, value: str, *, is_step: bool) -> str:
    is_figure, is_instant = value[:1].isdecimal(), value.casefold() == "instant"
    match icon:
        case _ if not value:
            return name
        case "timer" if is_instant:
            return "Cast instantly"
        case "timer":
            return f"Cast in {value}" if is_figure and " " in value else _labelled(name if is_figure else "Cast", value)
        case "hourglass" if is_instant:
            return "Lasts an instant"
        case "hourglass" if value.casefold().startswith(("instantaneous", "permanent", "concentration")):
            return value
        case "hourglass" if is_figure or value.casefold().startswith(("up to", "until")):
            return f"Lasts {value[0].lower()}{value[1:]}"
        case "circle-dashed" | "move-right" if is_step and value != "Personal":
            return value
        case "circle-dashed" if "-foot " in value:
            return value
        case "zap" if is_step and name == "Effect" and any(map(str.isdecimal, value)):
            figure = value.partition(", ")[2] or value  # without the step's word, such as Hindering
            return figure if " " in figure else f"Modifier {figure}"
        case "hand" if all(len(part.strip()) == 1 for part in value.partition("(")[0].split(",")):
            return value
    return _labelled(name, value)


def _labelled(name: str, value: str) -> str:
    return f"{name} {value}" if value[:1].isdecimal() else f"{name}: {value}"
