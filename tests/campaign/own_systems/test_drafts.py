"""The editor's model: first answers, pasted cells, renaming, and the balance chart."""

from itertools import product

import pytest

from spellforge.campaign.own_systems import grids
from spellforge.campaign.own_systems.first_questions import draft_from
from spellforge.campaign.own_systems.system_draft import SystemDraft
from spellforge.campaign.own_systems.trial import Trial
from spellforge.core.errors import BadInput
from spellforge.systems.from_data.reading import comments_of
from tests.own_systems import LANTERNWORK, add_system


@pytest.mark.parametrize(
    ("size", "cost", "back"),
    list(product(("per-level", "table", "own"), ("table", "sliders", "own"), ("rest", "dawn", "hourly"))),
)
def test_any_three_answers_give_a_working_system(table, size, cost, back):
    table.run(draft_from("Our Magic", {"size": size, "cost": cost, "back": back}).command(table.state.systems))
    table.add("Ana", "our-magic", activity="sleep")
    assert table.cast("Ana").facts["cost"] == {"table": 2, "sliders": 3, "own": 1}[cost]
    table.wait("1d")
    assert table.pool("Ana", "mana").current == {"per-level": 5, "table": 4, "own": 20}[size]


@pytest.mark.parametrize(
    "answers", [{"costs": "2, three"}, {"costs": ","}, {"rest": "2d"}, {"back": "hourly", "per_hour": "x"}]
)
def test_a_bad_answer_is_refused(answers):
    with pytest.raises(BadInput):
        draft_from("Ours", answers)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("2, 3, 5, 6, 7", [2, 3, 5, 6, 7]),
        ("2\t3\t5\n", [2, 3, 5]),
        ("Cost\r\n2\r\n2,5\t\r\n", [2, 2.5]),
        ("Level\tPoints\n1\t4\n2\t1,200\n", [4, 1200]),
        ("Level\t1\t2\t3\nPoints\t4\t6\t14", [4, 6, 14]),
        ("0\t0\n1\t10\n2\t60", {"0": 0, "1": 10, "2": 60}),
        ("Bard\t6\nCleric\t8", {"Bard": 6, "Cleric": 8}),
        ("Level\t1st\t2nd\n1st\t2\t—\n2nd\t3\n3rd\t4\t2", [[2, 0], [3], [4, 2]]),
    ],
)
def test_pasted_cells(text, rows):
    assert grids.table_of(grids.pasted(text)) == rows
    assert grids.table_of(grids.grid_of(rows)) == rows


def test_pasted_steps_count_up_where_they_have_no_number():
    assert grids.steps_of(grids.pasted("Touch, Near, Far", steps=True)) == {"Touch": 0, "Near": 1, "Far": 2}


def test_formulas_follow_a_new_name():
    draft = SystemDraft.copy_of(LANTERNWORK)
    assert draft.relabel("spell", "flame", "Minute") == "minute_2"
    assert draft.relabel("pools", "nerve", "Grit") == "grit"
    draft.rekey("spell", "power", "might")
    assert draft.get(("figures", "strain", "formula")) == "weight * (1 if minute_2 == caster.flame else 3/2)"
    assert draft.get(("actions", "flask", "gain")) == {"oil": "2d4", "grit": "-1"}
    assert not draft.faults


def test_a_saved_field_keeps_its_key():
    assert SystemDraft.editing(LANTERNWORK).relabel("spell", "power", "Might") == "power"


def test_a_change_made_elsewhere_meanwhile_is_not_overwritten(table):
    add_system(table, LANTERNWORK)
    draft = SystemDraft.editing(LANTERNWORK)
    add_system(table, LANTERNWORK.replace("5 + weight", "6 + weight"))
    with pytest.raises(BadInput, match="changed elsewhere"):
        draft.command(table.state.systems)
    draft.put(("title",), "Lanternwork II")
    assert draft.command(table.state.systems).id == "lanternwork-ii"


def test_casts_a_day():
    """Oil is 8, 12, 17, 23 and then 30, and 16 hours add 5⅓. Power 3 needs rank 2."""
    trial = Trial(LANTERNWORK, {})
    balance = trial.balance(trial.level_fields()[0], [{"power": 3}])
    assert (balance.levels, balance.casts) == (list(range(1, 11)), [[0, 5, 7, 9, 11, 11, 11, 11, 11, 11]])


def test_only_real_comments_are_gathered():
    text = "\n".join(['a = "x \\" # no" # one', "b = '#no'", 'c = """', '# no "" """', "d = '''# no'''", "  #two"])
    assert comments_of(text) == "# a: one\n#two\n"
    assert comments_of(comments_of(text)) == comments_of(text)
