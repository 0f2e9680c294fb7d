#!/bin/sh
# Pin the dependencies of pyproject.toml for every platform, without download addresses. It needs uv.
set -eu
cd "$(dirname "$0")/.."
pin() { uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate "$@"; }
pin pyproject.toml -o requirements/run.txt
pin --group check -c requirements/run.txt -o requirements/check.txt
pin --group benchmarks -c requirements/run.txt -c requirements/check.txt -o requirements/benchmarks.txt
pin --group package -c requirements/run.txt -c requirements/check.txt -o requirements/package.txt
