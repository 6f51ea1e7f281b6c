"""Storing a system in the campaign, from the editor or from a file, and keeping an unsaved one over a restart."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from PySide6.QtWidgets import QApplication

from spellforge.campaign.own_systems.system_draft import SystemDraft
from spellforge.campaign.own_systems.versions import adding, newly_unpriced
from spellforge.campaign.play.commands import SetSystem
from spellforge.core.errors import quoted
from spellforge.core.wording import counted
from spellforge.systems.from_data.faults import Fault
from spellforge.systems.from_data.reading import comments_of, document_of, text_of_file
from spellforge_ui.party.opening import open_character
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.widgets.dialog import choose

_SETTING = "unsaved-system"


class _Unsaved(Struct):
    text: str = ""
    saved_as: str = ""


def keep_unsaved(controller: CampaignController, draft: SystemDraft | None) -> None:
    controller.view.remember(_SETTING, _Unsaved(draft.comments + draft.text, draft.saved_as) if draft else _Unsaved())


def left_unsaved(controller: CampaignController) -> SystemDraft | None:
    """The draft that was in the editor when Spellforge last stopped, if it was not closed properly."""
    left = controller.view.recall(_SETTING, _Unsaved, _Unsaved())
    with suppress(Fault):  # the settings file may have been damaged
        if "title" in (document := document_of(left.text)):
            return SystemDraft(document, saved_as=left.saved_as, comments=comments_of(left.text))
    return None


def is_agreed(controller: CampaignController, command: SetSystem) -> bool:
    """Asks if spells would lose their price. False if the GM backs out. Raises SpellforgeError."""
    if spells := newly_unpriced(controller.state, controller.campaign.try_out(command).state):
        text = (
            f"{counted(len(spells), 'spell')} will have no price until mended in the Forge, such as "
            f"{quoted(spells[0].name)}. {spells[0].unpriced} Undo takes it all back."
        )
        parent = QApplication.activeModalWidget() or controller.window
        return bool(choose(parent, "Some spells no longer fit", text, ["Save anyway"]))
    return True


def save_system(controller: CampaignController, command: SetSystem) -> bool:
    """False if the GM backs out. Raises SpellforgeError."""
    if not is_agreed(controller, command):
        return False
    is_new = command.id not in controller.state.systems
    receipt = controller.write(lambda: controller.campaign.execute(command))
    offer = ("Add a character", lambda: open_character(controller)) if is_new else ("Undo", controller.undo)
    controller.say(receipt.label, offer)
    return True


def add_file(controller: CampaignController, path: Path) -> None:
    controller.attempt(lambda: save_system(controller, adding(text_of_file(path))))
