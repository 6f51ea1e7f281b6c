"""The Forge's right side: the design's card, and its description under it."""

from PySide6.QtWidgets import QSizePolicy, QVBoxLayout

from spellforge_ui.cards.preview import CardPreview
from spellforge_ui.forge.commands import ForgeCommands
from spellforge_ui.forge.description import DescriptionPanel
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.widgets.controls import GAP, STRETCH, Panel, button, row


class CardColumn(QVBoxLayout):
    def __init__(self, controller: CampaignController, commands: ForgeCommands) -> None:
        super().__init__()
        self._controller = controller
        self.card, self.text = CardPreview(), DescriptionPanel()
        self.card.allow_changes(commands.set_picture, commands.change_look)
        frame = Panel(self.card)
        frame.body.setContentsMargins(11, 11, 11, 11)
        frame.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        look = button("Look…", commands.change_look, role="small", picture="palette")
        copy = button("Copy as picture", self._copy_card, role="small", picture="copy")
        self.text.body.addLayout(row(look, copy, STRETCH, spacing=6))
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(GAP)
        self.addWidget(frame, 8)
        self.addWidget(self.text, 5)

    def _copy_card(self) -> None:
        self.card.copy_as_picture()
        self._controller.say("The card is copied, ready to paste")
