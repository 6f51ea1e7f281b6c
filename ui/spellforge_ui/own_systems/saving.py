"""Storing a system in the campaign, from the editor or from a file."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from spellforge.campaign.own_systems.versions import adding, newly_unpriced
from spellforge.campaign.play.commands import SetSystem
from spellforge.core.errors import quoted
from spellforge.core.wording import counted
from spellforge.systems.from_data.reading import text_of_file
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.widgets.dialog import choose


def save_system(controller: CampaignController, command: SetSystem) -> bool:
    """Asks first if spells would lose their price. False if the GM backs out. Raises SpellforgeError."""
    if spells := newly_unpriced(controller.state, controller.campaign.try_out(command).state):
        text = (
            f"{counted(len(spells), 'spell')} will have no price until mended in the Forge, such as "
            f"{quoted(spells[0].name)}. {spells[0].unpriced} Undo takes it all back."
        )
        parent = QApplication.activeModalWidget() or controller.window
        if not choose(parent, "Some spells no longer fit", text, ["Save anyway"]):
            return False
    receipt = controller.write(lambda: controller.campaign.execute(command))
    controller.say(receipt.label, ("Undo", controller.undo))
    return True


def add_file(controller: CampaignController, path: Path) -> None:
    controller.attempt(lambda: save_system(controller, adding(text_of_file(path))))
