"""Beside the editor: how the trial character's pool recovers, and the system's balance."""

from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget

from spellforge.campaign.forecast.curves import Curve
from spellforge.campaign.own_systems.trial import WAKING_HOURS, Trial
from spellforge.campaign.state import State
from spellforge.core.clock import DAY, HOUR, WEEK
from spellforge.core.form import Values
from spellforge_ui.chart.composing import one_character
from spellforge_ui.chart.plot import Plot
from spellforge_ui.own_systems.balance_chart import COLOURS, BalanceChart
from spellforge_ui.widgets.controls import STRETCH, Panel, Segments, menu_button, menu_item, row, ticked
from spellforge_ui.widgets.text import heading, placeholder, tip

_BEHIND, _AHEAD = HOUR, DAY + 2 * HOUR
_MOST_LISTED = 40  # saved spells in the menu
_CASTS_A_DAY = (
    f"From full pools, with what comes back by the hour in {WAKING_HOURS} waking hours, and no rest. "
    "A spell that a limit refuses has none."
)


class TrialCharts(Panel):
    def __init__(self, campaign: State) -> None:
        super().__init__(spacing=4)
        self._campaign = campaign
        self._shown: tuple[Trial, Values, dict[str, int]] | None = None
        self._pool = self._level = ""  # where the GM has chosen one
        self._charted = ""  # the key of the pool or the level that is on the chart
        self._compared: dict[str, Values] = {}  # by name
        self.tabs = Segments({"recovery": "Recovery", "balance": "Balance"}, spacing=4)
        self.tabs.set_current("recovery")
        self.tabs.picked.connect(self._redraw)
        self.heading = heading()
        self.menu = menu_button("Show", self._fill_menu, role="small", about="What the chart shows")
        self.recovery, self.balance, self._empty = Plot(), BalanceChart(), placeholder("")
        self._stack = QStackedWidget()
        for page in (self.recovery, self.balance, self._empty):
            self._stack.addWidget(page)
        self.body.addLayout(row(self.heading, STRETCH, self.tabs, self.menu, spacing=6))
        self.body.addWidget(self._stack, 1)
        self.setMinimumHeight(190)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_trial(self, trial: Trial, design: Values, drawn: dict[str, int]) -> None:
        self._shown = (trial, design, drawn)
        self._redraw()

    def show_pool(self, key: str) -> None:
        if key != self._pool:
            self._choose(key, self._level)

    def _redraw(self) -> None:
        if self._shown:
            (self._draw_recovery if self.tabs.current == "recovery" else self._draw_balance)(*self._shown)

    def _say(self, words: str) -> None:
        self.heading.setText("")
        self._empty.setText(words)
        self._stack.setCurrentWidget(self._empty)

    def _draw_recovery(self, trial: Trial, design: Values, drawn: dict[str, int]) -> None:
        pools, now = trial.caster.character.pools, trial.caster.now
        if not (key := next((key for key in (self._pool, *drawn, *pools) if key in pools), "")):
            self._say("The trial character has no pool.")
            return
        self._charted, full = key, pools[key].maximum
        past = Curve([now - _BEHIND, now], [full, full], maximum=full, highest=full)
        picture = one_character(trial.state, trial.caster, key, past, _AHEAD, drawn, ())
        self.recovery.show_picture(picture, (now - _BEHIND, now + _AHEAD), (now - _BEHIND, now + WEEK))
        doing = {"active": "up and about", "rest": "resting", "sleep": "asleep"}[trial.sheet["activity"]]
        self.heading.setText(f"{pools[key].spec.label}, {doing}")
        self._stack.setCurrentWidget(self.recovery)

    def _draw_balance(self, trial: Trial, design: Values, drawn: dict[str, int]) -> None:
        if not (levels := trial.level_fields()):
            self._say("Add a number to the character sheet, such as a level, to see casts a day.")
            return
        level = next((field for field in levels if field.key == self._level), levels[0])
        self._charted = level.key
        spells = {"This design": design} | self._compared
        self.balance.show_balance(trial.balance(level, list(spells.values())), list(spells))
        self.balance.setToolTip(tip(_CASTS_A_DAY))
        self.heading.setText(f"Casts a day, by {level.label}")
        self._stack.setCurrentWidget(self.balance)

    def _fill_menu(self, menu: QMenu) -> None:
        if not self._shown:
            return
        trial, design, _ = self._shown
        if self.tabs.current == "recovery":
            for key, pool in trial.caster.character.pools.items():
                ticked(menu_item(menu, pool.spec.label, partial(self._choose, key, self._level)), key == self._charted)
            return
        menu_item(menu, "Keep this design on the chart", partial(self._compare, trial.design_words(design), design))
        saved = {spell.name: spell.values for spell in trial.saved_spells(self._campaign)[:_MOST_LISTED]}
        menu.addSeparator()
        for name, values in (self._compared | saved).items():
            ticked(menu_item(menu, name, partial(self._toggle, name, values)), name in self._compared)
        menu.addSeparator()
        for field in trial.level_fields():
            item = menu_item(menu, f"By {field.label}", partial(self._choose, self._pool, field.key))
            ticked(item, field.key == self._charted)

    def _choose(self, pool: str, level: str) -> None:
        self._pool, self._level = pool, level
        self._redraw()

    def _toggle(self, name: str, values: Values) -> None:
        if self._compared.pop(name, None) is None:
            self._compare(name, values)
        self._redraw()

    def _compare(self, name: str, values: Values) -> None:
        """The oldest makes way when the colours run out."""
        self._compared = dict([*self._compared.items(), (name, dict(values))][1 - len(COLOURS) :])
        self._redraw()
