"""Compares what solassay makes of sources with solc's own syntax trees."""

import json
import re
import subprocess
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from support.inspecting import nodes_of
from support.program import CACHE

EXPRESSIONS = {
    "Assignment", "BinaryOperation", "Conditional", "ElementaryTypeNameExpression", "FunctionCall",
    "FunctionCallOptions", "Identifier", "IndexAccess", "IndexRangeAccess", "Literal", "MemberAccess",
    "NewExpression", "TupleExpression", "UnaryOperation",
}  # fmt: skip
NAMES = {"Identifier", "MemberAccess", "IdentifierPath", "UserDefinedTypeName"}


@dataclass
class Agreement:
    checked: Counter = field(default_factory=Counter)
    differences: dict = field(default_factory=lambda: defaultdict(list))

    def note(self, what, where, ours, theirs):
        self.checked[what] += 1
        if ours != theirs:
            self.differences[what].append(f"{where}: {ours} is not {theirs}")

    def share(self, what):
        return 1 - len(self.differences[what]) / self.checked[what]


def solc_trees(version, folder, names, selection=None):
    """Pragmas are blanked, so that one release of each series serves."""
    sources = {}
    for name in names:
        text = (folder / name).read_bytes().decode()
        text = re.sub(r"pragma\s+solidity[^;]*;", lambda found: " " * len(found[0]), text)
        sources[name] = {"content": text}
    selection = selection or {"*": {"": ["ast"], "*": ["evm.methodIdentifiers"]}}
    request = {"language": "Solidity", "sources": sources, "settings": {"outputSelection": selection}}
    command = [CACHE / f"bin/solc-{version}", "--standard-json"]
    done = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True, check=True)
    output = json.loads(done.stdout)
    assert [one["formattedMessage"] for one in output.get("errors", []) if one["severity"] == "error"] == []
    return output


def objects_in(value):
    stack = [value]
    while stack:
        item = stack.pop()
        if isinstance(item, dict):
            yield item
            stack.extend(item.values())
        elif isinstance(item, list):
            stack.extend(item)


def span_of(node):
    begin, length, _ = map(int, node["src"].split(":"))
    return begin, begin + length


def comparable(type_text):
    """solc shortens long numbers, and each side escapes a string in its own way."""
    type_text = re.sub(
        r'literal_string (".*\.\.\.$|(hex)?".*"|\(contains .*?\))',
        "literal_string",
        type_text,
        flags=re.DOTALL,
    )
    return re.sub(r"-?\d{32,}", shortened, type_text)


def shortened(found):
    digits = found[0]
    return (
        digits if len(digits) <= 32 else f"{digits[:4]}...({len(digits) - 8} digits omitted)...{digits[-4:]}"
    )


def compare(files, output, agreement):
    """`files` is the list that `inspect --show ast` gives, and `output` is solc's."""
    declarations = {
        node["id"]: (name, node)
        for name, source in output["sources"].items()
        for node in objects_in(source["ast"])
        if "nodeType" in node and "id" in node
    }
    contracts = {}
    for file in files:
        for node in nodes_of(file["tree"]):
            if node["kind"] == "contract":
                contracts[file["file"], node["begin"]] = node
    for file in files:
        name = file["file"]
        ours = {(node["begin"], node["end"]): node for node in nodes_of(file["tree"]) if is_expression(node)}
        for node in objects_in(output["sources"][name]["ast"]):
            if node.get("nodeType") == "ContractDefinition":
                order = [declarations[base] for base in node["linearizedBaseContracts"]]
                selectors = output["contracts"][name][node["name"]]["evm"]["methodIdentifiers"]
                compare_contract(order, selectors, contracts, agreement)
            # To solc, the keyword in `type(T)` is a name.
            elif (
                "src" in node and node.get("name") != "type" and ("nodeType" in node or "declaration" in node)
            ):
                begin, end = span_of(node)
                # Its span of `payable` takes in the parenthesis.
                is_type = node.get("nodeType") == "ElementaryTypeNameExpression"
                own = ours.get((begin, end)) or ours.get((begin, end - is_type), {})
                compare_node(node, own, f"{name}:{own.get('line', node['src'])}", declarations, agreement)


def is_expression(node):
    return node["kind"] == "yul-name" or ("type" in node and node["kind"] != "variable")


def compare_node(node, own, where, declarations, agreement):
    # solc leaves a few names, such as those in an import, without a type.
    if node.get("nodeType") in EXPRESSIONS and node["typeDescriptions"].get("typeString"):
        theirs = node["typeDescriptions"]["typeString"]
        agreement.note("types", where, comparable(own.get("type", "")), comparable(theirs))
    referenced = node.get("referencedDeclaration") if node.get("nodeType") in NAMES else None
    if "nodeType" not in node:
        referenced = node["declaration"]  # From inline assembly.
    if referenced is None:
        return
    ours = own.get("declaration")
    file, theirs = declarations.get(referenced, (None, None))
    # Where a declaration begins or ends differs a little, as for `var x`.
    is_same = ours and theirs and ours["file"] == file and {ours["begin"], ours["end"]} & set(span_of(theirs))
    expected = theirs and (file, span_of(theirs))
    agreement.note("references", where, expected if is_same else (ours if own else "no node"), expected)


def compare_contract(order, selectors, contracts, agreement):
    chain = [contracts[file, span_of(node)[0]] for file, node in order]
    name = chain[0]["name"]
    agreement.note(
        "linearisations", name, chain[0].get("linearisation", [name]), [one["name"] for one in chain]
    )
    ours = {
        member["signature"]: member["selector"]
        for contract in chain
        for member in contract["children"][-1].get("children", [])
        if "selector" in member and member["kind"] != "error"
    }
    for signature in sorted(ours | selectors):
        agreement.note("selectors", f"{name}.{signature}", ours.get(signature), selectors.get(signature))
