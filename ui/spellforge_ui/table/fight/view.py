"""The Table during a fight: everyone on one screen, with the chosen character's spells under their line."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from spellforge.campaign.play.fights import has_wounds
from spellforge_ui.party.opening import add_foes
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.table.actions_panel import ActionsPanel
from spellforge_ui.table.fight.news import RoundNews
from spellforge_ui.table.fight.roster import HEIGHT, LOW_HEIGHT, FighterRow, Standings
from spellforge_ui.table.fight.wounds_bar import WoundsBar
from spellforge_ui.theme.colours import palette
from spellforge_ui.theme.icons import icon
from spellforge_ui.widgets.controls import STRETCH, Panel, button, column, row, scrolling
from spellforge_ui.widgets.text import heading, label

_AROUND_THE_ROWS = 330  # pixels for the news, the headings, the spells and the damage


class FightView(QWidget):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._controller = controller
        self.rows: dict[str, FighterRow] = {}
        self._standings = Standings()
        self._arranged: tuple[list[tuple[str, bool]], str] = ([], "")
        self.news, self.wounds = RoundNews(controller), WoundsBar(controller, self._marks)
        self.actions_panel = ActionsPanel(controller, in_a_row=True)
        self._party, self._foes, hidden = column(spacing=0), column(spacing=0), QLabel()
        hidden.setPixmap(icon("ui/eye-off", palette().muted).pixmap(14, 14))
        adding = button("Add foes…", partial(add_foes, controller), role="small", picture="plus")
        hint = label("hidden from the players · right-click one to keep it after the fight", "muted")
        foes = row(heading("Foes"), hidden, hint, STRETCH, adding)
        content = QWidget()
        content.setLayout(column(heading("The party"), self._party, foes, self._foes, STRETCH, spacing=5))
        self.actions_panel.setParent(content)
        self._area = scrolling(content)
        self.setLayout(layout := column(self.news, Panel(self._area), self.wounds, spacing=10))
        layout.setStretch(1, 1)
        self.wounds.done.connect(self.clear_marks)

    def refresh(self) -> None:
        state, chosen = self._controller.state, self._controller.selection.current
        contexts = state.contexts(foes=True)
        arrangement = ([(ctx.id, ctx.character.foe) for ctx in contexts], chosen.id if chosen else "")
        if arrangement != self._arranged:
            self._arrange(*arrangement)
        for ctx in contexts:
            self.rows[ctx.id].show_standing(self._standings.of(state, ctx))
        if chosen:
            self.actions_panel.show_character(chosen)
        self.news.refresh()
        self.wounds.setVisible(any(has_wounds(state, ctx) for ctx in contexts))
        self.wounds.follow_marks()

    def clear_marks(self) -> None:
        for fighter in self.rows.values():
            fighter.mark(ticked=False)
        self.setFocus()  # so that the number keys cast spells again

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.actions_panel.use_room(round(self.width() * 1.65), 0)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Lower lines, where that keeps more of the fight on the screen."""
        height = HEIGHT if len(self.rows) * HEIGHT <= self.height() - _AROUND_THE_ROWS else LOW_HEIGHT
        for fighter in self.rows.values():
            fighter.setFixedHeight(height)

    def _arrange(self, sides: list[tuple[str, bool]], chosen: str) -> None:
        self._arranged = (sides, chosen)
        for layout in (self._party, self._foes):
            while layout.takeAt(0):
                pass
        for key in self.rows.keys() - dict(sides).keys():
            self.rows[key].hide()
            self.rows.pop(key).deleteLater()
        for key, is_foe in sides:
            if key not in self.rows:
                self.rows[key] = FighterRow(self._controller, key)
                self.rows[key].marked.connect(self._marked)
            layout = self._foes if is_foe else self._party
            layout.addWidget(self.rows[key])
            self.rows[key].setChecked(key == chosen)
            if key == chosen:
                layout.addWidget(self.actions_panel)
        self.actions_panel.setVisible(bool(chosen))
        self._fit_rows()

    def _marks(self) -> dict[str, bool]:
        return {key: fighter.half.isChecked() for key, fighter in self.rows.items() if fighter.tick.isChecked()}

    def _marked(self) -> None:
        self.wounds.follow_marks()
        if self._marks():
            self.wounds.amount.setFocus()
            self.wounds.amount.selectAll()
