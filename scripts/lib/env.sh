# shellcheck shell=bash disable=SC2034
# Places and pinned versions, shared by every script.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${SOLASSAY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/solassay}
export SOLASSAY_CACHE=$cache
export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root

ollama_version=0.24.0
llama_cpp_version=9222
clang_tools_version=22.1.0
solc_versions=(0.4.26 0.5.17 0.6.12 0.7.6 0.8.17 0.8.39)
js_tools=(eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0 typescript@5.9.3 @types/node@18.19.130)

chat_model=smollm2:135m-instruct
embedding_model=all-minilm:l6-v2

# Configures and builds a CMake preset.
build() { (cd "$root" && cmake --preset "$1" --log-level=WARNING >/dev/null && cmake --build --preset "$1"); }
say() { printf '==> %s\n' "$*" >&2; }
