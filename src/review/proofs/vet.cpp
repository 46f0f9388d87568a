#include "review/proofs/vet.h"

#include <fmt/core.h>
#include <algorithm>
#include <unordered_set>

#include "base/embedded.h"
#include "review/proofs/cheatcodes.h"
#include "solidity/sema/abi.h"
#include "solidity/syntax/lexer.h"

namespace solassay::review::proofs {
namespace {

using syntax::Ast;
using syntax::FileId;
using syntax::NodeKind;

constexpr FileId kTest{0};
constexpr FileId kTarget{2};

// The test, its library and the target, as solc will see them.
Ast load(const std::string& test, const Target& target) {
  std::vector<syntax::Unit> units{{"", test},
                                  {std::string(kLibrary), embedded("prove/Test.sol").text}};
  for (const TextFile& file : target.files) units.push_back({file.name, file.text});
  for (syntax::Unit& unit : units) {
    unit.tree = syntax::parse(unit.text);
    for (const syntax::ImportPath& import : unit.tree.imports) {
      const auto found = std::ranges::find(units.begin() + 1, units.end(), resolved(import.path),
                                           &syntax::Unit::name);
      unit.imported.push_back(found == units.end()
                                  ? FileId{}
                                  : FileId::at(static_cast<std::size_t>(found - units.begin())));
    }
  }
  return Ast(std::move(units));
}

std::optional<Proof> vet_import(const std::string& written, const Target& target) {
  const std::string path = resolved(written);
  if (path == kLibrary ||
      std::ranges::find(target.files, path, &TextFile::name) != target.files.end())
    return std::nullopt;
  const bool leaves = path.starts_with('/') || contains(path, "..");
  return Proof{
      leaves ? Result::Refused : Result::DidNotCompile,
      fmt::format(
          "it imports `{}`; only `{}` and the project's files, such as `{}`, can be imported",
          shorten(written, 200), kLibrary, target.files.front().name)};
}

// Finds the cheatcodes that a test names, on `vm` or on an interface of its own. A call that is
// hidden better shows in the trace, and runs in the sandbox.
class CheatcodeCalls {
 public:
  explicit CheatcodeCalls(const sema::Program& program) : program_(program), ast_(program.ast()) {
    // In the order of the text, which follows a copy of a copy in all but a contrived test.
    const syntax::SourceFile& file = ast_.files()[kTest];
    for (NodeId id = file.first; id < file.root; ++id.index) {
      const auto [left, right] = ast_.parts<2>(id);
      if (!is_address(right)) continue;
      if (ast_.kind(id) == NodeKind::Variable) holders_.insert(id);
      if (ast_.kind(id) == NodeKind::Declaration) holders_.insert(ast_.child(left));
      if (ast_.kind(id) == NodeKind::Assign) holders_.insert(program_.target(left));
    }
    holders_.erase(NodeId{});
  }

  [[nodiscard]] bool is_forbidden(NodeId id) const {
    const NodeId object = ast_.child(id);
    if (ast_.kind(id) != NodeKind::Member || !is_address(object)) return false;
    const NodeId function = program_.target(id);
    if (ast_.kind(function) == NodeKind::Function) {
      const auto signature = sema::abi_signature(program_, function);
      return sema::is_externally_visible(ast_, function) && signature &&
             !allowed_cheatcodes().contains(sema::selector_of(*signature));
    }
    return is_vm(object) && std::ranges::none_of(allowed_cheatcodes(), [&](const auto& entry) {
             return entry.second == ast_.name(id);
           });
  }

 private:
  [[nodiscard]] bool is_vm(NodeId id) const {
    return ast_.kind(id) == NodeKind::Identifier && ast_.name(id) == "vm";
  }

  // Whether the expression is the cheatcodes' address, under any conversions.
  [[nodiscard]] bool is_address(NodeId id) const {
    for (id = ast_.unwrapped(id); ast_.kind(id) == NodeKind::Call && ast_.children(id).size() == 2;
         id = ast_.unwrapped(ast_.child(id, 1))) {
      const NodeId callee = ast_.child(id);
      if (!program_.type(callee).is(sema::TypeKind::TypeName) && ast_.name(callee) != "keccak256")
        return false;
    }
    if (ast_.kind(id) == NodeKind::Number) return lower(ast_.text(id)) == kCheatAddress;
    if (ast_.kind(id) == NodeKind::String) return contains(ast_.text(id), "hevm cheat code");
    return is_vm(id) || holders_.contains(program_.target(id));
  }

  const sema::Program& program_;
  const Ast& ast_;
  std::unordered_set<NodeId> holders_;  // Variables that are given that address.
};

// By what the names resolve to, so that no alias and no contract in between hides it.
std::optional<Proof> vet_bases(const sema::Program& program, const Target& target) {
  const Ast& ast = program.ast();
  const auto is_target = [&](NodeId id) {
    return ast.file_of(id) == kTarget && ast.name(id) == target.contract;
  };
  for (const NodeId contract : program.contracts()) {
    if (!target.is_deployable || ast.file_of(contract) != kTest) continue;
    if (std::ranges::any_of(program.inheritance().linearisation(contract), is_target)) {
      return Proof{
          Result::Refused,
          fmt::format("it inherits from `{}`, and so could write its storage", target.contract)};
    }
    if (!program.inheritance().is_complete(contract)) {
      return Proof{
          Result::DidNotCompile,
          fmt::format("line {}: a base of `{}` is not found, or is out of order",
                      ast.line(ast[contract].span.begin), shorten(ast.name(contract), 80))};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Proof> vet(const std::string& test, const Target& target) {
  if (test.size() > limits::kTestBytes)
    return Proof{Result::Refused,
                 fmt::format("it is past the limit of {} KiB", limits::kTestBytes / 1024)};
  if (contains(test, "forge-config")) return Proof{Result::Refused, "it changes Forge's settings"};
  const sema::Program program(load(test, target));
  const Ast& ast = program.ast();
  const CheatcodeCalls cheatcodes(program);
  for (NodeId id = ast.files()[kTest].first; id < ast.files()[kTest].root; ++id.index) {
    if (cheatcodes.is_forbidden(id))
      return Proof{Result::Refused,
                   fmt::format("it uses the cheatcode `{}`", shorten(ast.name(id), 80))};
  }
  // solc gets only what was read to its end, so it can be made to open no other file.
  const syntax::Tree tree = syntax::parse(test);
  if (!tree.diagnostics.empty()) {
    const syntax::Diagnostic& error = *std::ranges::min_element(tree.diagnostics);
    return Proof{
        Result::DidNotCompile,
        fmt::format("line {}: {}", syntax::line_at(test, error.span.begin), error.message)};
  }
  for (const syntax::ImportPath& import : tree.imports) {
    if (auto verdict = vet_import(import.path, target)) return verdict;
  }
  if (auto verdict = vet_bases(program, target)) return verdict;
  if (tree.imports.empty() || !contains(syntax::without_comments(test), target.contract))
    return Proof{Result::Refused, "it never uses the contract"};
  return std::nullopt;
}

}  // namespace solassay::review::proofs
