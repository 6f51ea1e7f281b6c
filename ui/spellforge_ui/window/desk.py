"""The open campaign as the window's parts share it: who is chosen, and the one way to change anything."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from spellforge.campaign.campaign import Campaign
from spellforge.campaign.snapshot import ChangeSummary
from spellforge.campaign.state import State
from spellforge.core.errors import SpellforgeError
from spellforge.core.progress import Cancelled, Progress
from spellforge.storage import settings
from spellforge.storage.errors import StorageError
from spellforge.systems.scene import Scene
from spellforge_ui.widgets.dialog import progress, tell
from spellforge_ui.widgets.toast import Offer

T = TypeVar("T")
_LOOK_FOR_OTHERS = 1000  # milliseconds between looks for another writer's changes
_PAUSE = 500


class Desk(QObject):
    changed = Signal(ChangeSummary)
    selected = Signal()
    drawn_changed = Signal()
    said = Signal(str, object)
    storage_failed = Signal(str)
    spell_opened = Signal(object)  # a Spell, for the Forge
    print_wanted = Signal(list)  # spell ids, for the Print page

    def __init__(self, campaign: Campaign, window: QWidget) -> None:
        super().__init__(window)
        self.campaign = campaign
        self.window = window
        self.drawn: dict[str, int] = {}  # what the design in the Forge would take from the chosen character's pools
        self._chosen = self.recall("character", str, "")
        self._shown = campaign.snapshot
        self.wrote_at = 0.0  # work in the background gives way for a moment after this
        self._watch = QTimer(self, interval=_LOOK_FOR_OTHERS)
        self._watch.timeout.connect(self._look_for_others)
        self._watch.start()
        self._unkept: dict[str, object] = {}
        self._keeper = QTimer(self, interval=_PAUSE, singleShot=True)
        self._keeper.timeout.connect(self._keep)

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def scene(self) -> Scene | None:
        """The chosen character. There is one unless the party is empty."""
        ids = list(self.state.world.ids())
        return self.state.scene(self._chosen if self._chosen in ids else ids[0]) if ids else None

    def select(self, character_id: str) -> None:
        self._chosen = character_id
        self.keep_later("character", character_id)
        self.selected.emit()

    def show_drawn(self, drawn: dict[str, int]) -> None:
        if drawn != self.drawn:
            self.drawn = drawn
            self.drawn_changed.emit()

    def say(self, text: str, offer: Offer | None = None) -> None:
        """The first line is the headline."""
        self.said.emit(text, offer)

    def write(self, work: Callable[[], T]) -> T:
        """Change the campaign, and bring every view up to date with what is stored. Errors pass through."""
        self.wrote_at = monotonic()
        try:
            return work()
        except StorageError as error:
            self.storage_failed.emit(str(error))
            raise
        finally:
            self._catch_up()

    def attempt(self, work: Callable[[], T]) -> T | None:
        """As `write`, but an error is shown to the player and gives None."""
        try:
            return self.write(work)
        except Cancelled as error:
            self.say(str(error))
        except StorageError:
            pass  # `write` has passed it on
        except SpellforgeError as error:
            tell(QApplication.activeModalWidget() or self.window, "Nothing was changed", str(error))
        return None

    def close_when_gone(self, dialog: QDialog, scene: Scene) -> None:
        """For a dialog about one character, whom another window or the command line may take away."""
        name = scene.character.name

        def look() -> None:
            if scene.id not in self.state.world.records and dialog.isVisible():
                dialog.done(QDialog.DialogCode.Rejected)
                self.say(f"{name} is no longer in the campaign")

        connection = self.changed.connect(look)
        dialog.finished.connect(lambda: QObject.disconnect(connection))

    def undo(self) -> None:
        self._step("Undone", self.campaign.undo)

    def redo(self) -> None:
        self._step("Redone", self.campaign.redo)

    def recall(self, key: str, kind: type[T], default: T) -> T:
        """Something that this computer remembers about this campaign."""
        return settings.recall(f"{self.campaign.uid}.{key}", kind, default)

    def remember(self, key: str, value: object) -> None:
        settings.remember(f"{self.campaign.uid}.{key}", value)

    def keep_later(self, key: str, value: object) -> None:
        """Remembers it at the next pause, for what changes too often to write each time."""
        self._unkept[key] = value
        self._keeper.start()

    def retire(self) -> None:
        """No view follows it from now on."""
        self._keep()
        self._watch.stop()
        self.blockSignals(True)
        self.deleteLater()

    def _keep(self) -> None:
        while self._unkept:
            self.remember(*self._unkept.popitem())

    def _step(self, done: str, step: Callable[[Progress], str]) -> None:
        def work() -> str:
            with progress(self.window, "Working through the journal…") as report:
                return step(report)

        if label := self.attempt(work):
            self.say(f"{done}: {label}")

    def _look_for_others(self) -> None:
        # An open dialog was built from the state as it stands, and a write may be under way behind a progress bar.
        if QApplication.activeModalWidget() is None:
            with suppress(SpellforgeError):  # the next write reports it
                self.campaign.refresh()
            self._catch_up()

    def _catch_up(self) -> None:
        if self.campaign.snapshot is not self._shown:
            earlier, self._shown = self._shown, self.campaign.snapshot
            self.changed.emit(self._shown.changes_since(earlier))
