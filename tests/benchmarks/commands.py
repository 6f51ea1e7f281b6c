"""The command line, as whole processes: the large input against the small"""

from contextlib import closing
from functools import partial
from random import Random

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.spellbook.importing import export
from tests.benchmarks.campaigns import campaign_file, some_spells
from tests.benchmarks.timing import in_turn, python, report

spellforge = partial(python, "-m", "spellforge_ui")
_COMMANDS = (
    ("status", "Hero 0"),
    ("status",),
    ("quote", "Hero 1", "air=2"),
    ("cast", "Hero 1", "air=2", "--force"),
    ("undo",),
    ("wait", "8h"),
    ("forecast", "Hero 2"),
    ("log",),
    ("spell", "list"),
    ("rules", "show"),
    ("summary",),
    ("fight", "damage", "1", "Hero 2"),
)


def run(scratch):
    large, small = (campaign_file(scratch, size) for size in ("large", "small"))
    for command in _COMMANDS:
        works = (partial(spellforge, "-c", path, *command) for path in (large, small))
        report(" ".join(command), *in_turn(*works, rounds=3))
    packs = (
        partial(spellforge, "-c", path, "cards", scratch / "pack.pdf", "--pack", "--character", "Hero 1")
        for path in (large, small)
    )
    report("cards --pack, for one character", *in_turn(*packs, rounds=3))
    report("a fight of one round", *in_turn(*(partial(_fight, path) for path in (large, small)), rounds=3))
    report("check", *in_turn(*(partial(spellforge, "-c", path, "check") for path in (large, small)), rounds=1))
    lists = {count: _spell_list(scratch, count) for count in (10_000, 1_000, 3_190, 319)}
    imports = (partial(_import, scratch, lists[count]) for count in (10_000, 1_000))
    report("import 10,000 rows, against 1,000", *in_turn(*imports, rounds=2), 12)
    cards = (partial(spellforge, "cards", scratch / "cards.pdf", "--from", lists[count]) for count in (3_190, 319))
    report("cards for 3,190 spells, against 319", *in_turn(*cards, rounds=2), 11)


def _fight(path):
    for step in ("begin", "round", "end"):
        spellforge("-c", path, "fight", step)


def _spell_list(scratch, count):
    with closing(Campaign.create(scratch / f"list-{count}.spellforge")) as campaign:
        export(campaign, path := scratch / f"{count}.csv", campaign.save_spells(some_spells(count, Random(count))))
    return path


def _import(scratch, rows):
    path = scratch / "imported.spellforge"
    path.unlink(missing_ok=True)
    Campaign.create(path).close()
    spellforge("-c", path, "import", rows)
