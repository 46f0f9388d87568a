#include "audit/audit.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "analysis/protocol/contract.h"
#include "audit/findings.h"
#include "audit/suppressions.h"
#include "base/parallel.h"
#include "rules/catalogue.h"
#include "rules/file.h"
#include "solidity/sema/deployment.h"

namespace solassay::audit {
namespace {

using syntax::FileId;

// One file for the rules on files, or one contract for the others.
struct Task {
  FileId file;
  NodeId contract;
  std::vector<Finding> found;
  bool is_past_limit = false;
};

std::vector<Task> plan(const sema::Program& program) {
  const syntax::Ast& ast = program.ast();
  std::vector<Task> tasks;
  for (const NodeId contract : sema::contracts_to_analyse(program))
    tasks.push_back({.contract = contract});
  for (const FileId file : ast.files().ids()) {
    if (ast.files()[file].requested) tasks.push_back({.file = file});
  }
  return tasks;
}

template <class Subject, class Check>
void apply(Subject& subject, Check Rule::* check, const Settings& settings, rules::Findings& out) {
  for (const Rule* rule : rules::catalogue()) {
    if (rule->*check == nullptr || !settings.runs(*rule)) continue;
    out.start(*rule);
    (rule->*check)(subject, out);
  }
}

// A contract answers for the serious defects of the project's code that it inherits or calls, even
// from a file that was not asked for. A mock does not answer for production code.
bool is_reported(const syntax::Ast& ast, const Task& task, const Finding& finding) {
  const syntax::SourceFile& file = ast.files()[ast.file_of(finding.node)];
  if (!task.contract) return file.requested;
  return ast.bears_on(task.contract, finding.node) &&
         (file.requested || (file.is_reportable() && finding.severity <= Severity::Medium));
}

void perform(Task& task, const analysis::Protocol& protocol, const analysis::Usage& usage,
             const Settings& settings) {
  const syntax::Ast& ast = protocol.module.program().ast();
  rules::Findings out(ast);
  try {
    if (task.contract) {
      analysis::Contract contract(protocol, task.contract);
      apply(contract, &Rule::on_contract, settings, out);
    } else {
      const rules::File file(protocol, usage, task.file);
      apply(file, &Rule::on_file, settings, out);
    }
  } catch (const sema::Steps::Exhausted&) {
    task.is_past_limit = true;
  }
  task.found = out.take();
  std::erase_if(task.found,
                [&](const Finding& finding) { return !is_reported(ast, task, finding); });
}

// The file, and all that import it, directly or not.
std::set<FileId> importers_of(const syntax::Ast& ast, FileId file) {
  std::multimap<FileId, FileId> direct;
  for (const FileId importer : ast.files().ids()) {
    for (const NodeId item : ast.children(ast.files()[importer].root)) {
      if (ast.kind(item) == syntax::NodeKind::Import) direct.emplace(ast.imported(item), importer);
    }
  }
  std::set<FileId> found{file};
  for (std::vector<FileId> work{file}; !work.empty();) {
    const auto [begin, end] = direct.equal_range(work.back());
    work.pop_back();
    for (auto edge = begin; edge != end; ++edge) {
      if (found.insert(edge->second).second) work.push_back(edge->second);
    }
  }
  return found;
}

// Whether the place is in a file of bases or libraries that nothing here imports. Its findings may
// need an heir or a caller that was not asked for.
bool may_run_elsewhere(const sema::Program& program, Span place) {
  const syntax::Ast& ast = program.ast();
  const FileId file = ast.position(place.begin).file;
  const auto is_deployed = [&](NodeId item) {
    return ast.kind(item) == syntax::NodeKind::Contract && sema::is_deployable(program, item);
  };
  return std::ranges::none_of(ast.children(ast.files()[file].root), is_deployed) &&
         importers_of(ast, file).size() == 1;
}

Report perform_all(std::vector<Task> tasks, const analysis::Protocol& protocol,
                   const analysis::Usage& usage, const Settings& settings,
                   const std::function<void(Report&)>& extend) {
  const sema::Program& program = protocol.module.program();
  const syntax::Ast& ast = program.ast();
  std::optional<Suppressions> comments;
  parallel_for(tasks.size() + 1, [&](std::size_t i) {
    if (i == 0) comments.emplace(ast);
    if (i > 0) perform(tasks[i - 1], protocol, usage, settings);
  });

  Report report{.errors = program.diagnostics()};
  std::vector<Finding*> found;
  for (Task& task : tasks) {
    for (Finding& finding : task.found) found.push_back(&finding);
    if (task.file) ++report.files;
    if (!task.is_past_limit) continue;
    report.errors.push_back(
        {ast[task.contract].name, syntax::Problem::Limit,
         fmt::format("`{}` is past the limit on work for one contract, and was not fully analysed",
                     ast.name(task.contract)),
         "split it into several contracts"});
  }
  std::ranges::copy(protocol.module.diagnostics(), std::back_inserter(report.errors));
  std::ranges::sort(report.errors);
  for (const Rule* rule : rules::catalogue()) {
    if (!settings.runs(*rule)) report.rules_off.emplace_back(rule->id);
  }
  Suppressions& suppressions = comments.value();
  report.warnings = suppressions.warnings;
  report.findings = finish(ast, std::move(found), settings, suppressions);
  if (extend) extend(report);
  const auto suppressed = std::ranges::stable_partition(report.findings, [&](const Finding& one) {
    return !(one.advice ? suppressions.covers(one) : one.is_suppressed);
  });
  std::ranges::move(suppressed, std::back_inserter(report.suppressed));
  report.findings.erase(suppressed.begin(), suppressed.end());
  if (!report.is_complete()) return report;
  const auto was_sought = [&](const Rule& rule, Span comment) {
    if (!ast.files()[ast.position(comment.begin).file].requested) return false;
    if (&rule == &kModelRule) return report.review && !report.review->since;
    return settings.runs(rule) && (rule.on_file != nullptr || !may_run_elsewhere(program, comment));
  };
  std::ranges::move(suppressions.unused(was_sought), std::back_inserter(report.warnings));
  return report;
}

}  // namespace

Report run(const sema::Program& program, const Settings& settings,
           const std::function<void(Report&)>& extend) {
  const syntax::Ast& ast = program.ast();
  if (std::ranges::none_of(ast.files(), &syntax::SourceFile::requested))
    throw Error(
        "there are no sources: every Solidity file here is a test, a mock, a script, "
        "excluded or not built",
        "name the folder to audit, or change `[paths]` in `solassay.toml`");
  std::optional<ir::Module> module;
  std::optional<analysis::Protocol> protocol;
  std::optional<analysis::Usage> usage;
  std::vector<Task> tasks;
  parallel_invoke({[&] { usage.emplace(program); },
                   [&] { protocol.emplace(module.emplace(program), settings.trusted); },
                   [&] { tasks = plan(program); }});
  return perform_all(std::move(tasks), protocol.value(), usage.value(), settings, extend);
}

Report run_on_file(const analysis::Protocol& protocol, const Settings& settings, FileId file) {
  const sema::Program& program = protocol.module.program();
  const syntax::Ast& ast = program.ast();
  const std::set<FileId> importers = importers_of(ast, file);
  const auto items = ast.children(ast.files()[file].root);
  const auto is_runnable_by_any = [&](NodeId item) {
    return ast.kind(item) == syntax::NodeKind::Function ||
           ast[item].keyword == syntax::Keyword::Library;
  };
  const bool has_shared_code = std::ranges::any_of(items, is_runnable_by_any);
  std::vector<Task> tasks = plan(program);
  std::erase_if(tasks, [&](const Task& task) {
    if (task.file) return task.file != file;
    const auto is_its_base = [&](NodeId item) {
      return ast[item].keyword == syntax::Keyword::Contract &&
             program.inheritance().derives(task.contract, item);
    };
    const FileId home = ast.file_of(task.contract);
    return home != file && !(has_shared_code && importers.contains(home)) &&
           std::ranges::none_of(items, is_its_base);
  });
  Report report = perform_all(std::move(tasks), protocol, analysis::Usage(program), settings, {});
  report.only_file = file;
  const Span whole = ast.files()[file].span;
  std::erase_if(report.findings, [&](const Finding& one) { return !whole.holds(one.span); });
  std::erase_if(report.warnings, [&](const Remark& one) { return !whole.holds(one.span); });
  return report;
}

bool fails(const Finding& finding, const Settings& settings) {
  if (!settings.fail_on || finding.severity > *settings.fail_on) return false;
  if (!finding.advice) return true;
  return settings.fail_on_model && (finding.test ? finding.test->result == "violated"
                                                 : finding.advice->status == "confirmed");
}

}  // namespace solassay::audit
