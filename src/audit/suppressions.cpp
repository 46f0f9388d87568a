#include "audit/suppressions.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>

#include "audit/directives.h"
#include "audit/settings.h"
#include "base/config.h"
#include "base/embedded.h"
#include "rules/catalogue.h"
#include "solidity/syntax/lexer.h"

namespace solassay::audit {
namespace {

using syntax::Ast;
using syntax::NodeKind;
using Reach = Directive::Reach;

// Where a statement ends, or its header if it has a body. Zero for any other node.
std::uint32_t end_of_statement(const Ast& ast, NodeId id) {
  const auto until = [&](NodeId body) { return body ? ast[body].span.begin : ast[id].span.end; };
  // clang-format off
  switch (ast.kind(id)) {
    case NodeKind::Function: case NodeKind::Modifier: return until(ast.callable(id).body);
    case NodeKind::If: case NodeKind::While: case NodeKind::Try: return until(ast.child(id, 1));
    case NodeKind::For: return until(ast.child(id, 3));
    case NodeKind::Variable: case NodeKind::Declaration: case NodeKind::ExpressionStatement: case NodeKind::Return:
    case NodeKind::Emit: case NodeKind::Revert: case NodeKind::Event:
    case NodeKind::YulLet: case NodeKind::YulAssign: case NodeKind::YulCall: return ast[id].span.end;
    default: return 0;
  }
  // clang-format on
}

bool starts_in(Span outer, Span span) {
  return outer.begin <= span.begin && span.begin < outer.end;
}

}  // namespace

// Reads one file's comments.
class Suppressions::Reader {
 public:
  Reader(const Ast& ast, const syntax::SourceFile& file, const Config& slither, Suppressions& out)
      : ast_(ast), file_(file), slither_(slither), out_(out) {
    for (NodeId id = file.first; id < file.root; ++id.index) {
      const std::uint32_t end = end_of_statement(ast, id);
      const NodeKind kind = ast.kind(id);
      if (end == 0 && kind != NodeKind::Contract) continue;
      Start& start = starts_[ast.line(ast[id].span.begin)];
      start.end = std::max(start.end, end);
      if (kind == NodeKind::Function || kind == NodeKind::Contract) start.declaration = id;
    }
  }

  void run() {
    const std::string_view text = ast_.text(file_.span);
    const std::vector<syntax::Token> tokens = syntax::lex(text);
    const auto line_of = [&](std::uint32_t offset) { return ast_.line(file_.span.begin + offset); };
    std::size_t code = 0;  // The next token that is no comment.
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!tokens[i].is_comment()) continue;
      const bool starts_line = i == 0 || line_of(tokens[i - 1].end()) < line_of(tokens[i].offset);
      const std::optional<Directive> directive = directive_in(tokens[i].text(text), starts_line);
      if (!directive) continue;
      for (code = std::max(code, i); tokens[code].is_comment();) ++code;
      add(*directive, {file_.span.begin + tokens[i].offset, file_.span.begin + tokens[i].end()},
          line_of(tokens[code].offset));
    }
    for (const Range& range : open_) leave_open(range);
  }

 private:
  // Of what starts on one line.
  struct Start {
    std::uint32_t end = 0;
    NodeId declaration;
  };

  // One name of a comment, before it is known how far it reaches.
  struct Range {
    Span comment;
    bool is_slithers = false;
    std::string name;
    std::vector<Target> targets;
  };

  void add(const Directive& directive, Span comment, std::uint32_t line_of_code) {
    if (directive.reach == Reach::End) {
      close(directive, comment);
      return;
    }
    if (const std::string problem = problem_in(directive); !problem.empty()) {
      out_.warnings.push_back({comment, "this comment suppresses nothing: " + problem});
      return;
    }
    const std::uint32_t line = ast_.line(comment.begin);
    for (const std::string& name : directive.names) {
      std::vector<Target> targets = targets_of(name, directive.is_slithers);
      if (directive.reach == Reach::Start) {
        open_.push_back({comment, directive.is_slithers, name, std::move(targets)});
      } else if (!directive.is_slithers || line_of_code == line + 1) {
        cover_line(directive.reach == Reach::Line ? line : line_of_code,
                   {comment, directive.is_slithers, name, std::move(targets)});
      }
    }
  }

  [[nodiscard]] std::string problem_in(const Directive& directive) const {
    if (directive.is_slithers) return {};
    if (directive.reach == Reach::Unknown)
      return "`solassay-disable` must end in `-next-line`, `-line`, `-start` or `-end`";
    for (const std::string& name : directive.names) {
      if (targets_of(name, false).empty())
        return "there is no rule `" + shorten(name, 60) + "`; a reason goes after `:`";
    }
    return directive.has_reason && !directive.names.empty()
               ? ""
               : "write a rule and a reason, as in `reentrancy: the token has no hooks`";
  }

  // With the rest of each statement that starts on it.
  void cover_line(std::uint32_t line, Range range) {
    const Start start = starts_[line];
    const std::uint32_t end =
        line < file_.line_starts.size() ? file_.line_starts[line] : file_.span.end;
    out_.all_.push_back(
        {{file_.line_starts[line - 1], std::max(end, start.end)},
         range.is_slithers && start.declaration ? ast_[start.declaration].span : Span{},
         range.is_slithers,
         std::move(range.targets),
         ast_.kind(start.declaration) == NodeKind::Contract,
         range.comment,
         range.name});
  }

  // Each tool's `-end` closes its own ranges of what it names. Ours closes all if it names no rule.
  void close(const Directive& directive, Span comment) {
    std::vector<Target> named;
    for (const std::string& name : directive.names)
      std::ranges::copy(targets_of(name, false), std::back_inserter(named));
    for (Range& range : open_) {
      if (range.is_slithers != directive.is_slithers) continue;
      const auto closed = std::ranges::partition(range.targets, [&](const Target& target) {
        if (range.is_slithers) return std::ranges::count(directive.names, range.name) == 0;
        return !named.empty() && std::ranges::count(named, target) == 0;
      });
      if (closed.empty()) continue;
      out_.all_.push_back({{range.comment.begin, comment.end},
                           {},
                           range.is_slithers,
                           {closed.begin(), closed.end()},
                           false,
                           range.comment,
                           range.name});
      range.targets.erase(closed.begin(), closed.end());
    }
    std::erase_if(open_, [](const Range& range) { return range.targets.empty(); });
  }

  // It ends with the contract that it stands in or before.
  void leave_open(const Range& range) {
    const auto items = ast_.children(file_.root);
    const auto has_code = [&](NodeId item) {
      return ast_[item].span.end > range.comment.begin &&
             (ast_.kind(item) == NodeKind::Function ||
              (ast_.kind(item) == NodeKind::Contract &&
               ast_[item].keyword != syntax::Keyword::Interface));
    };
    const auto last = std::ranges::find_if(items, has_code);
    const bool is_cut = last != items.end() && std::any_of(last + 1, items.end(), has_code);
    out_.all_.push_back({{range.comment.begin, is_cut ? ast_[*last].span.end : file_.span.end},
                         {},
                         range.is_slithers,
                         range.targets,
                         false,
                         range.comment,
                         range.name});
    if (is_cut && (out_.warnings.empty() || out_.warnings.back().span != range.comment))
      out_.warnings.push_back(
          {range.comment,
           fmt::format("no `-end` closes this, so it ends with `{}`", ast_.name(*last))});
  }

  [[nodiscard]] std::vector<Target> targets_of(const std::string& name, bool is_slithers) const {
    std::vector<Target> targets;
    if (name == "all") {
      for (const Rule* rule : rules::catalogue()) targets.push_back({rule});
    }
    if (name == "all" || (name == kModelRule.id && !is_slithers)) targets.push_back({&kModelRule});
    if (!is_slithers) {
      for (const Rule* rule : find_rules(name)) targets.push_back({rule});
      return targets;
    }
    for (const std::string& written : slither_.strings(name)) {
      const std::vector<std::string> parts = split(written, ":");
      targets.push_back({rules_named(parts.front()).front(), parts.size() > 1 ? parts[1] : ""});
    }
    return targets;
  }

  const Ast& ast_;
  const syntax::SourceFile& file_;
  const Config& slither_;
  Suppressions& out_;
  std::unordered_map<std::uint32_t, Start> starts_;
  std::vector<Range> open_;
};

Suppressions::Suppressions(const Ast& ast) {
  std::optional<Config> slither;
  for (const syntax::SourceFile& file : ast.files()) {
    if (!file.is_reportable() || !may_have_directive(ast.text(file.span))) continue;
    if (!slither) slither = Config::parse(embedded("slither-comments.toml"));
    const std::size_t before = warnings.size();
    Reader(ast, file, *slither, *this).run();
    if (!file.requested) warnings.resize(before);
  }
}

std::vector<Remark> Suppressions::unused(
    const std::function<bool(const Rule&, Span)>& was_sought) const {
  // An `-end` for some of a range's rules splits it.
  std::map<std::pair<Span, std::string>, bool> is_idle;
  for (const Suppression& one : all_) {
    if (one.is_slithers) continue;
    const auto is_settled = [&](const Target& target) {
      return (one.name == "all" && target.rule == &kModelRule) ||
             was_sought(*target.rule, one.comment);
    };
    bool& idle = is_idle.try_emplace({one.comment, one.name}, true).first->second;
    idle = idle && !one.is_used && std::ranges::all_of(one.targets, is_settled);
  }
  std::vector<Remark> remarks;
  for (const auto& [key, idle] : is_idle) {
    if (idle)
      remarks.push_back(
          {key.first,
           fmt::format("this comment's `{}` no longer matches a finding; remove it", key.second)});
  }
  return remarks;
}

bool Suppressions::covers(const Finding& finding) {
  const auto names_it = [&](const Target& target) {
    // A model's finding also goes by the rules of its subcategory.
    return (target.rule == finding.rule ||
            (finding.advice && target.rule->defect == finding.defect())) &&
           (target.form.empty() || target.form == finding.form);
  };
  // Slither's results on re-entry list the late write too, and that on locked ether the contract.
  const bool has_write =
      !finding.advice && !finding.notes.empty() &&
      (finding.rule->id == "reentrancy" || finding.rule->id == "write-after-call");
  const Span write = has_write ? finding.notes.front().span : finding.span;
  const auto applies = [&](const Suppression& one) {
    if (std::ranges::none_of(one.targets, names_it)) return false;

    const auto is_covered = [&](Span span) { return starts_in(one.span, span); };
    const auto is_declared = [&](Span span) { return starts_in(one.declaration, span); };
    const auto reaches = [&](const auto& test) {
      return test(finding.span) || std::ranges::any_of(finding.path, test, &Remark::span);
    };
    const bool is_subject = (!one.is_contract || finding.rule->id == "frozen-ether") &&
                            reaches(is_declared) && is_declared(write);
    return reaches(is_covered) || (one.is_slithers && is_covered(write)) || is_subject;
  };
  bool is_suppressed = false;
  for (Suppression& one : all_) {
    if (applies(one)) is_suppressed = one.is_used = true;
  }
  return is_suppressed;
}

}  // namespace solassay::audit
