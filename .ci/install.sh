# shellcheck shell=bash
# Installs the tools that .ci/run needs, each once and only when a step asks for it.

TOOLS=${RULES_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/rules-ci}
MINIMUM_RUST=1.89.0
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
