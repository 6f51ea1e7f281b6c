"""Systems made from data, for tests."""

from pathlib import Path

LANTERNWORK_FILE = Path(__file__).parent / "toy" / "lanternwork.toml"
LANTERNWORK = LANTERNWORK_FILE.read_text("utf-8")
HEADING = 'format = "spellforge-system"\nversion = 1\nid = "own"\ntitle = "Own"\n'


def add_system(table, text):
    """`text` is a whole file, or what follows its heading."""
    from spellforge.campaign.own_systems.versions import adding

    return table.run(adding(text if "spellforge-system" in text else HEADING + text))
