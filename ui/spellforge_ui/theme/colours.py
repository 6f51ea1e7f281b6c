"""The dark and the light palette."""

from functools import lru_cache

from msgspec import Struct
from PySide6.QtGui import QColor


class Palette(Struct, frozen=True, kw_only=True):
    dark: bool
    window: str
    panel: str
    raised: str  # buttons and fields
    hover: str
    chosen: str  # a checked button or a selected row
    border: str
    track: str
    text: str
    muted: str
    accent: str  # fills
    accent_text: str
    on_accent: str
    good: str
    bad: str
    handle: str


DARK = Palette(
    dark=True,
    window="#17161c",
    panel="#201e27",
    raised="#2b2936",
    hover="#363343",
    chosen="#484359",
    border="#363343",
    track="#353240",
    text="#ece9e2",
    muted="#a5a1b3",
    accent="#e3b55b",
    accent_text="#e3b55b",
    on_accent="#1c1708",
    good="#62c28e",
    bad="#f08573",
    handle="#f6f1e8",
)
LIGHT = Palette(
    dark=False,
    window="#ebe7de",
    panel="#fbf9f4",
    raised="#f1ede3",
    hover="#e7e1d3",
    chosen="#ded4bb",
    border="#d6cfbf",
    track="#e2dccd",
    text="#26222d",
    muted="#676274",
    accent="#dca63c",
    accent_text="#8c5f06",
    on_accent="#1c1708",
    good="#23794b",
    bad="#b23622",
    handle="#ffffff",
)
_in_use = [DARK]


def palette() -> Palette:
    """The window is built anew when this changes, so a widget may keep what it reads."""
    return _in_use[0]


def use(chosen: Palette) -> None:
    _in_use[0] = chosen


@lru_cache(maxsize=256)
def _shade(colour: str, dark: bool) -> str:
    return colour if dark else QColor(colour).darker(128).name()


def shade(colour: str) -> str:
    """A system's bright colour, deepened where the background is light."""
    return _shade(colour, palette().dark)


def ink(colour: str) -> str:
    """A `shade`, deepened further where it is too pale to read as text."""
    return colour if palette().dark else QColor(colour).darker(140).name()


def faded(colour: str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result
