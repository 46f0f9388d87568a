"""The code bases that `scripts/setup --dev` unpacks."""

from support.program import CACHE, ROOT

CORPUS = CACHE / "corpus/node_modules"
GRAMMAR = ROOT / "tests/data/grammar"
# The compiler, and what is read. Paths from the corpus's folder are also the names that imports use.
CODE_BASES = {
    "openzeppelin-2": ("0.5.17", ["openzeppelin-2"]),
    "openzeppelin-3": ("0.6.12", ["@openzeppelin/contracts"]),
    "openzeppelin-4": ("0.8.39", ["openzeppelin-4"]),
    "openzeppelin-5": ("0.8.39", ["openzeppelin-5"]),
    "solady": ("0.8.39", ["solady"]),
    "uniswap-v2-core": ("0.5.17", ["@uniswap/v2-core"]),
    "uniswap-v2-periphery": ("0.6.12", ["@uniswap/v2-periphery"]),
    "uniswap-v3": ("0.7.6", ["@uniswap/v3-core", "@uniswap/v3-periphery"]),
    "safe": ("0.8.39", None),
    "aragon": ("0.4.26", ["aragon"]),
}


def paths_of(name):
    safe = (CORPUS / "safe/contracts").iterdir()
    return CODE_BASES[name][1] or [str(path.relative_to(CORPUS)) for path in safe if path.name != "test"]
