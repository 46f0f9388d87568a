#include "solidity/syntax/parse.h"

#include <fmt/core.h>
#include <algorithm>
#include <optional>

#include "base/limits.h"
#include "solidity/syntax/lexer.h"
#include "solidity/syntax/parser.h"

namespace solassay::syntax {
namespace {

Diagnostic impossible_version(std::span<const Token> tokens, std::string_view text) {
  const auto pragma = std::ranges::find_if(tokens, [&](const Token& token) {
    return token.kind == TokenKind::PragmaText && token.text(text).starts_with("solidity");
  });
  return {pragma == tokens.end() ? Span{} : Span{pragma->offset, pragma->end()}, Problem::Version,
          "no version of Solidity from 0.4 to 0.8 satisfies this file's pragmas",
          "write a range such as `pragma solidity ^0.8.20;`"};
}

// Newest first, and one for each breaking series.
std::vector<Version> versions_for(std::vector<std::string> pragmas,
                                  std::span<const std::string> compilers) {
  std::vector<Version> versions;
  for (const std::string& compiler : compilers) {
    pragmas.push_back(compiler);
    std::ranges::copy(allowed_versions(pragmas), std::back_inserter(versions));
    pragmas.pop_back();
  }
  std::ranges::sort(versions, std::greater());
  versions.erase(std::ranges::unique(versions, {}, &Version::series).begin(), versions.end());
  return versions.empty() ? allowed_versions(pragmas) : versions;
}

}  // namespace

Tree parse(std::string_view text, std::span<const std::string> compilers) {
  const std::vector<Token> tokens = lex_code(text, limits::kFileTokens);
  if (tokens.size() > limits::kFileTokens) {
    return unreadable(
        {{},
         Problem::Limit,
         fmt::format("the file has more than the limit of {} tokens", limits::kFileTokens),
         "split the file"});
  }
  std::vector<Version> versions = versions_for(version_ranges(text, tokens), compilers);
  const bool impossible = versions.empty();
  if (impossible) versions = allowed_versions({});

  Tree best;
  for (auto version = versions.begin(); version != versions.end(); ++version) {
    Tree tree = Parser(text, tokens, version->series()).run();
    if (version == versions.begin() || tree.diagnostics.size() < best.diagnostics.size()) {
      best = std::move(tree);
      best.versions.assign(version, versions.end());
    }
    if (best.diagnostics.empty()) break;
  }
  if (impossible) best.diagnostics.push_back(impossible_version(tokens, text));
  return best;
}

Tree unreadable(Diagnostic why) {
  Tree tree{.diagnostics = {std::move(why)}, .versions = allowed_versions({})};
  Node root{.kind = NodeKind::SourceUnit};
  root.set(Flag::Broken);
  tree.nodes.add(root);
  return tree;
}

}  // namespace solassay::syntax
