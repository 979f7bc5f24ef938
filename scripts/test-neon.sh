#!/usr/bin/env bash
# Runs the solver's tests on NEON, under emulation, from an x86-64 Linux machine.
#
# It needs qemu-aarch64 and aarch64-linux-gnu-gcc (on Debian: qemu-user, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross),
# and a Rust with the AArch64 standard library first on PATH. Either of these gives one:
#
#   rustup target add aarch64-unknown-linux-gnu
#   micromamba create -p DIR -c conda-forge rust=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0; PATH=DIR/bin:$PATH
set -euo pipefail
cd "$(dirname "$0")/.."

target=aarch64-unknown-linux-gnu

missing() {
    echo "test-neon: $1 is missing; the top of $0 says how to get it" >&2
    exit 2
}
for tool in cargo qemu-aarch64 aarch64-linux-gnu-gcc; do
    command -v "$tool" >/dev/null || missing "$tool"
done
[ -d "$(rustc --print target-libdir --target "$target")" ] || missing "Rust's standard library for $target"

export CC_aarch64_unknown_linux_gnu=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
export QEMU_LD_PREFIX="${QEMU_LD_PREFIX:-/usr/aarch64-linux-gnu}"

cargo test --target "$target" --no-default-features --lib solver::
cargo test --target "$target" --no-default-features --test solvers --test allocation
