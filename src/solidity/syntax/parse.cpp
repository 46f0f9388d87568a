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

}  // namespace

Tree parse(std::string_view text) {
  const std::vector<Token> tokens = lex_code(text, limits::kFileTokens);
  if (tokens.size() > limits::kFileTokens) {
    return unreadable(
        {{},
         Problem::Limit,
         fmt::format("the file has more than the limit of {} tokens", limits::kFileTokens),
         "split the file"});
  }
  std::vector<Version> versions = allowed_versions(version_ranges(text, tokens));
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
