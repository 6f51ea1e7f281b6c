from msgspec.structs import replace

from spellforge.campaign.spellbook.spell_search import card_of
from spellforge.core.spell import Spell
from spellforge_ui.printing.look_chooser import COLOURS
from spellforge_ui.printing.look_dialog import edit_look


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
        icons = dialog.chooser.icons
        player.click(icons.viewport(), icons.visualRect(icons.model().index(0)).center())
        player.click("Apply")

    player.choose("Whose spells", "Maren")
    with player.answering(restyle):
        player.pick("More for the ticked spells", "Colour and icon")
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


def test_restyling_a_deck_leaves_the_other_decks_alone(page, player, table):
    table.add("Nyna", "one-power")
    table.campaign.save_spells([replace(table.state.spell("Gale"), owners=tuple(table.state.world.ids()))])
    player.catch_up()

    def colours(name):
        face = card_of(table.state, table.state.spell("Gale"), table.state.context(name)).face
        return face.look.colour, face.back.look.colour, face.back.name

    marens, nynas = colours("Maren"), colours("Nyna")
    assert marens[1] != nynas[1]
    player.choose("Whose spells", "Maren")
    with player.answering(clicking(player, "Plum", "Give the fronts this colour too", "Apply")):
        player.click("Style this deck…")
    assert colours("Maren") == (COLOURS["Plum"], COLOURS["Plum"], "Maren")
    assert colours("Nyna") == nynas
    player.press("Ctrl+Z")
    assert colours("Maren") == marens
