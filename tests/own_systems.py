"""Systems made from data, for tests."""

from pathlib import Path

LANTERNWORK_FILE = Path(__file__).parent / "toy" / "lanternwork.toml"
LANTERNWORK = LANTERNWORK_FILE.read_text("utf-8")
HEADING = 'format = "spellforge-system"\nversion = 1\nid = "own"\ntitle = "Own"\n'
TIDES = """
[character]
level = { min = 1, max = 10, default = 4 }
[spell]
level = { min = 0, max = 5, default = 1 }
reach = { steps = { Touch = 0, Near = 1, Far = 3 } }
[tables]
cost_by_level = [2, 3, 5, 6, 7]
[pools.brine]
maximum = "5 * caster.level"
cost = "cost_by_level[level] + reach"
after_rest = { 8h = "maximum" }
"""


def add_system(table, text):
    """`text` is a whole file, or what follows its heading."""
    from spellforge.campaign.own_systems.versions import adding

    return table.run(adding(text if "spellforge-system" in text else HEADING + text))
