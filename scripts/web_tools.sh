# shellcheck shell=bash
# Sourced after packages.sh: gets what the web page needs, into build-web. Every version is fixed, so
# that two builds of one commit give the same file.

# shellcheck disable=SC2154
web=$root/build-web

missing() {
  echo "The web page needs $1." >&2
  exit 1
}

# The tools of package.json.
install_node_tools() {
  command -v npm >/dev/null || missing "Node.js 20 or later, with npm"
  [[ $root/bindings/web/node_modules -nt $root/bindings/web/package-lock.json ]] ||
    npm ci --prefix "$root/bindings/web" --silent --no-audit --no-fund --ignore-scripts
}

# Puts emcmake on the PATH.
find_emscripten() {
  if [[ $(emcc -dumpversion 2>/dev/null) =~ ^([4-9]|[1-9][0-9])\. ]]; then return; fi
  local tools=${ONEOF_EMSCRIPTEN:-$web/emscripten}
  if [[ ! -x $tools/binaryen/bin/wasm-opt ]]; then
    command -v micromamba >/dev/null ||
      missing "Emscripten 4 or later on the PATH, or micromamba to install it from conda-forge"
    echo "Installing Emscripten, about 2 GB, in $tools"
    # This Emscripten comes with a Binaryen that is too old to optimise its output.
    micromamba create --yes --quiet --channel conda-forge --prefix "$tools/compiler" emscripten=4.0.9 clang=21.1.8
    micromamba create --yes --quiet --channel conda-forge --prefix "$tools/binaryen" binaryen=121
  fi
  export PATH=$tools/compiler/bin:$PATH EM_BINARYEN_ROOT=$tools/binaryen
}

# Puts Firefox's driver on the PATH. Debian 12 has no package of it.
find_geckodriver() {
  if command -v geckodriver >/dev/null; then return; fi
  if [[ ! -x $web/geckodriver/bin/geckodriver ]]; then
    command -v micromamba >/dev/null ||
      missing "geckodriver on the PATH for its tests in Firefox, or micromamba to install it"
    micromamba create --yes --quiet --channel conda-forge --prefix "$web/geckodriver" geckodriver=0.37.1
  fi
  export PATH=$PATH:$web/geckodriver/bin
}

# fetch_source PACKAGE TARBALL SHA256, from the folder of Debian's archive that has the package.
fetch_source() {
  local tarball=$web/sources/$2 folder=$web/sources/${2%%_*} address
  [[ ! -d $folder ]] || return 0
  mkdir -p "$folder.new"
  if [[ ! -f $tarball ]]; then
    address=$(cd "$folder.new" && apt-get download --print-uris "$1" 2>/dev/null | cut -d "'" -f 2) || true
    /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User="$(id -un)" download-file "${address%/*}/$2" "$tarball" ||
      missing "$2 from Debian 12: run apt-get update, or put that file in $web/sources"
  fi
  sha256sum --check --quiet <<<"$3  $tarball"
  tar --extract --no-same-owner --strip-components=1 --file "$tarball" --directory "$folder.new"
  mv "$folder.new" "$folder"
}

fetch_sources() {
  fetch_source libsodium-dev libsodium_1.0.18.orig.tar.gz d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4
  fetch_source libutf8proc-dev utf8proc_2.8.0.orig.tar.gz a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc
  fetch_source libcsv-dev libcsv_3.0.3+dfsg.orig.tar.gz 06fddfaca720a4be7603bad63eb1833bca5b6c5a69b42b1c518a02cda2a73aef
  fetch_source nlohmann-json3-dev nlohmann-json3_3.11.2.orig.tar.gz d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273
}
