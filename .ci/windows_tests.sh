#!/usr/bin/env bash
# Runs the storage, command-line and card tests and the real window under Wine, which it sets up in the folder $1.
set -euo pipefail
cd "$(dirname "$0")/.."
. packaging/wine.sh "$1"

wine_python -m pytest -q --numprocesses auto tests/storage tests/ui/cli tests/cards tests/ui/cards
wine_python -m tests.real_window
timeout 60 wineserver --wait || wineserver --kill # so that the next step does not meet a Wine whose display has gone
