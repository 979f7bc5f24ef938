#!/usr/bin/env bash
# Builds the wheel, installs it in a virtual environment, and runs ruff, mypy and the Python tests on it.
#
# Usage: scripts/test-python.sh [PYTEST_ARGUMENT...]
# PYTHON is the interpreter (python3), PROFILE the Cargo profile (dev), and VENV the environment (target/venv).
set -euo pipefail
cd "$(dirname "$0")/.."

venv=${VENV:-target/venv}
[ -x "$venv/bin/python" ] || "${PYTHON:-python3}" -m venv "$venv"
source "$venv/bin/activate"
pip install --quiet --disable-pip-version-check datasets duckdb maturin mypy pandas polars pytest ruff

wheels=$(mktemp -d)
trap 'rm -rf "$wheels"' EXIT
maturin build --locked --profile "${PROFILE:-dev}" --out "$wheels"
wheel=$(echo "$wheels"/*.whl)
pip install --quiet --disable-pip-version-check --force-reinstall --no-deps "$wheel"
pip install --quiet --disable-pip-version-check "$wheel[cluster]"

ruff check
ruff format --check
mypy
python -m mypy.stubtest sudolane._native
pytest --config-file pyproject.toml "$@"
