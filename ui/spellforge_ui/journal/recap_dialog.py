"""A game session's recap, for the party or for one character, to read, copy or print."""

from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog

from spellforge.campaign.files.recap import recap
from spellforge_ui.session.controller import CampaignController
from spellforge_ui.widgets.controls import STRETCH, DropDown, button, row, with_name
from spellforge_ui.widgets.dialog import Dialog
from spellforge_ui.widgets.rich_text import RichText
from spellforge_ui.widgets.text import label

_WITH_SECRETS = "With foes and secret notes, for the GM alone"


class RecapDialog(Dialog):
    def __init__(self, controller: CampaignController, session: int) -> None:
        super().__init__(controller.window, f"Recap of game session {session}", "Copy", "Close", width=640)
        self._controller, self._session, self.markdown = controller, session, ""
        self.reader, self.for_gm = DropDown("Whose recap"), with_name(QCheckBox(_WITH_SECRETS), _WITH_SECRETS)
        self.reader.setMinimumWidth(200)
        self.reader.addItem("The whole party", "")
        for ctx in controller.state.contexts():
            self.reader.addItem(ctx.character.name, ctx.id)
        self.reading = RichText("The recap")
        self.body.addLayout(row(label("For"), self.reader, STRETCH, self.for_gm))
        self.body.addWidget(self.reading, 1)
        self.add_button(button("Print…", self._print, picture="printer"))
        self.reader.activated.connect(self._show)
        self.for_gm.clicked.connect(self._show)
        self.take_room(680, 600)
        self._show()

    def submit(self) -> bool:
        QApplication.clipboard().setText(self.markdown)
        self._controller.say(f"Copied the recap of game session {self._session}\nPaste it into a chat or a message.")
        return True

    def _show(self) -> None:
        campaign, reader = self._controller.campaign, self.reader.currentData()
        self.markdown = recap(campaign, self._session, reader, for_gm=self.for_gm.isChecked())
        self.reading.document().setMarkdown(self.markdown, QTextDocument.MarkdownFeature.MarkdownNoHTML)
        self.reading.moveCursor(QTextCursor.MoveOperation.Start)

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter()
        if QPrintDialog(printer, self).exec() == QDialog.DialogCode.Accepted:
            self.reading.document().print_(printer)
