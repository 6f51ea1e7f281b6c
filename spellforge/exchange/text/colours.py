"""A card's colour as a file names it."""

import webcolors


def colour_called(text: str) -> str:
    """As `#rrggbb`, or nothing."""
    try:
        return webcolors.normalize_hex(text) if text.startswith("#") else webcolors.name_to_hex(text.replace(" ", ""))
    except ValueError:
        return ""
