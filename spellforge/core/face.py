"""What one spell's card says, before any layout."""

from msgspec import Struct


class Look(Struct, frozen=True):
    colour: str = "#4a4560"  # dark enough for white text
    icon: str = "spell-book"  # a file in icons/game


class CardFace(Struct, frozen=True, kw_only=True):
    """Everything is plain text but `text`, which is Markdown."""

    title: str = ""
    badge: str = ""  # the cost, such as "12", "3–8" or "10+"
    subtitle: str = ""
    chips: tuple[tuple[str, str], ...] = ()  # icon and text, in a row under the subtitle
    stats: tuple[tuple[str, str], ...] = ()  # label and value, in two columns
    text: str = ""
    prices: tuple[tuple[str, str], ...] = ()  # heading and value, in a row under the text
    system: str = ""  # the left of the footer, and the back
    footnote: str = ""  # the right of the footer
    look: Look = Look()
    # For lists of spells, and never printed.
    kind: str = ""  # the subtitle without the school
    least_cost: int = 0
