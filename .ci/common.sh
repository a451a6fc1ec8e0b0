# shellcheck shell=bash
# Sourced by each step: the working directory, a scratch folder, the back ends and some helpers.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export NQUEENS=$PWD/target/release/nqueens
# The status of a step that could not run.
export SKIPPED=77
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The instruction sets of this CPU. The unit tests fail if they cannot run one of them.
back_ends=(scalar)
if grep -qw avx2 /proc/cpuinfo; then back_ends+=(avx2); fi
if grep -qw avx512bw /proc/cpuinfo; then back_ends+=(avx512); fi
export NQUEENS_EXPECT_SIMD=${back_ends[*]}

# expect OUTPUT COMMAND...
expect() {
    local found
    found=$("${@:2}")
    if [[ $found != "$1" ]]; then
        echo "FAILED: ${*:2} gave '$found', not '$1'" >&2
        exit 1
    fi
    echo "ok: ${*:2}"
}

# need_target TARGET: makes cargo able to build for it. `rustup target add TARGET` spares this.
need_target() {
    [[ ! -d $(rustc --print sysroot)/lib/rustlib/$1 ]] || return 0
    local toolchain=${TMPDIR:-/tmp}/nqueens-toolchain
    # 1.94 is conda-forge's newest for ARM.
    [[ -x $toolchain/bin/cargo ]] || micromamba create --quiet --yes --no-deps -p "$toolchain" -c conda-forge {rust,rust-src}=1.94.0 \
        rust-std-{{x86_64,aarch64}-unknown-linux-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin}=1.94.0
    PATH=$toolchain/bin:$PATH
}

# Installs the Debian packages that are missing.
need_packages() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    if [[ $(dpkg-query -W -f '${Status}\n' "$@" 2>/dev/null | grep -c 'ok installed') != "$#" ]]; then
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
}
