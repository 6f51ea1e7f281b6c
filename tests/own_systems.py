"""Systems made from data, for tests."""

from pathlib import Path

LANTERNWORK_FILE = Path(__file__).parent / "toy" / "lanternwork.toml"
LANTERNWORK = LANTERNWORK_FILE.read_text("utf-8")
HEADING = 'format = "spellforge-system"\nversion = 1\nid = "own"\ntitle = "Own"\n'
