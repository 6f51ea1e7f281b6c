"""Opening the fixture of a released format."""

import shutil
from contextlib import closing

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.files.json_archive import import_campaign


def opened(fixture, form, folder):
    """A copy of it, made from its `file` or from its `export`."""
    if form == "file":
        path = shutil.copy(fixture, folder / "old.spellforge")
    else:
        path = import_campaign(fixture.with_suffix(".json"))
    return closing(Campaign(path))
