#include "solidity/sema/file_scopes.h"

#include <algorithm>

namespace solassay::sema {

using enum syntax::NodeKind;

FileScopes::FileScopes(const Ast& ast)
    : ast_(ast),
      is_declared_(ast.symbol_count()),
      includes_(ast.files().size()),
      open_(ast.files().size()) {
  Table<FileId, std::vector<FileId>> includers(ast.files().size());
  std::vector<FileId> opened;
  for (const FileId file : ast.files().ids()) {
    const auto declare = [&](NodeId id) {
      if (!ast.symbol(id)) return;
      declared_[pair_key(file.index, ast.symbol(id).index)].push_back(id);
      is_declared_[ast.symbol(id)] = true;
    };
    for (const NodeId item : ast.children(ast.files()[file].root)) {
      declare(item);
      if (ast.kind(item) != Import || ast.symbol(item)) continue;
      std::ranges::for_each(ast.children(item), declare);
      if (ast[item].has(syntax::Flag::Braced)) continue;
      if (const FileId target = ast.imported(item)) {
        includes_[file].push_back(target);
        includers[target].push_back(file);
      } else {
        opened.push_back(file);
      }
    }
    if (ast[ast.files()[file].root].has(syntax::Flag::Broken)) opened.push_back(file);
  }
  while (!opened.empty()) {
    const FileId file = opened.back();
    opened.pop_back();
    if (!open_[file]) opened.insert(opened.end(), includers[file].begin(), includers[file].end());
    open_[file] = true;
  }
}

std::span<const NodeId> ScopeCache::find(FileId file, Symbol name) {
  if (!scopes_.is_declared_anywhere(name)) return {};
  const auto [entry, is_new] = found_.try_emplace(pair_key(file.index, name.index));
  if (is_new) entry->second = scopes_.search(file, name);
  return entry->second;
}

FileScopes::Found FileScopes::search(FileId file, Symbol name) const {
  Found found;
  NodeId promised;
  SmallVector<std::pair<FileId, Symbol>> queue;
  FlatSet<std::uint64_t> seen;
  const auto visit = [&](FileId where, Symbol what) {
    if (where && seen.insert(pair_key(where.index, what.index)).second)
      queue.emplace_back(where, what);
  };
  visit(file, name);
  // The queue grows while it is read.
  for (std::size_t next = 0; next != queue.size();) {
    const auto [where, what] = queue[next++];
    for (const FileId included : includes_[where]) visit(included, what);
    const auto here = declared_.find(pair_key(where.index, what.index));
    if (here == declared_.end()) continue;
    for (const NodeId id : here->second) {
      if (ast_.kind(id) == ImportName) {
        promised = promised ? promised : id;
        visit(ast_.imported(ast_.parent(id)), ast_.symbol(ast_.child(id)));
      } else if (ast_.kind(id) == Function || ast_.kind(id) == Event) {
        found.push_back(id);
      } else if (found.empty()) {
        return {id};
      }
    }
  }
  if (found.empty() && promised) found.push_back(promised);
  return found;
}

}  // namespace solassay::sema
