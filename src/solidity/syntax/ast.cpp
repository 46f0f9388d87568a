#include "solidity/syntax/ast.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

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

}  // namespace

Ast::Ast(std::vector<Unit> units) {
  std::size_t bytes = 0;
  std::size_t nodes = 0;
  std::size_t children = 0;
  for (const Unit& unit : units) {
    bytes += unit.text.size() + 1;
    nodes += unit.tree.nodes.size();
    children += unit.tree.children.size();
  }
  text_.reserve(bytes);
  nodes_.reserve(nodes);
  children_.reserve(children);
  symbols_.reserve(nodes);
  const std::vector<Version> versions = settle_versions(units);
  // Each job reads only the units, and fills members of its own.
  parallel_for(2, [&](std::size_t job) {
    if (job == 0) {
      add_texts(units, versions);
      return;
    }
    std::uint32_t offset = 0;
    for (const Unit& unit : units) {
      add_nodes(unit, offset);
      offset += static_cast<std::uint32_t>(unit.text.size()) + 1;
    }
    find_parents();
  });
}

void Ast::find_parents() {
  parents_.resize(nodes_.size());
  contracts_.resize(nodes_.size());
  for (std::size_t i = nodes_.size(); i-- > 0;) {
    const NodeId id = NodeId::at(i);
    if (kind(id) == NodeKind::Contract) contracts_[id] = id;
    for (const NodeId child : children(id)) {
      if (!child) continue;
      parents_[child] = id;
      contracts_[child] = contracts_[id];
    }
  }
}

void Ast::add_nodes(const Unit& unit, std::uint32_t offset) {
  const auto first_node = static_cast<std::uint32_t>(nodes_.size());
  const auto first_child = static_cast<std::uint32_t>(children_.size());
  const auto moved = [&](Span span) { return Span{span.begin + offset, span.end + offset}; };
  for (Node node : unit.tree.nodes) {
    node.span = moved(node.span);
    node.name = moved(node.name);
    node.first_child += first_child;
    nodes_.add(node);
  }
  for (const NodeId child : unit.tree.children) {
    children_.push_back(child ? NodeId{child.index + first_node} : child);
  }
  for (std::size_t i = 0; i < unit.tree.imports.size(); ++i) {
    imports_[{unit.tree.imports[i].node.index + first_node}] =
        i < unit.imported.size() ? unit.imported[i] : FileId{};
  }
  for (const Diagnostic& diagnostic : unit.tree.diagnostics) {
    diagnostics_.push_back(diagnostic);
    diagnostics_.back().span = moved(diagnostic.span);
  }
}

void Ast::add_texts(const std::vector<Unit>& units, const std::vector<Version>& versions) {
  boost::unordered_flat_map<std::string_view, Symbol> known;
  const auto intern = [&](std::string_view word) {
    return known.try_emplace(word, Symbol::at(known.size())).first->second;
  };
  for (const Unit& unit : units) {
    const auto offset = static_cast<std::uint32_t>(text_.size());
    SourceFile file{.name = unit.name,
                    .path = unit.path.empty() ? unit.name : unit.path,
                    .role = unit.role,
                    .requested = unit.requested,
                    .version = versions[files_.size()],
                    .span = {offset, offset + static_cast<std::uint32_t>(unit.text.size())},
                    .first = NodeId::at(symbols_.size()),
                    .line_starts = {offset}};
    // The extra byte gives the end of each file an offset of its own.
    text_.append(unit.text) += '\n';
    for (std::size_t at = unit.text.find('\n'); at != std::string::npos;
         at = unit.text.find('\n', at + 1))
      file.line_starts.push_back(offset + static_cast<std::uint32_t>(at) + 1);
    for (const Node& node : unit.tree.nodes) {
      const std::string_view word =
          std::string_view(unit.text).substr(node.name.begin, node.name.end - node.name.begin);
      file.root =
          symbols_.add(word.empty() || node.kind == NodeKind::Number ? Symbol{} : intern(word));
      const std::string_view suffix =
          node.kind == NodeKind::YulName ? suffix_of(word, file.version) : "";
      if (!suffix.empty())
        yul_stems_[file.root] = intern(word.substr(0, word.size() - suffix.size() - 1));
    }
    file_starts_.push_back(offset);
    files_.add(std::move(file));
  }
  symbol_count_ = known.size();
}

std::string_view Ast::yul_suffix(NodeId id) const { return suffix_of(name(id), version(id)); }

Symbol Ast::yul_stem(NodeId id) const {
  const auto found = yul_stems_.find(id);
  return found == yul_stems_.end() ? Symbol{} : found->second;
}

Callable Ast::callable(NodeId id) const {
  const bool is_yul = kind(id) == NodeKind::YulFunction;
  return {children(child(id, 0)), children(child(id, 1)),
          children(is_yul ? NodeId{} : child(id, 2)), child(id, is_yul ? 2 : 4)};
}

NodeId Ast::first_descendant(NodeId id) const {
  while (true) {
    const auto all = children(id);
    // None is the greatest id.
    const NodeId first = all.empty() ? NodeId{} : std::ranges::min(all);
    if (!first) return id;
    id = first;
  }
}

NodeId Ast::unwrapped(NodeId id) const {
  while (kind(id) == NodeKind::Tuple && nodes_[id].child_count == 1 && child(id)) id = child(id);
  return id;
}

NodeId Ast::owner(NodeId id) const {
  const NodeId above = parent(id);
  return kind(above) == NodeKind::List ? parent(above) : above;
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
