#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "solidity/syntax/parse.h"

namespace solassay::syntax {

using FileId = Id<struct FileTag>;
// Equal names have one symbol.
using Symbol = Id<struct SymbolTag>;

// What a file is to its project. Where two ways lead to one file, the earlier role wins.
enum class Role : std::uint8_t {
  Source,
  Dependency,
  Unbuilt,   // The build tool's settings leave it out.
  Excluded,  // By `solassay.toml`.
  Script,
  Mock,  // Or a prover's or a fuzzer's harness.
  Test,
};

// A parsed file on its way into an `Ast`.
struct Unit {
  std::string name;
  std::string text;
  Tree tree;
  std::string path;  // As in `SourceFile`; empty if it is the name.
  Role role = Role::Source;
  bool requested = true;         // False for a file that was only imported.
  std::vector<FileId> imported;  // For each of the tree's imports; none if it was not found.
};

struct SourceFile {
  std::string name;  // From the working folder.
  std::string path;  // From the repository's root, and so the same from any working folder.
  Role role = Role::Source;
  bool requested = true;
  Version version;  // The dialect that gives its code meaning.
  Span span;
  NodeId first;
  NodeId root;
  std::vector<std::uint32_t> line_starts;

  [[nodiscard]] bool is_production() const { return role <= Role::Dependency; }
  // Whether a finding may lie in it: the project's own code that a requested contract runs.
  [[nodiscard]] bool is_reportable() const {
    return requested || (role != Role::Dependency && role != Role::Excluded);
  }
};

struct Position {
  FileId file;
  std::uint32_t line = 0;    // From 1.
  std::uint32_t column = 0;  // From 1, in characters.
};

// The parts of a function, modifier, event, error or function type.
struct Callable {
  std::span<const NodeId> parameters;
  std::span<const NodeId> returns;
  std::span<const NodeId> modifiers;
  NodeId body;
};

// The syntax of a whole program: one range of offsets and one of node ids over all its files. A
// node's descendants are the nodes just before it.
class Ast {
 public:
  explicit Ast(std::vector<Unit> units);

  const Node& operator[](NodeId id) const { return nodes_[id]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  // `Invalid` for none.
  [[nodiscard]] NodeKind kind(NodeId id) const { return id ? nodes_[id].kind : NodeKind::Invalid; }
  [[nodiscard]] NodeId parent(NodeId id) const { return parents_[id]; }
  // Empty for none.
  [[nodiscard]] std::span<const NodeId> children(NodeId id) const {
    if (!id) return {};
    return std::span(children_).subspan(nodes_[id].first_child, nodes_[id].child_count);
  }
  // None past the last.
  [[nodiscard]] NodeId child(NodeId id, std::size_t position = 0) const {
    const auto all = children(id);
    return position < all.size() ? all[position] : NodeId{};
  }
  // For `const auto [condition, body] = ast.parts<2>(loop)`.
  template <std::size_t Count>
  [[nodiscard]] std::array<NodeId, Count> parts(NodeId id) const {
    std::array<NodeId, Count> found;
    for (std::size_t i = 0; i < Count; ++i) found[i] = child(id, i);
    return found;
  }
  // Also of a Yul function.
  [[nodiscard]] Callable callable(NodeId id) const {
    const bool is_yul = kind(id) == NodeKind::YulFunction;
    return {children(child(id, 0)), children(child(id, 1)),
            children(is_yul ? NodeId{} : child(id, 2)), child(id, is_yul ? 2 : 4)};
  }
  [[nodiscard]] std::span<const NodeId> members(NodeId contract) const {
    return children(child(contract, 2));
  }
  [[nodiscard]] NodeId first_descendant(NodeId id) const { return id ? firsts_[id] : id; }
  // The expression without the parentheses around it.
  [[nodiscard]] NodeId unwrapped(NodeId id) const;
  // The contract that holds the node or is the node, if any.
  [[nodiscard]] NodeId contract_of(NodeId id) const { return contracts_[id]; }
  // The declaration in whose list a parameter, member or local variable stands.
  [[nodiscard]] NodeId owner(NodeId id) const {
    const NodeId above = parent(id);
    return kind(above) == NodeKind::List ? parent(above) : above;
  }
  [[nodiscard]] bool is_state_variable(NodeId id) const {
    return kind(id) == NodeKind::Variable && kind(owner(id)) == NodeKind::Contract;
  }

  [[nodiscard]] std::string_view text(Span span) const {
    return std::string_view(text_).substr(span.begin, span.end - span.begin);
  }
  [[nodiscard]] std::string_view text(NodeId id) const { return text(nodes_[id].span); }
  [[nodiscard]] std::string_view name(NodeId id) const { return text(nodes_[id].name); }
  // `Contract.name`; special functions go by their keyword.
  [[nodiscard]] std::string qualified_name(NodeId id) const;
  [[nodiscard]] std::string_view short_name(NodeId id) const;
  [[nodiscard]] Symbol symbol(NodeId id) const { return symbols_[id]; }
  [[nodiscard]] std::size_t symbol_count() const { return symbol_count_; }
  // `slot` for `x.slot` and, before 0.7, for `x_slot`.
  [[nodiscard]] std::string_view yul_suffix(NodeId id) const;
  // The `x` of such a name.
  [[nodiscard]] Symbol yul_stem(NodeId id) const;

  [[nodiscard]] const Table<FileId, SourceFile>& files() const { return files_; }
  [[nodiscard]] FileId file_of(NodeId id) const {
    FileId file = file_of_run_[id.index / kNodesInRun];
    while (files_[file].root < id) ++file.index;
    return file;
  }
  // Whether what `user` does to a declaration counts. A mock that overrides a function or sets a
  // variable says nothing about the code that is deployed.
  [[nodiscard]] bool bears_on(NodeId user, NodeId declaration) const {
    return files_[file_of(user)].is_production() || !files_[file_of(declaration)].is_production();
  }
  [[nodiscard]] Version version(NodeId id) const { return files_[file_of(id)].version; }
  // None if the import was not resolved.
  [[nodiscard]] FileId imported(NodeId import) const { return imports_.at(import); }
  [[nodiscard]] Position position(std::uint32_t offset) const;
  [[nodiscard]] std::uint32_t line(std::uint32_t offset) const;
  [[nodiscard]] std::string_view line_text(FileId file, std::uint32_t line) const;
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  static constexpr std::uint32_t kNodesInRun = 32;

  [[nodiscard]] FileId file_at(std::uint32_t offset) const;
  void add_files(const std::vector<Unit>& units);
  // After that. Each of these fills members of its own, so they run side by side.
  void add_nodes(const std::vector<Unit>& units);
  void add_symbols(const std::vector<Unit>& units);
  void add_texts(const std::vector<Unit>& units);
  void add_parents(const std::vector<Unit>& units);

  std::string text_;
  Table<NodeId, Node> nodes_;
  std::vector<NodeId> children_;
  Table<NodeId, NodeId> parents_;
  Table<NodeId, NodeId> firsts_;
  Table<NodeId, NodeId> contracts_;
  Table<NodeId, Symbol> symbols_;
  std::unordered_map<NodeId, Symbol> yul_stems_;
  std::size_t symbol_count_ = 0;
  Table<FileId, SourceFile> files_;
  std::vector<std::uint32_t> file_starts_;
  std::vector<FileId> file_of_run_;  // That of the first of each `kNodesInRun` nodes.
  std::unordered_map<NodeId, FileId> imports_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace solassay::syntax
