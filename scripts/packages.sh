# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that they need, and how to get and use them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build make pkgconf libsodium-dev libssl-dev libsqlite3-dev
  libutf8proc-dev libcsv-dev libcli11-dev nlohmann-json3-dev libfmt-dev libgmime-3.0-dev libarchive-dev
  libssh-dev)

# shellcheck disable=SC2034
test_packages=(doctest-dev python3-pytest python3-jsonschema python3-cryptography jq time valgrind
  clang libclang-rt-dev dpkg-dev file git zsh fish groff-base openssh-client faketime)

# Installs the packages needed to build, and the given ones, if any is missing.
install_packages() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. Make sure that you have the equivalents of: ${build_packages[*]} $*"
    return
  fi
  for package in "${build_packages[@]}" "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing missing Debian packages: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# configure FOLDER [CMAKE OPTION...]. A unity build takes half the time from scratch.
configure() {
  local folder=$root/$1 first_time=()
  shift
  [[ -e $folder/CMakeCache.txt ]] || first_time=(-G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
  cmake -S "$root" -B "$folder" "${first_time[@]}" "$@" >/dev/null
}

# build FOLDER [TARGET...]
build() {
  local folder=$root/$1
  shift
  cmake --build "$folder" --parallel "$(nproc)" --target "${@:-all}"
}

# run_vectors [PYTEST OPTION...], with the program in ONEOF_BINARY. The tests left out never run it.
run_vectors() {
  /usr/bin/python3 -B -m pytest -q "$root/tests/interop/test_vectors.py" \
    -k 'not (test_second_verifier or test_cases_have or test_large_ring_needs or test_known_answer)' "$@"
}
