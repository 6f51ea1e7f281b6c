"""The menu bar, which also holds the keys that work on every page."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from spellforge.campaign.commands import Begin, EditCharacter, Wait
from spellforge.core.clock import HOUR
from spellforge.storage import settings
from spellforge_ui.party.opening import open_character
from spellforge_ui.session.actions import AppAction
from spellforge_ui.theme.style import THEMES
from spellforge_ui.widgets.controls import filled_on_show, menu_item, ticked
from spellforge_ui.window import campaigns, recovery
from spellforge_ui.window.about import show_about, show_keys
from spellforge_ui.window.desk import Desk
from spellforge_ui.window.play import ASK_DICE, ASK_DICE_IN_WAITS, asks_for_dice, play
from spellforge_ui.window.scale import SCALES, choose_scale, chosen_scale
from spellforge_ui.window.workspace import PAGES, Workspace


def fill_menus(workspace: Workspace, menus: Mapping[str, QMenu]) -> None:
    """Give it empty menus. Their items act on this workspace's campaign."""
    desk, window = workspace.desk, workspace.desk.window

    def add(title: str, *groups: Mapping[AppAction, Callable[[], object]]) -> list[QAction]:
        """With a line above each group but a menu's first."""
        added = []
        for index, group in enumerate(groups):
            if index:
                menus[title].addSeparator()
            added += [action.add_to(menus[title], work) for action, work in group.items()]
        return added

    def submenu(title: str, words: str, fill: Callable[[Desk, QMenu], object]) -> None:
        filled_on_show(menus[title].addMenu(words), partial(fill, desk))

    add(
        "File",
        {
            AppAction.NEW_CAMPAIGN: lambda: campaigns.start_new(desk),
            AppAction.OPEN: lambda: campaigns.open_another(desk),
        },
    )
    submenu("File", "Open &recent", _fill_recent)
    add(
        "File",
        {AppAction.SAVE_COPY: lambda: campaigns.save_copy(desk), AppAction.RENAME: lambda: campaigns.rename(desk)},
        {
            AppAction.BACK_UP: lambda: recovery.back_up_now(desk),
            AppAction.RESTORE: lambda: recovery.choose_backup(desk),
            AppAction.CHECK: lambda: recovery.check(desk),
            AppAction.EXPORT_CAMPAIGN: lambda: recovery.export_campaign(desk),
            AppAction.IMPORT_CAMPAIGN: lambda: recovery.import_campaign(desk),
            AppAction.SHOW_FOLDERS: lambda: recovery.show_folders(desk),
        },
        {
            AppAction.SAVE_PDF: lambda: workspace.print_page().save_pdf(),
            AppAction.PRINT: lambda: workspace.print_page().print_cards(),
        },
        {AppAction.QUIT: window.close},
    )
    undo, redo, _ = add(
        "Edit",
        {AppAction.UNDO: workspace.bar.undo.click, AppAction.REDO: workspace.bar.redo.click},
        {AppAction.HOUSE_RULES: partial(_edit_house_rules, desk)},
    )
    _offer_only_if(menus["Edit"], [undo], lambda: desk.campaign.undo_label)
    _offer_only_if(menus["Edit"], [redo], lambda: desk.campaign.redo_label)
    _, *of_the_chosen = add(
        "Party",
        {
            AppAction.ADD_CHARACTER: lambda: open_character(desk),
            AppAction.EDIT_CHARACTER: lambda: open_character(desk, desk.selection.current),
            AppAction.CLONE_CHARACTER: lambda: open_character(desk, desk.selection.current, clone=True),
            AppAction.ARCHIVE_CHARACTER: partial(_archive, desk),
        },
    )
    _offer_only_if(menus["Party"], of_the_chosen, lambda: desk.selection.current)
    submenu("Party", "&Bring back", _fill_archived)
    passing: dict[AppAction, Callable[[], object]] = {
        AppAction.PASS_TEN_MINUTES: workspace.bar.ten_minutes.click,
        AppAction.PASS_HOUR: workspace.bar.hour.click,
        AppAction.PASS_TIME: workspace.bar.clock.click,
        AppAction.REST: workspace.bar.rest.click,
        AppAction.TAKE_OFFER: workspace.toast.take_offer,
    }
    add("Party", {}, passing, {})
    submenu("Party", "&Dice", _fill_dice)
    add(
        "Spells",
        {
            AppAction.NEW_SPELL: lambda: workspace.forge().start_afresh(),
            AppAction.ADD_STARTERS: lambda: workspace.spellbook().add_starters(),
            AppAction.COPY_SPELLS_IN: lambda: workspace.spellbook().copy_from_campaign(),
        },
        {
            AppAction.IMPORT_SPELLS: lambda: workspace.spellbook().import_file(),
            AppAction.PASTE_SPELLS: lambda: workspace.spellbook().paste(),
            AppAction.EXPORT_SPELLS: lambda: workspace.spellbook().export_spells(),
        },
    )
    add(
        "Journal",
        {
            AppAction.BEGIN_SESSION: lambda: play(desk, Begin()),
            AppAction.ADD_NOTE: lambda: workspace.table().journal.add_note(),
            AppAction.INSERT_ENTRY: lambda: workspace.table().journal.insert_entry(),
            AppAction.FIND_ENTRY: lambda: workspace.table().journal.start_search(),
        },
        {
            AppAction.COPY_SUMMARY: lambda: workspace.table().journal.copy_summary(),
            AppAction.EXPORT_JOURNAL: lambda: workspace.table().journal.export_csv(),
        },
    )
    for index, (key, name) in enumerate(PAGES.items()):
        AppAction.TURN_PAGE.add_to(menus["View"], partial(_turn_to, workspace, key), index).setText(f"&{name}")
    menus["View"].addSeparator()
    submenu("View", "&Colours", _fill_themes)
    submenu("View", "Si&ze", _fill_scales)
    add(
        "Help",
        {
            AppAction.REFERENCE: partial(_show_reference, desk),
            AppAction.SHOW_KEYS: partial(show_keys, desk),
            AppAction.NEW_SAMPLE: lambda: campaigns.open_new_sample(desk),
            AppAction.ABOUT: partial(show_about, desk),
        },
    )
    for index in range(len(AppAction.CHOOSE_CHARACTER.value.keys)):
        AppAction.CHOOSE_CHARACTER.add_to(workspace, partial(_choose, desk, index), index)


def _edit_house_rules(desk: Desk) -> None:
    from spellforge_ui.house_rules.dialog import edit_house_rules

    edit_house_rules(desk)


def _show_reference(desk: Desk) -> None:
    from spellforge_ui.house_rules.dialog import show_reference

    show_reference(desk)


def _offer_only_if(menu: QMenu, actions: list[QAction], possible: Callable[[], object]) -> None:
    """They are greyed only while the menu is open, so that their keys never go stale."""

    def enable(enabled: bool) -> None:
        for action in actions:
            action.setEnabled(enabled)

    menu.aboutToShow.connect(lambda: enable(bool(possible())))
    menu.aboutToHide.connect(lambda: enable(True))


def _turn_to(workspace: Workspace, page: str) -> None:
    if first := workspace.turn_to(page).focusProxy():
        first.setFocus()


def _choose(desk: Desk, index: int) -> None:
    for key in list(desk.state.world.ids())[index : index + 1]:
        desk.selection.select(key)


def _archive(desk: Desk) -> None:
    if scene := desk.selection.current:
        play(desk, EditCharacter(scene.id, archived=True))


def _fill_archived(desk: Desk, menu: QMenu) -> None:
    for scene in desk.state.scenes(archived=True):
        if scene.character.archived:
            menu_item(menu, scene.character.name, partial(play, desk, EditCharacter(scene.id, archived=False)))
    if menu.isEmpty():
        menu.addAction("No one is archived").setEnabled(False)


def _fill_recent(desk: Desk, menu: QMenu) -> None:
    for path in settings.recent_campaigns():
        item = menu_item(menu, f"{path.stem}  ({path.parent})", partial(desk.campaign_wanted.emit, path, ""))
        ticked(item, path == desk.campaign.path)


def _fill_dice(desk: Desk, menu: QMenu) -> None:
    for key, asks, words in (
        (ASK_DICE, asks_for_dice(), "Ask for the dice of casts and actions"),
        (ASK_DICE_IN_WAITS, asks_for_dice(Wait(HOUR)), "Ask for the dice that are rolled as time passes"),
    ):
        ticked(menu_item(menu, words, partial(settings.remember, key, not asks)), asks)


def _fill_scales(desk: Desk, menu: QMenu) -> None:
    def choose(scale: int) -> None:
        choose_scale(scale)
        desk.say(f"Spellforge will be at {scale}% when it next starts")

    for scale in SCALES:
        ticked(menu_item(menu, f"{scale}%", partial(choose, scale)), scale == chosen_scale())


def _fill_themes(desk: Desk, menu: QMenu) -> None:
    def choose(key: str) -> None:
        settings.remember("theme", key)
        desk.theme_chosen.emit()

    for key, words in THEMES.items():
        ticked(menu_item(menu, words, partial(choose, key)), key == settings.recall("theme", str, "system"))
