"""Checks that every dependency has a wheel for each system and Python that docs/installing.md promises. Needs uv."""

import os
import subprocess
import sys
from pathlib import Path

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = {
    "x86_64-manylinux_2_34": PYTHONS,
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-pc-windows-msvc": ["3.12", "3.13", "3.14"],  # PyYAML has none for 3.11, nor python-calamine for 3.15
    "x86_64-apple-darwin": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
}


def has_wheels(system, python):
    command = ["uv", "pip", "compile", "--quiet", "pyproject.toml", "--only-binary", ":all:"]
    done = subprocess.run(
        [*command, "--python-platform", system, "--python-version", python, "--python", sys.executable],
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"},
        stdout=subprocess.DEVNULL,
    )
    if done.returncode:
        print(f"Python {python} on {system} lacks a wheel.", flush=True)
    return not done.returncode


if __name__ == "__main__":
    found = [has_wheels(system, python) for system, pythons in SYSTEMS.items() for python in pythons]
    print(f"{sum(found)} of {len(found)} pairs of a system and a Python have every wheel.")
    sys.exit(not all(found))
