"""Changing the colour and the icon of spells' cards."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QColorDialog, QGridLayout, QLineEdit, QListWidget, QListWidgetItem, QPushButton

from spellforge.cards.faces import face_of
from spellforge.cards.icons import game_icons
from spellforge.core.face import CardFace, Look
from spellforge.core.fields import match_key
from spellforge.core.spell import Spell
from spellforge.core.wording import counted, titled
from spellforge_ui.cards.preview import CardPreview
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.theme.colours import palette
from spellforge_ui.theme.icons import icon
from spellforge_ui.widgets.controls import STRETCH, button, column, row
from spellforge_ui.widgets.dialog import Dialog
from spellforge_ui.widgets.text import heading

COLOURS = {
    "Crimson": "#8f1f2c",
    "Brick": "#96301f",
    "Rust": "#8c451e",
    "Amber": "#96601a",
    "Gold": "#7d6410",
    "Umber": "#6b4a25",
    "Olive": "#5e5a26",
    "Leaf": "#38682c",
    "Emerald": "#23704a",
    "Teal": "#1b6b68",
    "Sea": "#1f6079",
    "Sapphire": "#234f91",
    "Indigo": "#3d3f86",
    "Violet": "#54408f",
    "Purple": "#6f3486",
    "Plum": "#86356f",
    "Rose": "#8e3450",
    "Slate": "#4b5568",
    "Charcoal": "#34313c",
    "Black": "#141318",
}
_SWATCHES_ACROSS = 10


def edit_look(controller: CampaignController, spells: Iterable[Spell]) -> list[Spell]:
    """Returns the spells with their new look, or none if it is cancelled.

    Only the look is stored, and only for spells that the campaign already has, so a design can be passed unsaved.
    """
    if not (spells := list(spells)):
        return []
    dialog = LookDialog(controller, spells)
    return [dialog.restyled(spell) for spell in spells] if dialog.ask() else []


class LookDialog(Dialog):
    def __init__(self, controller: CampaignController, spells: Sequence[Spell]) -> None:
        name = spells[0].name or "this spell" if len(spells) == 1 else counted(len(spells), "spell")
        super().__init__(controller.window, f"The look of {name}", "Apply", width=680)
        self._controller, self._spells = controller, spells
        self._changes: dict[str, str] = {}  # what was not touched stays as each spell has it
        self.preview = CardPreview()
        self.preview.setFixedSize(238, 356)
        self.swatches = {colour: self._swatch(name, colour) for name, colour in COLOURS.items()}
        grid = QGridLayout()
        grid.setSpacing(5)
        for index, swatch in enumerate(self.swatches.values()):
            grid.addWidget(swatch, *divmod(index, _SWATCHES_ACROSS))
        self.other = button("Other…", self._mix_colour, role="small", about="Any other colour")
        self.search = QLineEdit(placeholderText="Find an icon")
        self.search.setAccessibleName("Find an icon")
        self.search.setMaximumWidth(170)
        self.search.textChanged.connect(self._find_icons)
        self.icons = self._icon_list()
        self.kindred = QCheckBox("Also for the other spells of the same school or Power")
        self.kindred.setAccessibleName(self.kindred.text())
        self.usual = button("Use the usual look", partial(self._change, colour="", icon=""))
        self.buttons.insertWidget(0, self.usual)
        colour_row, icon_row = row(heading("Colour"), STRETCH, self.other), row(heading("Icon"), STRETCH, self.search)
        choices = column(colour_row, grid, icon_row, self.icons, self.kindred)
        self.body.addLayout(row(choices, self.preview, spacing=18))
        self._change()

    def restyled(self, spell: Spell) -> Spell:
        return replace(spell, **self._changes)

    def submit(self) -> bool:
        self._controller.write(self._save)
        return True

    def _save(self) -> None:
        with self._controller.campaign.exclusively():
            stored, ids = self._controller.state.spells, {spell.id for spell in self._spells}
            spells = [stored[spell.id] for spell in self._spells if spell.id in stored]
            if self.kindred.isChecked():
                kinds = set(map(self._kind, self._spells))
                spells += [spell for spell in stored.values() if spell.id not in ids and self._kind(spell) in kinds]
            if changed := [self.restyled(spell) for spell in spells if self.restyled(spell) != spell]:
                what = changed[0].name if len(changed) == 1 else counted(len(changed), "spell")
                self._controller.campaign.save_spells(changed, f"Change the look of {what}")

    def _face(self, spell: Spell) -> CardFace:
        state = self._controller.state
        return face_of(spell, state.systems[spell.system], state.owner_of(spell))

    def _kind(self, spell: Spell) -> tuple[str, Look]:
        return spell.system, self._face(replace(spell, colour="", icon="")).look

    def _swatch(self, name: str, colour: str) -> QPushButton:
        swatch = button("", partial(self._change, colour=colour), about=name)
        swatch.setFixedHeight(28)
        swatch.setStyleSheet(
            f"QPushButton {{ background: {colour}; padding: 0; border: 1px solid {palette().chosen} }}"
            f"QPushButton:focus, QPushButton:hover {{ border: 2px solid {palette().accent_text} }}"
        )
        return swatch

    def _icon_list(self) -> QListWidget:
        icons = QListWidget()
        icons.setAccessibleName("Icon")
        icons.setIconSize(QSize(30, 30))
        icons.setGridSize(QSize(40, 40))
        icons.setStyleSheet(
            f"QListView::item {{ padding-top: 3px; border: 1px solid transparent; border-radius: 6px }}"
            f"QListView::item:selected {{ background: {palette().chosen}; border-color: {palette().accent_text} }}"
        )
        icons.setViewMode(QListWidget.ViewMode.IconMode)
        icons.setMovement(QListWidget.Movement.Static)
        icons.setResizeMode(QListWidget.ResizeMode.Adjust)
        for name in game_icons():
            item = QListWidgetItem(icon(f"game/{name}", palette().text), "", icons)
            item.setSizeHint(QSize(38, 38))
            item.setToolTip(titled(name))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, titled(name))
        icons.itemSelectionChanged.connect(self._icon_picked)
        icons.itemClicked.connect(self._icon_picked)
        return icons

    def _icon_picked(self) -> None:
        if self.icons.selectedItems():
            self._change(icon=game_icons()[self.icons.currentRow()])

    def _find_icons(self, text: str) -> None:
        for index, name in enumerate(game_icons()):
            self.icons.setRowHidden(index, match_key(text) not in match_key(name))

    def _mix_colour(self) -> None:
        now = QColor(self._face(self.restyled(self._spells[0])).look.colour)
        if (colour := QColorDialog.getColor(now, self, "Card colour")).isValid():
            self._change(colour=colour.name())

    def _change(self, **changes: str) -> None:
        self._changes |= changes
        face = self._face(self.restyled(self._spells[0]))
        self.preview.show_face(face)
        for colour, swatch in self.swatches.items():
            swatch.setIcon(icon("ui/check", "#ffffff" if colour == face.look.colour.lower() else colour))
        self.icons.blockSignals(True)
        self.icons.setCurrentRow(game_icons().index(face.look.icon) if face.look.icon in game_icons() else -1)
        self.icons.blockSignals(False)
