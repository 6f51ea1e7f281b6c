import pytest

from spellforge.core.clock import MINUTE


@pytest.mark.parametrize(
    ("sheet", "levels"),
    [
        ({}, 9 + 16),
        ({"class_": "bard"}, 9 + 16),
        ({"class_": "priest"}, 9 + 12),
        ({"class_": "ranger"}, 2 + 12),
        ({"class_": "paladin"}, 1 + 12),
        ({"class_": "paladin", "level": 3}, 12),
        ({"class_": "ranger", "level": 20}, 9 + 12),
        ({"bond": "item"}, 25 + 5),
        ({"bond": "staff-of-power"}, 25 + 10),
        ({"bond": "staff-of-the-magi"}, 25 + 10),
        ({"bond": "item", "items": "ring-of-wizardry", "ring_roll": 100}, 25 + 5 + 18),
        ({"items": "phylactery", "ring_roll": 100}, 25),
        ({"class_": "bard", "items": "ring-of-wizardry", "ring_roll": 100}, 25),
        ({"class_": "priest", "items": "ring-of-wizardry", "ring_roll": 100}, 21),
    ],
)
def test_the_limit(make, sheet, levels):
    assert make(**sheet).stats("Corvin")["memory"] == levels


@pytest.mark.parametrize(
    ("class_name", "item", "plain"), [("wizard", "ring-of-wizardry", 25), ("priest", "phylactery", 21)]
)
def test_the_rings_table(make, class_name, item, plain):
    table = make(class_=class_name, items=item, dice=[71])
    assert table.stats("Corvin")["memory"] == plain + 9
    for roll, more in {1: 5, 70: 5, 71: 9, 95: 9, 96: 14, 99: 14, 100: 18}.items():
        table.set("Corvin", ring_roll=roll)
        assert table.stats("Corvin")["memory"] == plain + more


@pytest.mark.parametrize(
    "edits",
    [
        [{"items": "phylactery"}],
        [{"items": "phylactery", "ring_roll": 100}],
        [{"items": "ring-of-wizardry,phylactery"}],
        [{"items": ""}, {"items": "phylactery"}],
    ],
)
def test_a_new_item_follows_the_roll_that_is_on_the_sheet(make, edits):
    table = make(class_="priest", items="ring-of-wizardry", ring_roll=100)
    assert [table.set("Corvin", **edit).rolls for edit in edits] == [()] * len(edits)
    assert table.stats("Corvin")["memory"] == 21 + 18


def test_memory_is_checked_only_once_it_is_used_and_only_for_saved_spells(make, book, refused):
    table = make()
    table.cast("Corvin", "Web")
    assert table.do("Corvin", "memorize", spell="Fireball").takes == 45 * MINUTE
    refused(r"Web is not in Corvin’s memory.*from_memory", table.cast, "Corvin", "Web")
    for _ in range(2):
        table.cast("Corvin", "Fireball")
    table.cast("Corvin", level=2)
    table.do("Corvin", "forget", spell="Fireball")
    refused("not in Corvin’s memory", table.cast, "Corvin", "Fireball")
    table.set("Corvin", tracks_memory=False)
    assert table.quote("Corvin", "Web").allowed


def test_swapping_takes_time_only_for_the_new_spells(make, book):
    table = make()
    table.do("Corvin", "prepare", spells="Fireball,Web,Sleep")
    assert table.do("Corvin", "prepare", spells="Fireball,Cone of Cold").takes == 75 * MINUTE
    ready = table.state.systems["spell-points"].ready(table.state.context("Corvin"))
    assert (ready.heading, ready.spell_ids) == (
        "In memory · 8 of 25 levels",
        (book["Fireball"].id, book["Cone of Cold"].id),
    )


def test_what_cannot_be_memorised(make, book, refused):
    table = make(level=5, intelligence=3)
    table.do("Corvin", "prepare", spells="Fireball,Lightning Bolt,Web")
    refused("That makes 9 spell levels, and Corvin can hold 8", table.do, "Corvin", "memorize", spell="Sleep")
    refused("from level 9", table.do, "Corvin", "prepare", spells="Cone of Cold")
    refused("priest spell", table.do, "Corvin", "prepare", spells="Bless")
    refused("already in memory", table.do, "Corvin", "memorize", spell="Web")
    refused("not in memory", table.do, "Corvin", "forget", spell="Sleep")


def test_a_deleted_spell_takes_no_room(make, book):
    table = make()
    table.do("Corvin", "prepare", spells="Fireball,Web")
    table.campaign.delete_spells([book["Fireball"].id])
    assert table.stats("Corvin")["memorised"] == 2
