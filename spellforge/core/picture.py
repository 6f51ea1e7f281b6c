"""A player's own picture for a card."""

from typing import Literal

from msgspec import Struct

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg")

Crop = Literal["centre", "top", "bottom", "left", "right", "whole"]
CROPS: dict[Crop, str] = {
    "centre": "Keep the centre",
    "top": "Keep the top",
    "bottom": "Keep the bottom",
    "left": "Keep the left",
    "right": "Keep the right",
    "whole": "Show all of it",
}


class Picture(Struct, frozen=True, omit_defaults=True):
    data: bytes = b""  # a PNG, JPEG or SVG file
    crop: Crop = "centre"
    hash: str = ""  # only inside a campaign file, where it takes the place of `data`
