#include "sanitize/sanitize.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "base/text.h"
#include "sanitize/renaming.h"
#include "sanitize/strings.h"
#include "solidity/syntax/lexer.h"

namespace solassay::sanitize {
namespace {

using syntax::Token;
using syntax::TokenKind;

std::string_view between_quotes(std::string_view literal) {
  const std::size_t open = literal.find_first_of("\"'");
  return literal.substr(open + 1, literal.size() - open - 2);
}

// The licence expression at the start of the text: `MIT`, or `MIT OR Apache-2.0`.
std::string licence_expression(std::string_view text) {
  std::vector<std::string> words = split(text.substr(0, text.find_first_of("\r\n*")), " \t");
  std::size_t length = std::min<std::size_t>(1, words.size());
  while (length + 1 < words.size() &&
         (words[length] == "OR" || words[length] == "AND" || words[length] == "WITH")) {
    length += 2;
  }
  words.resize(length);
  return join(words, " ");
}

// What is left of a comment: its line breaks, and its licence if it has one.
std::string comment_remains(std::string_view comment) {
  constexpr std::string_view kTag = "SPDX-License-Identifier:";
  const std::size_t tag = comment.find(kTag);
  std::string out;
  for (std::size_t i = 0; i < comment.size(); ++i) {
    if (comment[i] == '\n' || comment[i] == '\r') out += comment[i];
    if (i != tag) continue;
    const std::string line =
        std::string(kTag) + ' ' + licence_expression(comment.substr(i + kTag.size()));
    out += comment.starts_with("//") ? "// " + line : "/* " + line + " */";
  }
  return out;
}

void drop_trailing_blanks(std::string& text) { text.erase(text.find_last_not_of(" \t") + 1); }

std::string rewrite(const OutlinedFile& file, const Renaming& renaming, StringRewriter& strings) {
  std::string out;
  std::size_t done = 0;
  bool after_comment = false;
  for (std::size_t i = 0; i < file.tokens.size(); ++i) {
    const Token& token = file.tokens[i];
    const std::string_view text = token.text(file.source);
    std::string_view gap = file.source.substr(done, token.offset - done);
    done = token.end();
    if (after_comment) {
      // Blanks around a removed comment would show that one stood there.
      gap.remove_prefix(std::min(gap.find_first_not_of(" \t"), gap.size()));
      if (!gap.empty() || token.kind == TokenKind::End) {
        drop_trailing_blanks(out);
      } else if (!out.empty() && !is_space(out.back())) {
        out += ' ';
      }
    }
    out += gap;
    after_comment = token.is_comment();

    const Role role = file.outline.roles[i];
    if (token.is_comment()) {
      const std::string remains = comment_remains(text);
      if (remains.find_first_of("\r\n") == 0) drop_trailing_blanks(out);
      out += remains;
    } else if (role == Role::Text || role == Role::ImportPath) {
      const std::string_view body = between_quotes(text);
      out.append(text.begin(), body.begin());
      out += role == Role::Text ? strings.text(body) : strings.import_path(body);
      out += text.back();
    } else {
      out += renaming.rename(text, role);
    }
  }
  return out;
}

std::vector<std::string> imports_of(const OutlinedFile& file) {
  std::vector<std::string> paths;
  for (std::size_t i = 0; i < file.tokens.size(); ++i) {
    if (file.outline.roles[i] == Role::ImportPath) {
      paths.emplace_back(between_quotes(file.tokens[i].text(file.source)));
    }
  }
  return paths;
}

struct Group {
  std::vector<std::size_t> members;
  std::string missing_import;
};

// The sets of files that imports connect.
std::map<std::size_t, Group> group_by_imports(const std::vector<TextFile>& files,
                                              const std::vector<OutlinedFile>& outlined) {
  std::map<fs::path, std::size_t> by_path;
  for (std::size_t i = 0; i < files.size(); ++i)
    by_path[fs::path(files[i].name).lexically_normal()] = i;

  boost::disjoint_sets_with_storage<> sets(files.size());
  std::vector<std::string> missing(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (const std::string& path : imports_of(outlined[i])) {
      // A path that is not relative starts from a folder above the file, or its `node_modules`.
      auto found = by_path.end();
      for (fs::path folder = fs::path(files[i].name).parent_path();;
           folder = folder.parent_path()) {
        found = by_path.find((folder / path).lexically_normal());
        if (path.starts_with('.')) break;
        if (found == by_path.end())
          found = by_path.find((folder / "node_modules" / path).lexically_normal());
        if (found != by_path.end() || folder == folder.parent_path()) break;
      }
      if (found != by_path.end()) {
        sets.union_set(i, found->second);
      } else if (missing[i].empty()) {
        missing[i] = path;
      }
    }
  }

  std::map<std::size_t, Group> groups;
  for (std::size_t i = 0; i < files.size(); ++i) {
    Group& group = groups[sets.find_set(i)];
    group.members.push_back(i);
    if (group.missing_import.empty()) group.missing_import = missing[i];
  }
  return groups;
}

}  // namespace

std::vector<Sanitized> sanitize(const std::vector<TextFile>& files, const Options& options) {
  std::vector<Sanitized> results(files.size());
  if (options.level == Level::None) {
    for (std::size_t i = 0; i < files.size(); ++i) results[i].text = files[i].text;
    return results;
  }

  std::vector<OutlinedFile> outlined;
  for (const TextFile& file : files) {
    std::vector<Token> tokens = syntax::lex_strictly(file);
    Outline shape = outline(file.text, tokens);
    outlined.push_back({file.text, std::move(tokens), std::move(shape)});
  }

  for (const auto& [root, group] : group_by_imports(files, outlined)) {
    std::vector<OutlinedFile> together;
    together.reserve(group.members.size());
    for (const std::size_t i : group.members) together.push_back(std::move(outlined[i]));
    const Renaming renaming(together, /*open=*/!group.missing_import.empty(), options);
    StringRewriter strings(renaming, options);
    for (std::size_t i = 0; i < together.size(); ++i) {
      results[group.members[i]] = {rewrite(together[i], renaming, strings), group.missing_import};
    }
  }
  return results;
}

std::string sanitize(const TextFile& file, const Options& options) {
  return sanitize(std::vector{file}, options).front().text;
}

}  // namespace solassay::sanitize
