# Sets up a Windows Python under Wine in FOLDER, with this checkout installed in it:  . packaging/wine.sh FOLDER
# Afterwards `wine_python ARGUMENT...` runs that Python. It needs bash, uv, micromamba, a display, and Debian's wine,
# wine64 and binutils.

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
mkdir -p "$1"
windows=$(realpath "$1")
site_packages=$windows/python/Lib/site-packages
system32=$windows/prefix/drive_c/windows/system32

export WINEPREFIX=$windows/prefix WINEPATH=Z:$windows/python/Library/bin WINEDEBUG=-all LC_ALL=C.UTF-8
# No debugger window after a crash, no offer to fetch Mono or Gecko, and no entries in this desktop's own menu.
export WINEDLLOVERRIDES='winedbg.exe,mscoree,mshtml,winemenubuilder.exe=d;ucrtbase,mscms=n,b'

# Windows programs under Wine cannot use every kind of Linux file as a standard stream, but they can use pipes.
in_wine() { (set -o pipefail && : | timeout 1800 wine "$@" 2>&1 | cat); }
wine_python() { in_wine "$windows/python/python.exe" "$@"; }

# Makes the library $1, whose functions forward to others. Standard input has a "name = library.function" for each.
forwarding_library() {
    { echo EXPORTS && cat; } >"$windows/$1.def"
    ld -m i386pep --shared -e 0 "$windows/$1.def" -o "$system32/$1.dll"
}

# The app ships LICENSE.txt, which in python.org's Python also covers the libraries that come with it.
gather_python_licences() {
    cp "$windows/python/LICENSE_PYTHON.txt" "$windows/python/LICENSE.txt"
    for record in "$windows"/python/conda-meta/{bzip2,libexpat,libffi,liblzma,libzlib,ucrt,vc14_runtime}-*.json; do
        package=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["extracted_package_dir"])' <"$record")
        printf '\n\n%s\n\n' "$(basename "$package")"
        find "$package/info/licenses" -type f ! -iname '*.rtf' ! -iname '*.docx' -exec cat {} +
    done >>"$windows/python/LICENSE.txt"
}

set_up_windows() {
    # Python 3.12 and later call functions that Wine 8 lacks.
    CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$windows/python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11 icu=78
    rm -f "$windows/python/Library/bin/icuuc.dll"
    gather_python_licences
    uv build --quiet --wheel --out-dir "$windows/wheel" "$checkout"
    uv pip install --quiet --python-platform windows --python-version 3.11 --only-binary :all: \
        --target "$site_packages" "$windows"/wheel/*.whl \
        --group "$checkout/pyproject.toml:test" --group "$checkout/pyproject.toml:app"

    in_wine winecfg -v win10
    wineserver --wait
    cp --remove-destination "$windows/python/ucrtbase.dll" "$system32"
    # Qt and the wheels written in Rust call parts of Windows 10 that Wine 8 lacks too.
    objdump -p "$site_packages/PySide6/Qt6Core.dll" | grep -oiE '\bucnv_\w+' | sed 's/.*/& = icuuc78.&_78/' |
        forwarding_library icuuc
    echo 'ProcessPrng = advapi32.SystemFunction036' | forwarding_library bcryptprimitives
    printf '%s = kernel32.IsDebuggerPresent\n' OpenColorProfileW CloseColorProfile GetColorProfileFromHandle \
        WcsCreateIccProfile | forwarding_library mscms
    touch "$windows/ready"
}

[ -e "$windows/ready" ] || set_up_windows
