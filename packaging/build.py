"""Build the app for players who have no Python, and try it out: uv run --group app packaging/build.py [FOLDER]

It builds for the system that it runs on, into FOLDER, which is dist/ by default. On Windows it also makes the
installer. With --app-only it neither tries out nor packs the app.
"""

import argparse
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import installer
import licensing
import try_out
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from spellforge_resources import FOLDER

HERE = Path(__file__).parent
MOST_MIB = 170


def draw_icons(folder):
    for suffix, side in {"png": 256, "ico": 256, "icns": 512}.items():
        picture = QImage(side, side, QImage.Format.Format_ARGB32)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            QSvgRenderer(str(FOLDER / "icons" / "app.svg")).render(painter)
        if not picture.save(str(folder / f"spellforge.{suffix}")):
            raise SystemExit(f"Qt could not write the .{suffix} icon.")


def finish_for_linux(app, work):
    shutil.copytree(HERE / "linux", app, dirs_exist_ok=True)
    shutil.copy(work / "spellforge.png", app)
    libraries = [file for file in (app / "_internal").glob("lib*") if file.is_file() and not file.is_symlink()]
    python = [library for library in libraries if library.name.startswith("libpython")]
    licensing.gather_for_libraries(set(libraries) - set(python), app / "licences")
    # These carry debugging symbols. Stripping everything would break the libraries that numpy brings.
    folders = ("lib-dynload", "chardet", "yaml", "python_calamine", "PIL")
    modules = [file for name in folders for file in app.glob(f"_internal/**/{name}/*.so")]
    subprocess.run(["strip", *python, *modules], check=True)


def build(out):
    """Returns the app's folder and its command-line program."""
    with TemporaryDirectory() as name:
        work = Path(name)
        draw_icons(work)
        licensing.gather(work / "licences")
        options = ["--noconfirm", "--log-level", "WARN", "--distpath", out, "--workpath", work]
        subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "spellforge.spec"], check=True)
        if sys.platform == "darwin":
            return out / "Spellforge.app", out / "Spellforge.app/Contents/MacOS/spellforge-cli"
        app = out / "Spellforge"
        shutil.copytree(work / "licences", app / "licences")
        if sys.platform == "win32":
            shutil.copytree(HERE / "windows", app, dirs_exist_ok=True)
            shutil.copy(work / "spellforge.ico", app)
            return app, app / "spellforge-cli.exe"
        finish_for_linux(app, work)
        return app, app / "spellforge"


def main(folder, app_only):
    out = folder.absolute()
    app, program = build(out)
    size = sum(file.lstat().st_size for file in app.rglob("*")) / 2**20
    if size >= MOST_MIB:
        raise SystemExit(f"{app} takes {size:.0f} MiB, and should take under {MOST_MIB}.")
    print(f"Built {app} ({size:.0f} MiB)")
    if app_only:
        return
    try_out.main(program)
    name = f"Spellforge-{version('spellforge')}-{platform.system()}-{platform.machine()}"
    archive = shutil.make_archive(out / name, "zip" if sys.platform == "win32" else "gztar", out, app.name)
    print(f"Built {archive}")
    if sys.platform == "win32":
        installer.main(app)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=HERE.parent / "dist")
    parser.add_argument("--app-only", action="store_true")
    main(**vars(parser.parse_args()))
