# shellcheck shell=bash
# Installs the tools that .ci/run and benches/versus-on need, each once and only when a step asks for it.

TOOLS=${RULES_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/rules-ci}
MINIMUM_RUST=1.89.0
# The peers in the benches need a newer one.
PEERS_RUST=1.95.0
QEMU_AARCH64="qemu-aarch64 -L /usr/aarch64-linux-gnu"
OTHER_TARGETS=(aarch64-unknown-linux-gnu wasm32-unknown-unknown)

has() {
    command -v "$1" > /dev/null
}

# Installs Debian packages unless they are there.
need_packages() {
    if dpkg --status "$@" > /dev/null 2>&1; then
        return
    fi
    local as_root=()
    if [ "$(id -u)" != 0 ]; then
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@"
}

# Builds a cargo subcommand and puts it on the PATH. Unoptimised, it builds in a fraction of the time.
need_crate() {
    local name=$1 version=$2
    local root=$TOOLS/$name-$version
    if [ ! -x "$root/bin/$name" ]; then
        CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_DEBUG=false \
            CARGO_PROFILE_RELEASE_LTO=false \
            cargo install --locked --quiet --root "$root" --version "$version" "$name"
    fi
    PATH=$root/bin:$PATH
}

# Installs conda-forge packages into one folder under $TOOLS.
need_conda() {
    local prefix=$TOOLS/$1
    shift
    if [ ! -e "$prefix/installed" ]; then
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@"
        touch "$prefix/installed"
    fi
}

need_cargo_deny() {
    local version=0.19.0
    if has micromamba; then
        need_conda "cargo-deny-$version" "cargo-deny=$version"
        PATH=$PATH:$TOOLS/cargo-deny-$version/bin
    else
        need_crate cargo-deny "$version"
    fi
}

# Lets cargo link and run programs for aarch64.
need_aarch64() {
    need_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$QEMU_AARCH64
}

# Lets cargo run programs for wasm.
need_node() {
    if ! has node || ! has npm; then
        need_packages nodejs npm
    fi
    export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER="node $PWD/benches/other-targets/run-wasm.mjs"
}

need_shellcheck() {
    if ! has shellcheck; then
        need_packages shellcheck
    fi
}

need_python() {
    local prefix=$TOOLS/python
    if [ ! -e "$prefix/installed" ]; then
        python3 -m venv "$prefix"
        "$prefix/bin/pip" install --quiet mypy==2.5.0 ruff==0.17.8 maturin==1.17.3 pytest==9.2.0 \
            numpy==2.4.6 pettingzoo==1.28.0 gymnasium==1.4.0 'dask[distributed]==2026.11.0'
        touch "$prefix/installed"
    fi
    PATH=$prefix/bin:$PATH
}

need_browsers() {
    need_node
    if [ -z "${CHROMIUM:-}" ] && ! has chromium && ! has google-chrome; then
        need_packages chromium
    fi
    if [ -z "${FIREFOX:-}" ] && ! has firefox && ! has firefox-esr; then
        need_packages firefox-esr
    fi
}

need_typescript() {
    need_node
    if [ ! -x "$TOOLS/typescript/node_modules/.bin/tsc" ]; then
        npm install --silent --prefix "$TOOLS/typescript" typescript@5.9 @types/node@20
    fi
    PATH=$TOOLS/typescript/node_modules/.bin:$PATH
}

# Runs a cargo command for a target, with the Rust that the peers need. conda-forge has that Rust
# without the other targets, so there the standard library is built from its source.
peers_cargo() {
    local target=$1 command=$2
    shift 2
    if ! has micromamba; then
        rustup toolchain install "$PEERS_RUST" --profile minimal --target "$target" --no-self-update
        cargo "+$PEERS_RUST" "$command" --target "$target" "$@"
        return
    fi
    local prefix=$TOOLS/rust-$PEERS_RUST
    need_conda "rust-$PEERS_RUST" "rust=$PEERS_RUST" "rust-src=$PEERS_RUST"
    RUSTC=$prefix/bin/rustc RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=target/peers \
        "$prefix/bin/cargo" "$command" -Zbuild-std=std,panic_abort --target "$target" "$@"
}

# Runs cargo of the minimum Rust, which also has the other targets and the standard library's source.
oldest_cargo() {
    local prefix
    if has micromamba; then
        prefix=$TOOLS/rust-$MINIMUM_RUST
        need_conda "rust-$MINIMUM_RUST" "rust=$MINIMUM_RUST" "rust-src=$MINIMUM_RUST" \
            "${OTHER_TARGETS[@]/#/rust-std-}"
    else
        rustup toolchain install "$MINIMUM_RUST" --profile minimal --component rust-src \
            --no-self-update "${OTHER_TARGETS[@]/#/--target=}"
        prefix=$(rustc "+$MINIMUM_RUST" --print sysroot)
    fi
    RUSTC=$prefix/bin/rustc RUSTDOC=$prefix/bin/rustdoc CARGO_TARGET_DIR=target/oldest \
        "$prefix/bin/cargo" "$@"
}
