"""Differences as a table, for an entry and for a correction's preview."""

from collections.abc import Sequence

from spellforge.campaign.corrections.differences import Difference
from spellforge_ui.theme.colours import palette
from spellforge_ui.widgets.reading import grid, inked

_MOST = 200  # rows


def before_and_after(found: Sequence[Difference]) -> str:
    muted, shown = palette().muted, found[:_MOST]
    rows = [
        (
            inked("" if above and above.who == one.who else one.who, bold=True),
            inked(one.what),
            inked(f"{one.before}  →  ", muted) + inked(one.after, bold=True),
        )
        for one, above in zip(shown, [None, *shown], strict=False)
    ]
    if len(found) > _MOST:
        rows.append(("", inked(f"and {len(found) - _MOST:,} more", muted), ""))
    return grid(rows if any(one.who for one in shown) else (row[1:] for row in rows))
