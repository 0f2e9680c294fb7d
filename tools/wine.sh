#!/usr/bin/env bash
# Build dist/paravent.exe on Linux and run its smoke test, with Windows' own Python under Wine.
# With arguments, run that Windows command instead, like `tools/wine.sh cmd /c run.cmd roll 2d6`.
# It needs micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd -P)
home=${PARAVENT_WINE:-$root/build/wine}

export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEPATH='C:\Python;C:\Python\Library\bin'
export WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=' # Wine's C library lacks what NumPy calls
system=$WINEPREFIX/drive_c/windows/system32

if [ ! -f "$system/bcryptprimitives.dll" ] || [ ! -d "$WINEPREFIX/drive_c/Python" ]; then
  mkdir -p "$home"
  wine winecfg -v win10
  # Python 3.12 calls a function that Wine 8 lacks.
  micromamba create --quiet --yes --prefix "$WINEPREFIX/drive_c/Python" --channel conda-forge --platform win-64 python=3.11
  # An environment's python.exe is not beside this library, and real Windows has it here.
  cp "$WINEPREFIX/drive_c/Python/ucrtbase.dll" "$system"
  # Code built by Rust, as pydantic's is, takes random numbers from a library that Wine 8 lacks.
  printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$home/random.def"
  x86_64-w64-mingw32-as -o "$home/empty.o" /dev/null
  x86_64-w64-mingw32-ld --shared --entry 0 -o "$system/bcryptprimitives.dll" "$home/empty.o" "$home/random.def"
fi

if [ $# = 0 ]; then
  cd "$root"
  set -- python tools/package.py
fi
# Under Wine, Python does not start with its output in a file.
{ wine "$@" 2>&1 >&3 | cat >&2; } 3>&1 | cat
