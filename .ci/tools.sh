# Functions that install what the checks need and this machine lacks. The other scripts source this.

toolchains=${XDG_CACHE_HOME:-$HOME/.cache}/minmoves
minimum_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
wine_and_mingw=(wine wineserver:wine64 x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32 unzip)

# Each argument is a program, or PROGRAM:PACKAGE where Debian's package has another name.
missing_packages() {
  local wanted
  for wanted in "$@"; do
    command -v "${wanted%:*}" >/dev/null || echo "${wanted#*:}"
  done
}

need_programs() {
  local packages
  mapfile -t packages < <(missing_packages "$@")
  if ((${#packages[@]} > 0)); then
    echo "installing with apt-get: ${packages[*]}"
    timeout 300 apt-get update -qq
    DEBIAN_FRONTEND=noninteractive timeout 600 apt-get install -y -qq --no-install-recommends "${packages[@]}"
  fi
}

# The arguments are a name for the toolchain, and its packages.
use_conda_rust() {
  local toolchain=$toolchains/$1
  shift
  if ! test -e "$toolchain/installed"; then
    rm -rf "$toolchain"
    timeout 600 micromamba create -y -q -p "$toolchain" -c conda-forge "$@"
    touch "$toolchain/installed"
  fi
  PATH=$toolchain/bin:$PATH
}

use_minimum_rust() {
  local version=$minimum_rust
  if timeout 300 rustup toolchain install --no-self-update --profile minimal "$version" 2>/dev/null; then
    export RUSTUP_TOOLCHAIN=$version
  else
    use_conda_rust "rust-$version" "rust=$version"
  fi
  rustc --version | grep -F "rustc $version."
}

# Sets `build_std` to what cargo must be told in order to build for x86_64-pc-windows-gnu.
use_cross_rust() {
  local version=1.96.0
  build_std=()
  if ! timeout 300 rustup target add x86_64-pc-windows-{gnu,msvc} aarch64-apple-darwin 2>/dev/null; then
    use_conda_rust "rust-$version-cross" \
      {rust,rust-src,rust-std-x86_64-pc-windows-msvc,rust-std-aarch64-apple-darwin}=$version
    # conda-forge has no standard library for that target, so it is built from its source.
    export RUSTC_BOOTSTRAP=1
    build_std=(CARGO_UNSTABLE_BUILD_STD=std,panic_abort)
  fi
  rustc --version
}
