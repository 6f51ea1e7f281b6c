"""The `import` and `export` commands."""

from collections.abc import Iterator
from pathlib import Path

import click

from spellforge.campaign.spellbook import importing
from spellforge.campaign.spellbook.importing import ImportResult, import_spells
from spellforge.campaign.spellbook.spell_lists import as_repeats, spells_of_campaign, starters, starters_for
from spellforge.campaign.spellbook.spell_search import SpellQuery, spells_matching
from spellforge.core.files import SUFFIX
from spellforge.core.wording import counted, listed
from spellforge.exchange.reading import naming_file, read_file
from spellforge.exchange.tables.columns import guess
from spellforge.exchange.tables.conversion import Problem, spells_in
from spellforge.exchange.writing import FORMATS
from spellforge_ui.cli.console import Console
from spellforge_ui.cli.layout import columns

_MOST_SHOWN = 50  # problems, for people


@click.command("import")
@click.argument("file", type=Path, required=False)
@click.option("--system", metavar="SYSTEM", help="Of the spells that name none. By default, the best fit.")
@click.option("--column", "corrections", metavar="HEADING=TARGET", multiple=True, help="Correct the guess at a column.")
@click.option("--sheet", "tab", metavar="NAME", default="", help="Read only this sheet of a workbook.")
@click.option("--starters", "from_starters", is_flag=True, help="Add the starter spells, in place of a FILE.")
@click.option("--preview", is_flag=True, help="Show the guess and the problems, and change nothing.")
@click.pass_obj
def import_(
    console: Console,
    file: Path | None,
    system: str | None,
    corrections: tuple[str, ...],
    tab: str,
    from_starters: bool,
    preview: bool,
) -> None:
    """Add spells from CSV, TSV, xlsx, ods, JSON or another campaign.

    A TARGET is one of the system's spell keys, or name, description, section, type, tags, flag, component, extra
    or ignore.
    """
    if from_starters == (file is not None):
        raise click.UsageError("Give either a FILE or --starters.")
    campaign = console.campaign
    systems = campaign.state.systems
    wanted = systems.named(system).id if system else None
    targets, problems, notes, exact = dict[str, str](), list[Problem](), list[str](), True
    if file is None:
        spells = as_repeats(campaign.state, starters(wanted) if wanted else starters_for(campaign.state))
    elif file.suffix.casefold() == SUFFIX:
        spells = [spell for spell in spells_of_campaign(file) if wanted in (None, spell.system)]
    else:
        sheet = read_file(file, tab)
        plan = guess(sheet, systems, wanted)
        for correction in corrections:
            heading, equals, target = correction.rpartition("=")
            if not equals:
                raise click.UsageError("Write --column as HEADING=TARGET, such as --column Circle=level.")
            plan = plan.corrected(heading.strip(), target)
        with naming_file(file.name):
            reading = spells_in(sheet, plan, systems)
        spells, problems, exact = reading.spells, reading.problems, reading.exact
        targets, notes = plan.targets, [*sheet.notes]
    if preview:
        result = importing.preview_import(campaign.state, spells, exact=exact)
    else:
        result = import_spells(
            campaign, spells, f"Import {file.name}" if file else "Add the starter spells", exact=exact
        )
    notes += result.notes
    used = list(dict.fromkeys(spell.system for spell in spells))
    facts = {"added": len(result.added), "repeats": result.repeats, "problems": problems, "notes": notes}
    heading = f"Read as {listed(systems[key].title for key in used)}." if used else ""
    console.reply(
        facts | {"systems": used, "columns": targets}, _lines(result, heading, targets, notes, problems, preview)
    )


def _lines(
    result: ImportResult,
    heading: str,
    targets: dict[str, str],
    notes: list[str],
    problems: list[Problem],
    preview: bool,
) -> Iterator[str]:
    yield f"{result.summary('Would add' if preview else 'Added')} {heading}".strip()
    yield from columns(((column, "→", target) for column, target in targets.items()), "  ")
    yield from notes
    yield from map(str, problems[:_MOST_SHOWN])
    if len(problems) > _MOST_SHOWN:
        yield f"… and {len(problems) - _MOST_SHOWN:,} more, which --json lists."


@click.command()
@click.argument("file", type=Path)
@click.option("--format", "file_format", type=click.Choice(list(FORMATS), case_sensitive=False))
@click.option("--system", metavar="SYSTEM", help="Only this system's spells.")
@click.option("--character", metavar="NAME", help="Only this character's spells.")
@click.pass_obj
def export(console: Console, file: Path, file_format: str | None, system: str | None, character: str | None) -> None:
    """Save the spells to FILE: .json, .csv, .tsv or .rpg-cards.json."""
    state = console.campaign.state
    query = SpellQuery(
        system=state.systems.named(system).id if system else "", owner=state.context(character).id if character else ""
    )
    spells = spells_matching(state, query)
    kind = importing.export(console.campaign, file, spells, file_format or "")
    console.reply(
        {"exported": len(spells), "file": file}, f"Saved {counted(len(spells), 'spell')} to {file}, as {kind}."
    )
