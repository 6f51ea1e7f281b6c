"""Make the Windows installer from the app that build.py made. It needs NSIS: python packaging/installer.py APP"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent


def removals(app):
    """The uninstaller's line for each file and folder, with a folder after all that it holds."""
    for path in sorted(app.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(app))).replace("$", "$$")
        yield f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n'


def find_makensis():
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # its own installer leaves it off the PATH
    return shutil.which("makensis") or shutil.which("makensis", path=usual)


def main(app):
    app = Path(app).absolute()
    if not (makensis := find_makensis()):
        raise SystemExit("The installer needs NSIS: winget install NSIS.NSIS, or sudo apt install nsis")
    version = tomllib.loads((HERE.parent / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    installer = app.parent / f"Spellforge-{version}-Setup.exe"
    with TemporaryDirectory() as work:
        (files := Path(work, "files.nsh")).write_text("".join(removals(app)), "utf-8")
        names = {
            "APP": app / "*",
            "FILES": files,
            "ICON": app / "spellforge.ico",
            "KIB": sum(file.stat().st_size for file in app.rglob("*")) // 1024,
            "OUT": installer,
            "VERSION": version,
        }
        defined = [f"-D{name}={value}" for name, value in names.items()]
        subprocess.run([makensis, "-V2", "-WX", *defined, HERE / "installer.nsi"], check=True)
    print(f"Built {installer} ({installer.stat().st_size / 2**20:.0f} MiB)")


if __name__ == "__main__":
    main(*sys.argv[1:])
