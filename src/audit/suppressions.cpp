#include "audit/suppressions.h"

#include <algorithm>
#include <optional>

#include "audit/settings.h"
#include "base/config.h"
#include "base/embedded.h"
#include "detectors/rules/catalogue.h"
#include "solidity/syntax/lexer.h"

namespace solassay::audit {
namespace {

using syntax::Ast;
using Rules = std::vector<const Rule*>;

struct Suppression {
  Span span;
  Rules rules;
};

// Such as `next-line`, `reentrancy, 8K` and `the token has no hooks`.
struct Directive {
  bool is_ours = false;
  std::string reach;
  std::vector<std::string> names;
  bool has_reason = false;
};

std::optional<Directive> directive_in(std::string_view comment) {
  comment = comment.substr(0, comment.rfind("*/"));
  comment.remove_prefix(std::min(comment.find_first_not_of("/* \t"), comment.size()));
  const std::string text = lower(comment);
  const bool is_ours = text.starts_with("solassay-disable");
  if (!is_ours && !text.starts_with("slither-disable")) return std::nullopt;
  const std::size_t from = text.find("disable") + 7;
  const std::size_t names = std::min(text.find_first_of(" \t", from), text.size());
  const std::size_t reason =
      std::min({text.find(':', names), text.find(" --", names), text.size()});
  const bool has_reason = text.find_first_not_of(":- \t\r\n", reason) != std::string::npos;
  return Directive{is_ours, text.substr(from, names - from),
                   split(text.substr(names, reason - names), ", \t"), has_reason};
}

// It spares lexing most files again.
bool may_have_directive(std::string_view text) {
  for (const std::string_view end : {"isable", "ISABLE"}) {
    for (std::size_t at = text.find(end, 9); at != std::string_view::npos;
         at = text.find(end, at + 1)) {
      const std::string tool = lower(text.substr(at - 9, 7));
      if (tool == "slither" || tool == "olassay") return true;
    }
  }
  return false;
}

class Reader {
 public:
  Reader(const Ast& ast, Report& report) : ast_(ast), report_(report) {}

  void read(const syntax::SourceFile& file) {
    const std::string_view text = ast_.text(file.span);
    if (!may_have_directive(text)) return;
    const std::vector<syntax::Token> tokens = syntax::lex(text);
    open_.clear();
    std::size_t code = 0;  // The next token that is no comment.
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const std::optional<Directive> directive =
          tokens[i].is_comment() ? directive_in(tokens[i].text(text)) : std::nullopt;
      if (!directive) continue;
      for (code = std::max(code, i); tokens[code].is_comment();) ++code;
      add(file, *directive, {file.span.begin + tokens[i].offset, file.span.begin + tokens[i].end()},
          file.span.begin + tokens[code].offset);
    }
  }

  std::vector<Suppression> all;

 private:
  [[nodiscard]] Span line_at(const syntax::SourceFile& file, std::uint32_t offset) const {
    const std::uint32_t line = ast_.line(offset);
    return {file.line_starts[line - 1],
            line < file.line_starts.size() ? file.line_starts[line] : file.span.end};
  }

  void add(const syntax::SourceFile& file, const Directive& directive, Span comment,
           std::uint32_t next_code) {
    const auto warn = [&](const std::string& problem) {
      if (directive.is_ours)
        report_.warnings.push_back({comment, "this comment suppresses nothing: " + problem});
    };
    Rules rules;
    for (const std::string& name : directive.names) {
      const Rules named = rules_for(name, directive.is_ours);
      if (named.empty())
        warn("there is no rule `" + shorten(name, 60) + "`; a reason goes after `:`");
      rules.insert(rules.end(), named.begin(), named.end());
    }
    if (directive.reach == "-end") {
      const auto closes = [&](std::size_t at) {
        return directive.names.empty() ||
               std::ranges::find_first_of(all[at].rules, rules) != all[at].rules.end();
      };
      for (const std::size_t at : open_)
        all[at].span.end = closes(at) ? comment.end : all[at].span.end;
      std::erase_if(open_, closes);
    } else if (directive.is_ours && (!directive.has_reason || directive.names.empty())) {
      warn("write a rule and a reason, as in `reentrancy: the token has no hooks`");
    } else if (directive.reach == "-start") {
      open_.push_back(all.size());
      all.push_back({{comment.begin, file.span.end}, std::move(rules)});
    } else if (directive.reach == "-next-line" || directive.reach == "-line") {
      all.push_back({line_at(file, directive.reach == "-line" ? comment.begin : next_code),
                     std::move(rules)});
    } else {
      warn("`solassay-disable` must end in `-next-line`, `-line`, `-start` or `-end`");
    }
  }

  Rules rules_for(const std::string& name, bool is_ours) {
    if (name == "all") {
      Rules every(detectors::catalogue().begin(), detectors::catalogue().end());
      every.push_back(&kModelRule);
      return every;
    }
    if (name == kModelRule.id) return {&kModelRule};
    if (is_ours) return find_rules(name);
    if (!slither_) slither_ = Config::parse(embedded("slither.toml"));
    Rules rules;
    for (const std::string& defect : slither_->strings(name))
      std::ranges::copy(find_rules(defect), std::back_inserter(rules));
    // Leave to use a low-level call is no leave for anyone to aim it.
    if (name == "low-level-calls") rules.clear();
    return rules;
  }

  const Ast& ast_;
  Report& report_;
  std::vector<std::size_t> open_;
  std::optional<Config> slither_;
};

}  // namespace

void suppress(const Ast& ast, Report& report) {
  Reader reader(ast, report);
  for (const syntax::SourceFile& file : ast.files()) {
    if (file.requested) reader.read(file);
  }
  report.suppressed = std::erase_if(report.findings, [&](const Finding& finding) {
    return std::ranges::any_of(reader.all, [&](const Suppression& one) {
      const auto covers = [&](Span span) {
        return one.span.begin <= span.begin && span.begin < one.span.end;
      };
      // A model's finding also goes by the rules of its subcategory.
      const auto names = [&](const Rule* rule) {
        return rule == finding.rule || (finding.advice && rule->defect == finding.defect());
      };
      return (covers(finding.span) || std::ranges::any_of(finding.path, covers, &Remark::span)) &&
             std::ranges::any_of(one.rules, names);
    });
  });
}

}  // namespace solassay::audit
