#!/usr/bin/env bash
# Checks that the crate compiles for Windows and macOS without warnings, and the light library for WebAssembly.
# Nothing is linked or run.
set -euo pipefail
cd "$(dirname "$0")/.."

for target in x86_64-pc-windows-gnu aarch64-apple-darwin; do
    if ! rustup target add "$target"; then
        echo "check-targets: SKIPPED $target, whose standard library cannot be had" >&2
        continue
    fi
    # The setting stands in for zstd's build script, which would need a C compiler for the target.
    cargo clippy --locked --target "$target" --config "target.$target.zstd.rustc-link-lib=[]" -- -D warnings
done

if rustup target add wasm32-unknown-unknown; then
    cargo check --locked --no-default-features --target wasm32-unknown-unknown
else
    echo "check-targets: SKIPPED wasm32-unknown-unknown, whose standard library cannot be had" >&2
fi
