import time

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from spellforge.campaign.corrections.requests import Amend
from spellforge.campaign.play.characters import foes_like
from spellforge.campaign.play.commands import Cast, Fight, Note, Wait
from spellforge.campaign.play.fights import round_of
from spellforge.campaign.play.resting import TAKE_TURNS
from spellforge.core.clock import HOUR
from spellforge.ledger.entry import paid_or_gained
from spellforge.storage.timeline import JournalQuery
from spellforge_ui.session.actions import AppAction
from spellforge_ui.spellbook import export_dialog
from spellforge_ui.table.fight import roster
from tests.ui.driving import text_of
from tests.ui.evenings.test_spell_points import filling

SECRETS = ("Shaman", "Hex", "traitor")


@pytest.fixture
def party(player, table):
    for name in ("Corvin", "Hale", "Brand"):
        table.add(name, "spell-points", level=9, luck=0, activity="walking")
    table.add("Shaman", "spell-points", level=9, role="foe")
    for name, owners in {"Shield": ["Corvin", "Shaman"], "Hex": ["Shaman"]}.items():
        spell = table.spell(name, "spell-points", level=1, duration="2 rounds")
        table.campaign.save_spells([replace(spell, owners=tuple(table.state.context(key).id for key in owners))])
    player.catch_up()
    return player


def health(table):
    return [table.pool(name, "health").current for name in ("Corvin", "Hale", "Brand")]


def test_one_click_each_begins_a_fight_passes_a_round_and_ends_it(party, table):
    before = party.clicks
    party.click("Fight")
    party.click("Shield")
    party.click("Next round")
    fight = party.window.workspace.table().fight
    assert fight.rows[table.state.context("Corvin").id].standing.chips[0][0] == "Shield · last round"
    party.click("Next round")
    assert "Corvin: Shield ends." in text_of(fight.news)
    party.click("End the fight")
    assert (party.clicks - before, round_of(table.state.world), table.stats("Hale")["activity"]) == (5, None, "walking")


def test_three_targets_take_five_actions_and_one_undo(party, table):
    party.click("Fight")
    before = party.clicks
    for control in ("Tick Corvin", "Half for Hale", "Tick Brand"):
        party.click(control)
    QTest.keyClicks(party.window.focusWidget(), "13")
    party.click("Damage the ticked")
    assert (party.clicks - before + 1, health(table)) == (5, [-1, 6, -1])
    with party.answering(party.rolling([1])):
        party.click("Roll for Brand")
    for _ in range(2):
        party.click("Undo")
    assert health(table) == [12, 12, 12]


def test_damage_with_nobody_ticked_is_refused(party, table):
    party.click("Fight")
    with party.answering("OK"):
        party.click("Damage the ticked")
    assert table.campaign.undo_label == "A fight begins"


def test_the_fight_button_waits_for_health_or_a_foe(player, table):
    table.add("Ilsa", "fifth-age", schools="geomancy")
    player.catch_up()
    assert player.window.workspace.bar.fight.isHidden()
    with player.answering(
        filling(player, typed={"Name": "Draconian", "How many": "2"}, chosen={"System": "Spell points"})
    ):
        player.menu("Party", "Add foes")
    assert player.window.workspace.bar.fight.isVisible()
    assert len(player.window.workspace.rail.tiles) == 1


def test_nothing_that_is_meant_for_the_players_tells_of_a_foe(party, table, tmp_path):
    table.cast("Corvin", "Shield")
    table.cast("Corvin", level=3, special="vampiric-touch", target="Shaman")
    table.cast("Corvin", "Shield")
    table.cast("Shaman", "Hex")
    table.run(Note("Hale is the traitor", secret=True))
    party.catch_up()
    party.menu("View", "Players’ screen")
    screen = party.window.workspace.players_screen
    assert screen.card.accessibleDescription() == "Shield"
    with party.answering(party.clicking("Copy", "Close")):
        party.menu("Journal", "Recap")
    printing = party.page("Print")
    party.choose("Whose spells", "Every spell")
    shown = [
        QApplication.clipboard().text(),
        str(screen.party.standings),
        str([card.face for card in printing.picker.chosen]),
    ]
    assert [secret for secret in SECRETS for text in shown if secret in text] == []
    assert all("Corvin" in text or "Shield" in text for text in shown)


def test_a_rest_is_one_line_that_unfolds(party):
    view = party.page("Table").journal.view
    party.settle()
    before = view.entries.rowCount()
    with party.answering(filling(party, typed={"How long": "until 20:00"})):
        party.click("Rest…")
    counts = [view.entries.rowCount() - before]
    for _ in range(2):
        party.click(view.viewport(), view.visualRect(view.entries.index(0)).center())
        counts.append(view.entries.rowCount() - before)
    assert (view.entries.line(0).entry.summary, counts) == ("The party rests until 20:00", [1, 1 + 3 + 1 + 3, 1])

    def remembered(dialog):
        assert (dialog.length.text(), len(dialog.postures)) == ("until 20:00", 3)
        party.click("Cancel")

    with party.answering(remembered):
        party.click("Rest…")


def test_a_later_day_shows_where_everyone_stood_and_offers_a_session(party, table):
    table.cast("Corvin", "Shield")
    table.campaign.database.sql.execute("UPDATE changes SET made_at = ?", (int(time.time()) - 3 * 86400,))
    party.restart()
    assert "Corvin: Spell points 63 of 64" in text_of(party.window.workspace)
    party.click("Begin game session 2")
    assert party.controller.state.world.session == 2


def test_a_roll_takes_its_total(party, table):
    table.do("Corvin", "set-pool", value=0)
    party.catch_up()
    party.page("Table")
    with party.answering("Drink", filling(party, typed={"Total": "17"})):
        party.click("Potion")
    assert (party.pool("Corvin", "points"), "17 on 3d10" in party.toast) == (20, True)


def test_a_dragon_age_book_is_filled_in_one_dialog(player, table):
    table.add("Wren", "dragon-age")
    table.spell("Avalanche", "dragon-age", requirement="Spark")
    table.spell("Spark", "dragon-age")
    player.catch_up()
    player.page("Table")

    def fill(dialog):
        for choice in ("Avalanche: Known", "Spark: Mastered", "Write them in"):
            player.click(choice)

    def book(dialog):
        player.click("Write in spells…")
        player.click("Close")

    with player.answering(book, fill):
        player.pick("More", "Spell book")
    assert table.stats("Wren")["spells"] == {"Spark": "mastered", "Avalanche": "known"}


def test_the_rest_after_an_ambush_takes_up_the_night_and_its_watches(party, table):
    watches = {f"What {name} does": "Takes a turn on watch" for name in ("Corvin", "Hale", "Brand")}
    with party.answering(filling(party, chosen=watches, typed={"How long": "6h", "Ambushed after": "3h"})):
        party.click("Rest…")
    assert table.campaign.undo_label == "The party is ambushed after 3 h"
    party.click("Next round")
    party.click("End the fight")
    offered = []

    def accept(dialog):
        offered.append((dialog.length.text(), [box.currentData() for box in dialog.postures.values()]))
        party.click(dialog.confirm)

    for _ in range(2):
        with party.answering(accept):
            party.click("Rest…")
    assert offered == [("until 14:00", ["sleep", TAKE_TURNS, TAKE_TURNS]), ("6h", ["sleep"] * 3)]


def test_a_narrow_gauge_of_slots_still_names_its_level(player, table, monkeypatch):
    table.add("Archmage", "fifth-edition", level=18)
    player.catch_up()
    player.menu("Party", "Begin or end a fight")
    drawn = []
    monkeypatch.setattr(roster, "draw_line", lambda painter, box, words, *args, **keys: drawn.append(words) or 20)
    player.window.workspace.table().fight.grab()
    assert {"2nd", "5th", "9th"} <= set(drawn)


def test_a_rest_tells_of_no_more_mana_than_came_back(table):
    table.add("Wren", "dragon-age", mana=30, magic=4, activity="rest")
    table.do("Wren", "set-pool", value=28)
    table.wait("1h")
    assert "Wren recovers 2 mana" in [line.entry.summary for line in table.campaign.timeline.page(JournalQuery())]


def test_the_players_screen_puts_a_card_away_after_an_hour(party, table):
    party.menu("View", "Players’ screen")
    table.cast("Corvin", "Shield")
    shown = []
    for length in ("1h", "1m"):
        table.wait(length)
        party.catch_up()
        shown.append(party.window.workspace.players_screen.card.isVisible())
    assert shown == [True, False]


def test_a_long_recap_opens_at_its_top(party, table):
    for number in range(60):
        table.run(Note(f"Clue {number}"))
    party.catch_up()
    scrolled = []

    def read(dialog):
        party.settle()
        bar = dialog.reading.verticalScrollBar()
        scrolled.append((bar.value(), bar.maximum() > 0))
        party.click("Close")

    with party.answering(read):
        party.menu("Journal", "Recap")
    assert scrolled == [(0, True)]


def test_the_players_screen_shows_what_was_paid(party, table):
    party.menu("View", "Players’ screen")
    before = table.pool("Corvin", "points").current
    table.cast("Corvin", "Shield", caster_level=9)
    party.catch_up()
    paid = before - table.pool("Corvin", "points").current
    assert paid > 1
    assert party.window.workspace.players_screen.card._face.badge == str(paid)


def test_the_journal_shows_what_a_potion_restored(party, table):
    table.do("Corvin", "set-pool", value=60)
    table.do("Corvin", "potion", dice=[10, 10, 10])
    assert paid_or_gained(table.campaign.timeline.line(table.entry).entry) == 64 - 60


@pytest.mark.parametrize(
    ("total", "dragon", "summary"),
    [
        (14, None, "casts Spark · total 14"),
        (18, None, "casts Spark with 6 stunt points · total 18, Dragon die 6"),
        (17, 5, "casts Spark with 5 stunt points · total 17, Dragon die 5"),  # 17 cannot be made without doubles
        (4, None, "fails Spark · total 4"),  # no mishap is possible, and it is too far for chips
        (9, 6, "has a mishap with Spark · total 9, Dragon die 6"),
    ],
)
def test_three_dice_take_their_total_and_the_dragon_die_only_where_it_matters(player, table, total, dragon, summary):
    table.add("Wren", "dragon-age", magic=0, mana=30)
    table.spell("Spark", "dragon-age", tn=11)
    table.do("Wren", "learn", spell="Spark", mastered=False)
    player.catch_up()
    player.page("Table")

    def roll(dialog):
        filling(player, typed={"Total": str(total)})(dialog)
        if dragon:
            player.rolling([dragon])(dialog)
        if dialog.isVisible():
            player.click("Let it stand")

    with player.answering(roll):
        player.click("Spark")
    assert table.campaign.undo_label == f"Wren {summary}"


def test_a_march_sets_everyone_walking_and_is_named_in_the_journal(party, table):
    table.set("Hale", activity="sleep")
    table.set("Brand", activity="rest")
    table.do("Brand", "damage", amount=12)
    party.catch_up()

    def march(dialog):
        party.pick("Everyone", "Walks")
        filling(party, typed={"How long": "4h", "For the journal": "The party crosses the moor"})(dialog)

    with party.answering(march):
        party.menu("Party", "Pass time")
    assert table.campaign.undo_label == "The party crosses the moor for 4 h"
    assert [table.stats(name)["activity"] for name in ("Corvin", "Hale", "Brand")] == ["walking", "walking", "rest"]


def test_a_foe_who_will_stay_is_marked(party, table):
    party.click("Fight")
    table.add("Ogre", "spell-points", role="foe")
    party.catch_up()
    line = party.window.workspace.table().fight.rows[table.state.context("Ogre").id]
    assert not line.standing.chips
    table.run(Fight("keep", "Ogre"))
    party.catch_up()
    assert line.standing.chips[0][0] == "Stays after the fight"


def test_an_export_leaves_out_the_foes_spells_unless_asked(party, tmp_path, monkeypatch):
    monkeypatch.setattr(export_dialog, "ask_to_save", lambda *_: tmp_path / "spells.json")
    texts = []

    def export(dialog):
        if texts:
            party.click("With foes’ · 2")
        party.click(dialog.confirm)

    for _ in range(2):
        with party.answering(export):
            party.menu("Spells", "Export")
        texts.append((tmp_path / "spells.json").read_text("utf-8"))
    assert [[word in text for word in ("Shield", "Hex", "Shaman")] for text in texts] == [[1, 0, 0], [1, 1, 1]]


def test_the_list_of_keys_has_every_key(party):
    def read(dialog):
        assert [action for action in AppAction if action.value.place and action.value.use not in text_of(dialog)] == []
        party.click("Close")

    with party.answering(read):
        party.menu("Help", "Keys")


def test_twenty_fighters_fit_a_laptops_screen_with_a_casters_spells_open(party, table):
    party.click("Fight")
    table.campaign.execute(*foes_like(table.state, "Goblin", 16, "spell-points", {"class": "monster"}))
    party.catch_up()
    fight = party.window.workspace.table().fight
    assert len(fight.rows) == 20
    assert all(row.visibleRegion().boundingRect() == row.rect() for row in fight.rows.values())


def test_the_players_screen_outlasts_a_change_of_theme_and_marks_a_failed_cast(player, table):
    table.add("Ilsa", "fifth-age", reason=7, schools="geomancy")
    table.campaign.execute(Cast("Ilsa", values={"outcome": "failure"}, name="Bridge"))
    player.catch_up()
    player.menu("View", "Players’ screen")
    player.window.show_campaign(player.controller.campaign)
    screen = player.window.workspace.players_screen
    assert (screen.isVisible(), screen.card.accessibleDescription()) == (True, "Bridge: failure")


def test_a_running_spell_is_ended_from_its_fighters_menu(party, table):
    party.click("Fight")
    party.click("Shield")
    row = party.window.workspace.table().fight.rows[table.state.context("Corvin").id]
    QApplication.sendEvent(row, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint()))
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if action.text() == "End Shield (2 rounds left)").trigger()
    menu.close()
    assert not row.standing.chips


def test_ticks_outlast_a_change_of_colours_but_not_the_fight(party, table):
    party.click("Fight")
    party.click("Tick Corvin")
    party.click("Half for Hale")
    for colours in ("Light", "Dark"):
        party.menu("View", "Colours", colours)
        assert "Corvin and Hale (half)" in party.page("Table").fight.wounds.names.text()
    party.click(party.window.workspace.bar.end_fight)
    party.click("Fight")
    assert "0 ticked" in text_of(party.window)


def test_a_line_follows_a_spell_that_another_lends_and_takes_back(party, table):
    def chips():
        party.catch_up()
        return [words for words, _ in party.page("Table").fight.rows[table.state.context("Hale").id].standing.chips]

    party.click("Fight")
    table.cast("Corvin", level=4, special="imbue", target="Hale", spell="Shield", force=True)
    assert chips() == ["Imbued with Shield by Corvin"]
    table.do("Corvin", "end-imbue")
    assert chips() == []


def test_the_remainder_of_a_night_moves_with_a_corrected_clock(party, table):
    table.wait("30d")
    wait = table.entry
    with party.answering(filling(party, typed={"How long": "6h", "Ambushed after": "4h"})):
        party.click("Rest…")
    party.click("End the fight")
    table.campaign.correct(table.campaign.revise(Amend(wait, Wait(20 * HOUR))))
    party.catch_up()

    def read(dialog):
        assert dialog.length.text() == "until 10:00"  # from 08:00, after 20 hours and 6 more
        party.click("Cancel")

    with party.answering(read):
        party.click("Rest…")


def test_a_long_cast_in_a_fight_says_how_many_rounds_it_takes(player, table):
    table.add("Odo", "fifth-edition", level=1)
    table.spell("Find Familiar", "fifth-edition", level=1, casting_time="1 hour")
    table.run(Fight("begin"))
    player.catch_up()
    player.click("Find Familiar")
    assert "It takes 600 rounds (1 h)." in player.toast


def test_foes_have_health_in_any_game(player, table):
    table.add("Odo", "fifth-edition", level=1)
    table.run(Fight("begin"))
    player.catch_up()
    with player.answering(filling(player, typed={"Name": "Goblin", "Health": "7"})):
        player.click("Add foes…")
    table.do("Goblin", "damage", amount=5)
    assert table.pool("Goblin", "health").current == 7 - 5


def test_a_line_shows_at_once_that_someone_has_passed_out(party, table):
    party.click("Fight")
    table.do("Hale", "damage", amount=14)
    party.click("Next round")
    row = party.page("Table").fight.rows[table.state.context("Hale").id]
    with party.answering(party.rolling([20])):
        party.click("Roll for Hale")
    assert "Unconscious" in dict(row.standing.chips)
    party.click("Undo")
    assert "Unconscious" not in dict(row.standing.chips)


def test_the_players_screen_opens_where_it_was(party):
    party.window.workspace.show_players_screen().resize(700, 500)
    party.restart()
    assert party.window.workspace.show_players_screen().size().toTuple() == (700, 500)
