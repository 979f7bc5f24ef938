#!/usr/bin/env bash
# Installs the last commit in each of the four supported ways, outside the checkout, and runs the main job with each.
#
# Usage: scripts/check-release.sh [crate] [cargo-git] [wheel] [pip-git]     (all four by default)
# The builds share CARGO_TARGET_DIR (target), to spare the dependencies. PYTHON is the interpreter (python3).
set -euo pipefail

repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
commit=$(git -C "$repository" rev-parse HEAD)
CARGO_TARGET_DIR=$(mkdir -p "${CARGO_TARGET_DIR:=$repository/target}" && cd "$CARGO_TARGET_DIR" && pwd)
export CARGO_TARGET_DIR PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1
[ -z "$(git -C "$repository" status --porcelain)" ] || echo "Uncommitted changes are not checked." >&2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone --quiet --no-checkout "$repository" source
git -C source checkout --quiet -B release "$commit"

# The sample's own solutions are the answers to expect. The input is given without them.
cut -d, -f1 source/data/puzzles.csv > puzzles.csv
cut -d, -f1,2 source/data/puzzles.csv | sed '1s/$/,status/; 2,$s/$/,unique/' > expected.csv

# Each function installs under the folder that it is given.

install_crate() {
    (cd source && cargo package --locked --no-verify --package sudolane --target-dir "$work/packaged")
    # With the archive's old times, Cargo would take an earlier build in the shared folder for this one.
    tar -xmzf packaged/package/sudolane-*.crate
    cargo install --locked --path sudolane-*/ --root "$1"
}

install_cargo-git() {
    cargo install --locked --git "file://$work/source" --root "$1"
}

install_wheel() {
    "${PYTHON:-python3}" -m venv "$1"
    "$1/bin/pip" wheel --no-deps --wheel-dir wheels ./source
    "$1/bin/pip" install wheels/sudolane-*.whl
}

install_pip-git() {
    "${PYTHON:-python3}" -m venv "$1"
    "$1/bin/pip" install "git+file://$work/source"
}

run_main_job() {
    "$1/bin/sudolane" solve puzzles.csv -o "$1/solved.csv"
    cmp "$1/solved.csv" expected.csv
    if [ -e "$1/bin/python" ]; then
        "$1/bin/python" - <<'PYTHON'
import csv, sudolane
with open("expected.csv") as file:
    puzzles, solutions, _ = zip(*list(csv.reader(file))[1:])
assert sudolane.solve(puzzles).solutions == list(solutions)
PYTHON
    fi
}

[ $# -gt 0 ] || set -- crate cargo-git wheel pip-git
for way in "$@"; do
    declare -F "install_$way" > /dev/null || { echo "There is no check named $way." >&2; exit 2; }
    "install_$way" "$work/$way"
    run_main_job "$work/$way"
    echo "ok: $way"
done
