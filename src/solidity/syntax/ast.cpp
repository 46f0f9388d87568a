#include "solidity/syntax/ast.h"

#include <algorithm>

#include "base/containers.h"
#include "base/parallel.h"
#include "solidity/syntax/dialects.h"

namespace solassay::syntax {
namespace {

std::string_view suffix_of(std::string_view word, Version version) {
  const std::size_t at = word.find_last_of("._");
  if (at == std::string_view::npos || at == 0) return {};
  const std::string_view suffix = word.substr(at + 1);
  const bool of_storage = suffix == "slot" || suffix == "offset";
  if (word[at] == '_') return of_storage && !version.since(7) ? suffix : "";
  return of_storage || suffix == "length" || suffix == "selector" || suffix == "address" ? suffix
                                                                                         : "";
}

std::size_t count_nodes(const std::vector<Unit>& units) {
  std::size_t count = 0;
  for (const Unit& unit : units) count += unit.tree.nodes.size();
  return count;
}

}  // namespace

Ast::Ast(std::vector<Unit> units) {
  if (units.empty()) return;
  add_files(units);
  parallel_invoke({[&] { add_nodes(units); }, [&] { add_symbols(units); },
                   [&] { add_texts(units); }, [&] { add_parents(units); }});
}

void Ast::add_files(const std::vector<Unit>& units) {
  const std::vector<Version> versions = settle_versions(units);
  files_.reserve(units.size());
  std::uint32_t offset = 0;
  std::size_t nodes = 0;
  for (const Unit& unit : units) {
    const auto end = offset + static_cast<std::uint32_t>(unit.text.size());
    const FileId file = files_.add({.name = unit.name,
                                    .path = unit.path.empty() ? unit.name : unit.path,
                                    .role = unit.role,
                                    .requested = unit.requested,
                                    .version = versions[files_.size()],
                                    .span = {offset, end},
                                    .first = NodeId::at(nodes),
                                    .root = NodeId::at(nodes + unit.tree.nodes.size() - 1)});
    file_starts_.push_back(offset);
    // The extra byte gives the end of each file an offset of its own.
    offset = end + 1;
    nodes += unit.tree.nodes.size();
    file_of_run_.resize((nodes + kNodesInRun - 1) / kNodesInRun, file);
  }
}

void Ast::add_nodes(const std::vector<Unit>& units) {
  std::size_t children = 0;
  for (const Unit& unit : units) children += unit.tree.children.size();
  children_.reserve(children);
  nodes_.reserve(count_nodes(units));
  for (const FileId id : files_.ids()) {
    const Unit& unit = units[id.index];
    const SourceFile& file = files_[id];
    const auto first_child = static_cast<std::uint32_t>(children_.size());
    const auto moved = [offset = file.span.begin](Span span) {
      return Span{span.begin + offset, span.end + offset};
    };
    nodes_.append(unit.tree.nodes);
    for (Node& node : std::span(nodes_).subspan(file.first.index)) {
      node.span = moved(node.span);
      node.name = moved(node.name);
      node.first_child += first_child;
    }
    children_.insert(children_.end(), unit.tree.children.begin(), unit.tree.children.end());
    for (NodeId& child : std::span(children_).subspan(first_child))
      child.index += child ? file.first.index : 0;
    for (std::size_t i = 0; i < unit.tree.imports.size(); ++i) {
      imports_[{unit.tree.imports[i].node.index + file.first.index}] =
          i < unit.imported.size() ? unit.imported[i] : FileId{};
    }
    for (const Diagnostic& diagnostic : unit.tree.diagnostics) {
      diagnostics_.push_back(diagnostic);
      diagnostics_.back().span = moved(diagnostic.span);
    }
  }
}

void Ast::add_symbols(const std::vector<Unit>& units) {
  FlatMap<std::string_view, Symbol> known;
  const auto intern = [&](std::string_view word) {
    return known.try_emplace(word, Symbol::at(known.size())).first->second;
  };
  symbols_.reserve(count_nodes(units));
  for (const FileId file : files_.ids()) {
    const std::string_view text = units[file.index].text;
    for (const Node& node : units[file.index].tree.nodes) {
      const std::string_view word = text.substr(node.name.begin, node.name.end - node.name.begin);
      const NodeId id =
          symbols_.add(word.empty() || node.kind == NodeKind::Number ? Symbol{} : intern(word));
      const std::string_view suffix =
          node.kind == NodeKind::YulName ? suffix_of(word, files_[file].version) : "";
      if (!suffix.empty()) yul_stems_[id] = intern(word.substr(0, word.size() - suffix.size() - 1));
    }
  }
  symbol_count_ = known.size();
}

void Ast::add_texts(const std::vector<Unit>& units) {
  text_.reserve(file_starts_.back() + units.back().text.size() + 1);
  for (const FileId file : files_.ids()) {
    const std::string_view text = units[file.index].text;
    text_.append(text) += '\n';
    std::vector<std::uint32_t> starts{files_[file].span.begin};
    for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1))
      starts.push_back(starts.front() + static_cast<std::uint32_t>(at) + 1);
    files_[file].line_starts = std::move(starts);
  }
}

void Ast::add_parents(const std::vector<Unit>& units) {
  parents_.resize(count_nodes(units));
  firsts_.resize(parents_.size());
  contracts_.resize(parents_.size());
  for (const FileId file : files_.ids()) {
    const Tree& tree = units[file.index].tree;
    const std::uint32_t offset = files_[file].first.index;
    NodeId id{offset};
    for (const Node& node : tree.nodes) {
      NodeId first = id;
      for (const NodeId child :
           std::span(tree.children).subspan(node.first_child, node.child_count)) {
        if (!child) continue;
        parents_[{offset + child.index}] = id;
        first = std::min(first, firsts_[{offset + child.index}]);
      }
      firsts_[id] = first;
      if (node.kind == NodeKind::Contract)
        std::fill(contracts_.begin() + first.index, contracts_.begin() + id.index + 1, id);
      ++id.index;
    }
  }
}

std::string_view Ast::yul_suffix(NodeId id) const { return suffix_of(name(id), version(id)); }

Symbol Ast::yul_stem(NodeId id) const {
  const auto found = yul_stems_.find(id);
  return found == yul_stems_.end() ? Symbol{} : found->second;
}

NodeId Ast::unwrapped(NodeId id) const {
  while (kind(id) == NodeKind::Tuple && nodes_[id].child_count == 1 && child(id)) id = child(id);
  return id;
}

std::string_view Ast::short_name(NodeId id) const {
  if (kind(id) != NodeKind::Function) return name(id);
  // clang-format off
  switch (nodes_[id].keyword) {
    case Keyword::Constructor: return "constructor";
    case Keyword::Fallback: return "fallback";
    case Keyword::Receive: return "receive";
    default: return name(id);
  }
  // clang-format on
}

std::string Ast::qualified_name(NodeId id) const {
  const NodeId contract = contract_of(id);
  const std::string own(short_name(id));
  return contract && contract != id ? std::string(name(contract)) + "." + own : own;
}

FileId Ast::file_at(std::uint32_t offset) const {
  const auto after = std::ranges::upper_bound(file_starts_, offset);
  return FileId::at(static_cast<std::size_t>(after - file_starts_.begin()) - 1);
}

std::uint32_t Ast::line(std::uint32_t offset) const {
  const std::vector<std::uint32_t>& starts = files_[file_at(offset)].line_starts;
  return static_cast<std::uint32_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
}

Position Ast::position(std::uint32_t offset) const {
  Position found{.file = file_at(offset), .line = line(offset)};
  const std::string_view before =
      text(Span{files_[found.file].line_starts[found.line - 1], offset});
  const auto starts_character = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
  };
  found.column = 1 + static_cast<std::uint32_t>(std::ranges::count_if(before, starts_character));
  return found;
}

std::string_view Ast::line_text(FileId file, std::uint32_t line) const {
  const std::string_view rest =
      text(Span{files_[file].line_starts[line - 1], files_[file].span.end});
  std::string_view found = rest.substr(0, rest.find('\n'));
  if (found.ends_with('\r')) found.remove_suffix(1);
  return found;
}

}  // namespace solassay::syntax
