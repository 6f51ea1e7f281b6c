"""The command line. The window starts from here too, so this module imports next to nothing."""

import sys
from pathlib import Path

_SUFFIX = ".spellforge"


def main(arguments: list[str] | None = None) -> int:
    """Returns the exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        match arguments:
            case []:
                return open_window(None)
            case ["open", file] if not file.startswith("-"):
                return open_window(Path(file))
            case [file] if file.lower().endswith(_SUFFIX) and not file.startswith("-"):
                return open_window(Path(file))
        from spellforge_ui.cli.program import run

        return run(arguments)
    except (Exception, KeyboardInterrupt) as error:
        from spellforge_ui.cli.failures import report
        from spellforge_ui.cli.terminal import Terminal

        return report(error, Terminal(as_json="--json" in arguments))


def open_window(path: Path | None) -> int:
    from spellforge_ui.window.launch import run

    status: int = run(path)
    return status
