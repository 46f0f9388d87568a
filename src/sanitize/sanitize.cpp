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

using syntax::FileId;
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

    const Role role = file.roles[i];
    if (token.is_comment()) {
      const std::string remains = comment_remains(text);
      if (remains.find_first_of("\r\n") == 0) drop_trailing_blanks(out);
      out += remains;
    } else if (role == Role::Text) {
      const std::string_view body = between_quotes(text);
      out.append(text.begin(), body.begin());
      out += strings.text(body);
      out += text.back();
    } else {
      out += renaming.rename(text, role);
    }
  }
  return out;
}

struct Group {
  std::vector<FileId> members;
  std::string missing_import;
};

// The sets of files that imports connect.
std::map<std::size_t, Group> group_by_imports(const syntax::Ast& ast) {
  boost::disjoint_sets_with_storage<> sets(ast.files().size());
  Table<FileId, std::string> missing(ast.files().size());
  for (const FileId file : ast.files().ids()) {
    for (const NodeId item : ast.children(ast.files()[file].root)) {
      if (ast.kind(item) != syntax::NodeKind::Import) continue;
      if (const FileId target = ast.imported(item)) {
        sets.union_set(std::size_t{file.index}, std::size_t{target.index});
      } else if (missing[file].empty()) {
        missing[file] = between_quotes(ast.text(ast.child(item)));
      }
    }
  }
  std::map<std::size_t, Group> groups;
  for (const FileId file : ast.files().ids()) {
    Group& group = groups[sets.find_set(std::size_t{file.index})];
    if (ast.files()[file].requested) group.members.push_back(file);
    if (group.missing_import.empty()) group.missing_import = missing[file];
  }
  return groups;
}

NewNames rewrite_group(const sema::Program& program, const Group& group, const Options& options,
                       Table<FileId, Sanitized>& results) {
  const syntax::Ast& ast = program.ast();
  if (options.level == Level::None) {
    for (const FileId file : group.members) results[file].text = ast.text(ast.files()[file].span);
    return {};
  }
  Vocabulary names;
  std::vector<OutlinedFile> together;
  together.reserve(group.members.size());
  for (const FileId file : group.members) together.push_back(outline(program, file, names));
  const Renaming renaming(std::move(names), /*open=*/!group.missing_import.empty(), options);
  StringRewriter strings(renaming, options);
  for (std::size_t i = 0; i < together.size(); ++i) {
    results[group.members[i]] = {rewrite(together[i], renaming, strings), group.missing_import};
  }
  return renaming.new_names();
}

}  // namespace

Table<FileId, Sanitized> sanitize(const sema::Program& program, const Options& options) {
  Table<FileId, Sanitized> results(program.ast().files().size());
  for (const auto& [root, group] : group_by_imports(program.ast()))
    rewrite_group(program, group, options, results);
  return results;
}

Project sanitize_together(const sema::Program& program, const Options& options) {
  Project project{Table<FileId, Sanitized>(program.ast().files().size())};
  Group all;
  for (const FileId file : program.ast().files().ids()) all.members.push_back(file);
  project.names = rewrite_group(program, all, options, project.files);
  return project;
}

std::string without_comments(std::string_view text) {
  OutlinedFile file{text, syntax::lex(text)};
  file.roles.assign(file.tokens.size(), Role::Fixed);
  const Options options{.level = Level::Comments};
  const Renaming renaming({}, /*open=*/false, options);
  StringRewriter strings(renaming, options);
  return rewrite(file, renaming, strings);
}

Sanitized sanitize(const TextFile& file, const Options& options) {
  const sema::Program program(syntax::Ast({{file.name, file.text, syntax::parse(file.text)}}));
  return sanitize(program, options)[FileId{0}];
}

}  // namespace solassay::sanitize
