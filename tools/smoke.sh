#!/bin/sh
# Run the smoke test with the lowest declared version of each dependency, then on the newest Python.
# That Python comes from conda-forge if micromamba is installed, and else from uv.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -m venv "$work/tools"
"$work/tools/bin/pip" install --quiet --disable-pip-version-check uv
PATH="$work/tools/bin:$PATH"
export UV_PYTHON_INSTALL_DIR="$work/pythons"

smoke() {
  uv venv --quiet --python "$2" "$work/$1"
  uv pip install --quiet --python "$work/$1" --resolution "$1" --editable .
  uv pip install --quiet --python "$work/$1" httpx hypothesis pytest
  echo "$("$work/$1/bin/python" --version), $1 versions"
  "$work/$1/bin/python" -m pytest --quiet tests/install/test_smoke.py
}

smoke lowest-direct "$(sed -n 's/^requires-python = ">=\(.*\)"/\1/p' pyproject.toml)"

if command -v micromamba >/dev/null; then
  micromamba create --quiet --yes --prefix "$work/newest" --channel conda-forge python
  smoke highest "$work/newest/bin/python"
else
  uv python install --quiet --no-bin
  smoke highest "$(uv python find --managed-python)"
fi
