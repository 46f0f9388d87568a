# shellcheck shell=bash disable=SC2034
# Places and pinned versions, shared by every script.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${SOLASSAY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/solassay}
export SOLASSAY_CACHE=$cache
export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root

# Debian's packages of what the program is compiled against.
libraries=(
  libcurl4-openssl-dev libsqlitecpp-dev libsqlite3-dev nlohmann-json3-dev libtomlplusplus-dev
  libcsv-dev libcli11-dev libfmt-dev libkainjow-mustache-dev libboost1.81-dev libcrypto++-dev libtbb-dev
  libseccomp-dev libyaml-cpp-dev
)

ollama_version=0.24.0
llama_cpp_version=9222
clang_tools_version=22.1.0
solc_versions=(0.4.26 0.5.17 0.6.12 0.7.6 0.8.17 0.8.39)
js_tools=(eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0 typescript@5.9.3 @types/node@18.19.130)
sarif_validator=@microsoft/sarif-multitool@5.7.0
forge_version=1.7.1
solhint_version=6.0.1

# The newest on npm that reports invariants as 1.8 does.
next_forge_version=1.7.2-nightly.20260518.0d3c40e
# Real code that the front end is tested on: FOLDER=PACKAGE. The periphery packages of Uniswap import
# theirs under the published names.
corpus=(
  openzeppelin-2=@openzeppelin/contracts@2.5.1 @openzeppelin/contracts=@openzeppelin/contracts@3.4.2
  openzeppelin-4=@openzeppelin/contracts@4.9.6 openzeppelin-5=@openzeppelin/contracts@5.7.0
  openzeppelin-upgradeable-4=@openzeppelin/contracts-upgradeable@4.9.6
  openzeppelin-upgradeable-5=@openzeppelin/contracts-upgradeable@5.7.0
  solady=solady@0.1.26 safe=@safe-global/safe-smart-account@1.5.0 aragon=@aragon/os@4.4.0
  @uniswap/v2-core=@uniswap/v2-core@1.0.1 @uniswap/v2-periphery=@uniswap/v2-periphery@1.1.0-beta.0
  @uniswap/v3-core=@uniswap/v3-core@1.0.1 @uniswap/v3-periphery=@uniswap/v3-periphery@1.4.4
  @uniswap/lib=@uniswap/lib@4.0.1-alpha base64-sol=base64-sol@1.0.1
)

chat_model=smollm2:135m-instruct
embedding_model=all-minilm:l6-v2

# build PRESET [CMAKE FLAG...]: configures and builds.
build() { (cd "$root" && cmake --preset "$@" --log-level=WARNING >/dev/null && cmake --build --preset "$1"); }
say() { printf '==> %s\n' "$*" >&2; }
