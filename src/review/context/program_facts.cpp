#include "review/context/program_facts.h"

#include <fmt/core.h>
#include <algorithm>
#include <set>
#include "base/parallel.h"
#include "base/text.h"
#include "solidity/syntax/lexer.h"
#include "solidity/syntax/rewritten.h"

namespace solassay::review::context {

ProgramFacts::ProgramFacts(const sema::Program& program, const fs::path& root)
    : module_(program), files_(program.ast().files().size()) {
  const analysis::Protocol protocol(module_);
  parallel_for(files_.size(), [&](std::size_t i) {
    const FileId id = FileId::at(i);
    File& file = files_[id];
    file.path = plain_path(ast(), id, root);
    const std::string code = syntax::without_comments(ast().text(ast().files()[id].span));

    for (const std::string_view line : lines(code))
      file.code.emplace_back(line.substr(0, line.find_last_not_of(" \t\r\f\v") + 1));
    for (std::uint32_t line = 1; line <= file.code.size() && !file.has_comments; ++line)
      file.has_comments = has_comment({id, line});
    if (!ast().files()[id].requested) return;
    file.roots = roots_in(protocol, id);
    std::map<NodeId, std::vector<NodeId>> functions;
    for (const Root& one : file.roots) {
      std::vector<NodeId>& traced = functions[one.contract];
      if (ast().kind(one.declaration) == syntax::NodeKind::Function)
        traced.push_back(one.declaration);
    }
    for (const auto& [contract, traced] : functions)
      file.summary[contract] = summaries_in(protocol, contract, traced);
  });
  for (const FileId id : ast().files().ids()) {
    for (const Root& caller : roots(id)) {
      std::set<NodeId> called(caller.code.begin(), caller.code.end());
      for (const analysis::Implementation& callee : caller.callees) called.insert(callee.function);
      for (const NodeId function : called) {
        if (ast().file_of(function) != id) callers_[function].push_back(&caller);
      }
    }
  }
}

std::span<const Root* const> ProgramFacts::callers(NodeId function) const {
  const auto found = callers_.find(function);
  return found == callers_.end() ? std::span<const Root* const>() : found->second;
}

std::string_view ProgramFacts::code(Spot spot) const {
  const std::vector<std::string>& all = files_[spot.file].code;
  return spot.line >= 1 && spot.line <= all.size() ? std::string_view(all[spot.line - 1])
                                                   : std::string_view();
}

bool ProgramFacts::has_comment(Spot spot) const {
  constexpr std::string_view kLicence = "// SPDX-License-Identifier:";
  const std::string_view line = trim(ast().line_text(spot.file, spot.line));
  return line != trim(code(spot)) &&
         (!line.starts_with(kLicence) || contains(trim(line.substr(kLicence.size())), " "));
}

std::string plain_path(const syntax::Ast& ast, FileId file, const fs::path& root) {
  std::string path =
      fs::absolute(ast.files()[file].name).lexically_normal().lexically_relative(root);
  constexpr std::string_view kPackages = "node_modules/";
  const bool is_hoisted = path.starts_with("../") && contains(path, kPackages);
  if (is_hoisted) path.erase(0, path.find(kPackages));
  const bool is_plain = !path.starts_with('.') && path.ends_with(".sol") &&
                        !path.starts_with("solassay-") && !path.starts_with("forge-std/") &&
                        std::ranges::none_of(path, [](char c) {
                          return c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<';
                        });
  if (!is_plain) return fmt::format("solassay-copies/File{}.sol", file.index);
  return is_hoisted ? "solassay-copies/" + path : path;
}

Features ProgramFacts::features(FileId file) const {
  Features all;
  for (const Root& root : roots(file)) all |= root.features;
  return all;
}

syntax::Ast without_comments(const syntax::Ast& ast) {
  return syntax::rewritten(ast, syntax::without_comments);
}

}  // namespace solassay::review::context
