#!/usr/bin/env bash
# Build the Windows installer on Linux, and try it out under Wine:  bash packaging/build_for_windows.sh [FOLDER]
# It goes into FOLDER, which is dist/windows by default. It needs what wine.sh needs, and Debian's nsis, xvfb and xauth.
set -euo pipefail
[ -n "${DISPLAY:-}" ] || exec xvfb-run --auto-servernum bash "$0" "$@"
here=$(realpath "$(dirname "$0")")
out=$(realpath --canonicalize-missing "${1:-$here/../dist/windows}")

# WINDOWS_FOLDER names a folder that wine.sh has already set up for this checkout.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
. "$here/wine.sh" "${WINDOWS_FOLDER:-$scratch}"

rm -f "$out"/Spellforge-*-Setup.exe
wine_python "$here/build.py" "Z:$out" --app-only
python3 "$here/installer.py" "$out/Spellforge"
wine_python "$here/try_installer.py" "Z:$(echo "$out"/Spellforge-*-Setup.exe)"
timeout 60 wineserver --wait || wineserver --kill
