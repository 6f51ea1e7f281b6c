"""Opening the character form, whose module loads only when it is first wanted."""

from spellforge.systems.scene import Scene
from spellforge_ui.window.desk import Desk


def open_character(desk: Desk, scene: Scene | None = None, *, clone: bool = False) -> None:
    from spellforge_ui.window.character_dialog import CharacterDialog

    CharacterDialog(desk, scene, clone=clone).ask()
