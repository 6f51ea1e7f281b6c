import pytest
from msgspec.structs import replace

from spellforge.campaign.play.commands import Act
from spellforge.campaign.spellbook.spell_lists import duplicates, starters_for, with_tag
from spellforge.campaign.spellbook.spell_search import NOBODY, SpellQuery, SpellSearch
from spellforge.core.spell import Spell


@pytest.fixture
def find(table):
    """Ilsa has 9 points. Ash costs 5, Éclair 7, Blaze 12 and the weave Gust 3."""
    table.add("Ilsa", "fifth-age", reason=3, schools="pyromancy")
    ilsa, fire = table.state.context("Ilsa").id, {"school": "pyromancy"}
    table.campaign.save_spells(
        [
            Spell(name="Blaze", system="fifth-age", values=fire | {"range": 5, "effect": 4}, owners=(ilsa,)),
            Spell(name="Éclair", system="fifth-age", values={"school": "electromancy", "range": 3}, tags=("Storm",)),
            Spell(name="Ash", system="fifth-age", values=fire, description="What a blaze leaves.", favourite=True),
            Spell(name="Gust", system="one-power", values={"air": 2, "spirit": 1}, tags=("storm",)),
            Spell(name="Odd’s End", system="fifth-age", unpriced="Range is missing."),
        ]
    )
    finder = SpellSearch(table.state, table.state.spells)
    return lambda **asked: [spell.spell.name for spell in finder.find(SpellQuery(**asked))]


def test_search_ignores_case_accents_and_apostrophes_and_puts_names_first(find):
    assert find(text="ECL") == ["Éclair"]
    assert find(text="odd's") == ["Odd’s End"]
    assert find(text="blaze") == ["Blaze", "Ash"]


def test_typing_on_and_deleting_find_what_a_fresh_search_would(find):
    assert [find(text=text) for text in ("sto", "storm", "storm g", "storm", "blaze l")] == [
        ["Éclair", "Gust"],
        ["Éclair", "Gust"],
        ["Gust"],
        ["Éclair", "Gust"],
        ["Blaze", "Ash"],
    ]


def test_filters(find, table):
    ilsa = table.state.context("Ilsa").id
    assert find(system="one-power") == find(school="Air") == ["Gust"]
    assert find(school="Pyromancy") == ["Ash", "Blaze"]
    assert find(tag="STORM") == ["Éclair", "Gust"]
    assert find(owner=ilsa) == ["Blaze"]
    assert "Blaze" not in find(owner=NOBODY)
    assert find(favourites=True) == find(castable_by=ilsa) == ["Ash"]
    assert find(unpriced=True) == ["Odd’s End"]


def test_unpriced_spells_come_last_in_either_order_of_cost(find):
    assert find(order="cost") == ["Gust", "Ash", "Éclair", "Blaze", "Odd’s End"]
    assert find(order="cost", descending=True) == ["Blaze", "Éclair", "Ash", "Gust", "Odd’s End"]


def test_a_finder_follows_an_edit(table):
    spark = table.spell("Spark", "fifth-age")
    before = SpellSearch(table.state, {spark.id: spark})
    after = SpellSearch(table.state, {spark.id: replace(spark, name="Ember")}, before)
    assert (len(after.find(SpellQuery(text="ember"))), len(after.find(SpellQuery(text="spark")))) == (1, 0)


def test_copies_get_free_names_that_are_not_too_long(table):
    spark, long = table.spell("Spark", "fifth-age"), table.spell("x" * 300, "fifth-age")
    names = [spell.name for spell in table.campaign.save_spells(duplicates(table.state, [spark, spark, long]))]
    assert names == ["Spark (copy)", "Spark (copy 2)", "x" * 293 + " (copy)"]


def test_a_tag_is_not_doubled_by_its_case():
    spell = Spell(name="Gust", system="one-power", tags=("Storm",))
    assert [with_tag([spell], "storm", tagged=wanted)[0].tags for wanted in (True, False)] == [("Storm",), ()]


def test_the_starters_on_offer_follow_the_party(table):
    assert {starter.system for starter in starters_for(table.state)} == {
        "fifth-age",
        "fifth-age-d20",
        "one-power",
        "spell-points",
        "dragon-age",
    }
    table.add("Ilsa", "fifth-age", schools="pyromancy")
    assert {starter.system for starter in starters_for(table.state)} == {"fifth-age"}


def test_can_cast_now_tells_apart_spells_with_the_same_figures(table):
    table.add("Wynne", "dragon-age", level=9, magic=5, mana=80)
    table.add("Morrigan", "dragon-age", level=9, magic=5, mana=80)
    figures = {"school": "primal", "mana": 9, "tn": 10}
    names = ("Ash", "Blaze", "Arcane Bolt")
    table.campaign.save_spells([Spell(name=name, system="dragon-age", values=figures) for name in names])
    before = SpellSearch(table.state, table.state.spells)

    def castable(finder, who):
        return [spell.spell.name for spell in finder.find(SpellQuery(castable_by=table.state.context(who).id))]

    assert castable(before, "Wynne") == ["Ash", "Blaze"]
    table.run(Act("Wynne", "learn", {"spell": "Blaze"}))
    after = SpellSearch(table.state, table.state.spells, before)
    assert (castable(after, "Wynne"), castable(after, "Morrigan")) == (["Blaze"], ["Ash", "Blaze"])
