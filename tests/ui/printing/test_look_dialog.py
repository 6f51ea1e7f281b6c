from msgspec.structs import replace

from spellforge.core.spell import Spell
from spellforge_ui.printing.look_dialog import COLOURS, edit_look


def looks(table):
    return {
        spell.name: (spell.colour, spell.icon) for spell in table.state.spells.values() if spell.colour or spell.icon
    }


def clicking(player, *words):
    return lambda dialog: [player.click(word) for word in words]


def test_a_colour_and_an_icon_are_one_undo_step(page, player, table):
    def restyle(dialog):
        player.click("Plum")
        player.type("Find an icon", "raven")
        (shown,) = [item for item in map(dialog.icons.item, range(dialog.icons.count())) if not item.isHidden()]
        player.click(dialog.icons.viewport(), dialog.icons.visualItemRect(shown).center())
        player.click("Apply")

    player.choose("Whose spells", "Maren")
    with player.answering(restyle):
        player.click("Colour and icon…")
    assert looks(table) == dict.fromkeys(("Gale", "Hush"), (COLOURS["Plum"], "raven"))
    player.press("Ctrl+Z")
    assert looks(table) == {}


def test_a_whole_power_is_changed_and_what_was_not_touched_stays(page, player, table):
    table.campaign.save_spells([replace(table.state.spell("Hush"), icon="moon")])
    with player.answering(clicking(player, "Leaf", "Also for the other spells of the same school or Power", "Apply")):
        edit_look(player.controller, [table.state.spell("Gale")])
    assert looks(table) == {"Gale": (COLOURS["Leaf"], ""), "Hush": (COLOURS["Leaf"], "moon")}
    with player.answering(clicking(player, "Use the usual look", "Apply")):
        edit_look(player.controller, table.state.spells.values())
    assert looks(table) == {}


def test_an_unsaved_design_gets_its_look_and_stays_unsaved(page, player, table):
    revision = table.campaign.stamp
    with player.answering(clicking(player, "Teal", "Apply")):
        (spell,) = edit_look(player.controller, [Spell(name="", system="one-power")])
    assert spell.colour == COLOURS["Teal"]
    assert table.campaign.stamp == revision
