"""The top of the Table: who it is, what they are doing and where, and their pools."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout

from spellforge.campaign.characters import quick_choices, sheet_of
from spellforge.campaign.commands import EditCharacter
from spellforge.campaign.forecast import pool_keys
from spellforge.core.fields import Choice
from spellforge.core.wording import number, titled
from spellforge.ledger.pool import Pool
from spellforge.systems.scene import Scene
from spellforge_ui.session.actions import AppAction
from spellforge_ui.theme.colours import palette
from spellforge_ui.theme.fonts import font
from spellforge_ui.widgets.controls import STRETCH, DropDown, Panel, pooled, row
from spellforge_ui.widgets.editors import ChoiceEditor
from spellforge_ui.widgets.gauge import paint_bar, pool_colour, pool_words
from spellforge_ui.widgets.text import Line, draw_line, heading_font, tip, title
from spellforge_ui.window.action_dialog import act
from spellforge_ui.window.desk import Desk
from spellforge_ui.window.play import play

_PER_ROW = 3


class PoolGauge(QAbstractButton):
    """A click sets the pool."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._shown: tuple[str, str, Pool, str] | None = None
        self._desk = desk
        self.setFixedHeight(44)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._set)

    def show_pool(self, scene: Scene, key: str, colour: str) -> None:
        pool = scene.character.pools[key]
        self._shown = (scene.id, key, pool, colour)
        recovery = pool.shape.recovery
        rate = f"{number(recovery.rate_at(scene.now))} an hour" if recovery.rate_at(scene.now) else ""
        self.setAccessibleName(pool_words(pool))
        self.setToolTip(tip("\n".join(filter(None, [pool_words(pool), rate, recovery.note, "Click to set it."]))))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        _, _, pool, colour = self._shown
        colours, top = palette(), QRectF(0, 0, self.width(), 26)
        with QPainter(self) as painter:
            used = draw_line(painter, top.adjusted(0, 3, 0, 0), f" / {pool.maximum}", font(), colours.muted, right=True)
            top.adjust(0, 0, -used - 3, 0)
            used = draw_line(painter, top, number(pool.whole), font(20, bold=True), colours.text, right=True)
            ink = colours.accent_text if self.hasFocus() else colours.muted
            draw_line(painter, top.adjusted(0, 3, -used - 6, 0), pool.shape.label, heading_font(), ink)
            paint_bar(painter, QRectF(0, 30, self.width(), 12), pool.current, pool.maximum, colour)

    def _set(self) -> None:
        if self._shown:
            act(self._desk, self._shown[0], "set-pool", start={"pool": self._shown[1]})


class Standing(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(spacing=4)
        self._desk = desk
        self.name, self.conditions = title(), Line(role="bad", face=font(13, bold=True))
        self.choices: list[ChoiceEditor] = []
        self.gauges: list[PoolGauge] = []
        self._keys: list[str] = []
        self._choice_row, self._grid = row(), QGridLayout()
        self._grid.setHorizontalSpacing(24)
        self.sheet = AppAction.SHOW_SHEET.button("Sheet…", self._open_sheet)
        AppAction.SHOW_SHEET.press(self.sheet)
        self.body.addLayout(row(self.name, self.conditions, STRETCH, self._choice_row, self.sheet))
        self.body.addLayout(self._grid)

    def show_character(self, scene: Scene) -> None:
        state = self._desk.state
        system, form = state.system_of(scene), sheet_of(state, scene)
        self.name.setText(scene.character.name)
        self.conditions.setText(", ".join(map(titled, system.conditions(scene))))
        fields = quick_choices(form)
        self._keys = [field.key for field in fields]
        for editor, field in zip(pooled(self.choices, len(fields), self._new_choice), fields, strict=True):
            editor.show_value(field, form.values.get(field.key))
            editor.box.setAccessibleName(field.label)
            editor.box.setToolTip(tip(field.label))
        keys = pool_keys(state, scene)
        for gauge, key in zip(pooled(self.gauges, len(keys), self._new_gauge), keys, strict=True):
            gauge.show_pool(scene, key, pool_colour(system, key))
        for place in range(_PER_ROW):
            self._grid.setColumnStretch(place, place < len(keys))

    def _new_choice(self, index: int) -> ChoiceEditor:
        editor = ChoiceEditor(Choice("", "", options=()))
        editor.box.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        editor.box.setMinimumHeight(30)
        editor.box.setMaximumWidth(240)
        editor.edited.connect(partial(self._choose, index))
        AppAction.QUICK_CHOICE.add_to(editor, editor.box.showPopup, index)
        self._choice_row.addWidget(editor)
        return editor

    def _new_gauge(self, index: int) -> PoolGauge:
        self._grid.addWidget(gauge := PoolGauge(self._desk), *divmod(index, _PER_ROW))
        return gauge

    def _choose(self, index: int, value: object) -> None:
        if (scene := self._desk.selection.current) is None:
            return
        key = self._keys[index]
        if value != sheet_of(self._desk.state, scene).values.get(key):
            play(self._desk, EditCharacter(scene.id, {key: value}))
            self.show_character(self._desk.state.scene(scene.id))

    def _open_sheet(self) -> None:
        from spellforge_ui.table.sheet_dialog import show_sheet

        if scene := self._desk.selection.current:
            show_sheet(self._desk, scene)
