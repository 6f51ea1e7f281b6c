"""Install, play, update and uninstall: python packaging/try_installer.py SETUP.exe

It changes the user's Start menu and registry, so build_for_windows.sh runs it only under Wine.
"""

import os
import shutil
import subprocess
import sys
import winreg
from pathlib import Path
from tempfile import TemporaryDirectory

import try_out
from try_out import expect

APP = Path(os.environ["LOCALAPPDATA"], "Programs", "Spellforge")
DATA = Path(os.environ["LOCALAPPDATA"], "Spellforge")
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Spellforge.lnk")
CLASSES = r"Software\Classes"
LISTING = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Spellforge"


def registered(key, name=""):
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


def double_click(campaign):
    """Runs the command that is registered for the file type, on the real display."""
    file_type = registered(rf"{CLASSES}\{campaign.suffix}")
    command = registered(rf"{CLASSES}\{file_type}\shell\open\command").replace("%1", str(campaign))
    with TemporaryDirectory() as home:
        try_out.open_window(command, home, os.environ | {"SPELLFORGE_HOME": home})
        expect(campaign.name in Path(home, "settings.json").read_text("utf-8"), "a double click opens another campaign")


def main(installer):
    os.environ["PATH"] = str(Path(os.environ["SYSTEMROOT"], "system32"))  # as for someone with no Python
    subprocess.run([installer, "/S"], check=True)
    expect(SHORTCUT.exists(), "it is not in the Start menu")
    expect("Uninstall.exe" in registered(LISTING, "UninstallString"), "it is not among the installed apps")
    try_out.main(program := APP / "spellforge-cli.exe")

    among_the_files = APP / "_internal" / "My game.spellforge"
    for words in (["new"], ["new", among_the_files, "--sample"]):
        subprocess.run([program, *words], check=True, capture_output=True)
    double_click(among_the_files)
    subprocess.run([program, "note", "After the window was killed"], check=True, capture_output=True)
    kept = {file: file.read_bytes() for file in [among_the_files, *DATA.rglob("*")] if file.is_file()}

    subprocess.run([installer, "/S"], check=True)
    subprocess.run([program, "check"], check=True, capture_output=True)
    with TemporaryDirectory() as folder:
        # Given its folder, a copy of the uninstaller does the work itself, and so can be waited for.
        subprocess.run(f'"{shutil.copy(APP / "Uninstall.exe", folder)}" /S _?={APP}', check=True)
    expect(all(file.exists() and file.read_bytes() == kept[file] for file in kept), "uninstalling harms campaigns")
    left = [file for file in APP.rglob("*") if file.is_file() and file not in kept]
    expect(not left and not SHORTCUT.exists(), f"uninstalling leaves {left or SHORTCUT}")
    expect(not registered(LISTING, "DisplayName") and not registered(rf"{CLASSES}\.spellforge"), "it stays registered")
    shutil.rmtree(APP)
    print(f"{installer} installs, updates and uninstalls, and leaves campaigns alone.")


if __name__ == "__main__":
    main(*sys.argv[1:])
