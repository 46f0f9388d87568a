# shellcheck shell=bash disable=SC2034
# Places and pinned versions, shared by every script.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${SOLASSAY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/solassay}
export SOLASSAY_CACHE=$cache
export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root

ollama_version=0.24.0
llama_cpp_version=9222
clang_tools_version=22.1
solc_versions=(0.4.26 0.5.17 0.6.12 0.7.6 0.8.17 0.8.39)

chat_model=smollm2:135m-instruct
embedding_model=all-minilm:l6-v2

say() { printf '==> %s\n' "$*" >&2; }
