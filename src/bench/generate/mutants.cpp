#include "bench/generate/mutants.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/parallel.h"
#include "bench/cases/functions.h"
#include "bench/cases/original.h"
#include "bench/generate/layout.h"
#include "bench/generate/leftovers.h"
#include "bench/generate/project_tests.h"
#include "bench/generate/suite_writer.h"
#include "project/load.h"

namespace solassay::bench::generate {
namespace {

using syntax::FileId;

struct Mutant {
  Mutation mutation;
  FileId top;  // The case is this file with all that it imports.

  [[nodiscard]] std::string_view defect() const {
    return mutation.defects.substr(0, mutation.defects.find(' '));
  }
};

class Breeder {
 public:
  Breeder(const sema::Program& program, const PortableProject& project, std::uint64_t seed)
      : program_(program),
        ast_(program.ast()),
        project_(project),
        seed_(seed),
        tops_(ast_.files().size()) {
    std::set<FileId> imported;
    for (const FileId file : ast_.files().ids()) {
      for (const FileId other : closures_[closures_.add(with_all_imports(ast_, file))]) {
        if (other != file && ast_.files()[file].requested) imported.insert(other);
      }
    }
    for (const FileId file : ast_.files().ids()) {
      if (!ast_.files()[file].requested || imported.contains(file)) continue;
      for (const FileId other : closures_[file]) tops_[other].push_back(file);
    }
    // A larger case costs more in every run, and hides a defect no better.
    constexpr std::size_t kChoices = 3;
    for (std::vector<FileId>& tops : tops_) {
      std::ranges::stable_sort(tops, {}, [&](FileId top) { return closures_[top].size(); });
      tops.resize(std::min(tops.size(), kChoices));
    }
  }

  // Subcategories take turns, and so do the files within each.
  [[nodiscard]] std::vector<Mutant> draw(std::size_t count) const {
    std::map<std::string_view, std::map<Digest, std::map<Digest, Mutant>>> by_defect;
    for (Mutant& mutant : all_mutants()) {
      const Mutation& mutation = mutant.mutation;
      const FileId file = ast_.file_of(mutation.function);
      const Edit& edit = mutation.edits.front();
      const Digest own = lot(fmt::format("{} {} {} {}", project_.path(file),
                                         edit.span.begin - ast_.files()[file].span.begin,
                                         mutation.kind, edit.text));
      by_defect[mutant.defect()][lot(project_.path(file))].emplace(own, std::move(mutant));
    }
    std::vector<std::tuple<std::size_t, Digest, Mutant*>> order;
    for (auto& [defect, files] : by_defect) {
      std::vector<std::tuple<std::size_t, Digest, Mutant*>> own;
      for (auto& [file, mutants] : files) {
        std::size_t round = 0;
        for (auto& entry : mutants) own.emplace_back(round++, file, &entry.second);
      }
      std::ranges::sort(own);
      for (std::size_t round = 0; round < own.size(); ++round)
        order.emplace_back(round, lot(defect), std::get<2>(own[round]));
    }
    std::ranges::sort(order);
    std::vector<Mutant> drawn;
    for (std::size_t i = 0; i < std::min(count, order.size()); ++i)
      drawn.push_back(std::move(*std::get<2>(order[i])));
    return drawn;
  }

  [[nodiscard]] const std::set<FileId>& files_of(const Mutant& mutant) const {
    return closures_[mutant.top];
  }

  // The texts that differ from the original's, with the project's own imports.
  [[nodiscard]] std::map<FileId, std::string> texts_of(const Mutant& mutant) const {
    std::vector<Edit> edits = mutant.mutation.edits;
    std::ranges::sort(edits, std::greater{}, &Edit::span);
    std::map<FileId, std::string> texts;
    for (const Edit& edit : edits) {
      const FileId file = ast_.position(edit.span.end).file;
      const Span whole = ast_.files()[file].span;
      const std::uint32_t begin = std::max(edit.span.begin, whole.begin);
      texts.try_emplace(file, ast_.text(whole))
          .first->second.replace(begin - whole.begin, edit.span.end - begin, edit.text);
    }
    for (auto& entry : texts) entry.second = laid_out(entry.second);
    return texts;
  }

 private:
  [[nodiscard]] Digest lot(std::string_view name) const {
    return digest_of({std::to_string(seed_), name});
  }

  // One that no other source imports, so that a case is as large as it is in use. All mutants of a
  // function have the same.
  [[nodiscard]] FileId top_for(NodeId function) const {
    const FileId file = ast_.file_of(function);
    if (tops_[file].empty()) return file;
    return std::ranges::min(tops_[file], {}, [&](FileId top) {
      return lot(project_.path(top) + ast_.qualified_name(function));
    });
  }

  [[nodiscard]] std::vector<Mutant> all_mutants() const {
    const Behaviour behaviour(program_);
    const Leftovers leftovers(program_);
    std::vector<std::vector<Mutant>> by_function(behaviour.functions().size());
    parallel_for(by_function.size(), [&](std::size_t i) {
      std::vector<Mutation> mutations;
      const Subject subject(program_, behaviour, behaviour.functions()[i], mutations);
      for (const auto mutate : {mutate_guards, mutate_checks, mutate_effects, mutate_values})
        mutate(subject);
      const FileId top = mutations.empty() ? FileId{} : top_for(subject.function);
      for (Mutation& mutation : mutations) {
        if (leftovers.remove(mutation, closures_[top]))
          by_function[i].push_back({std::move(mutation), top});
      }
    });
    std::vector<Mutant> all;
    for (std::vector<Mutant>& some : by_function) std::ranges::move(some, std::back_inserter(all));
    return all;
  }

  const sema::Program& program_;
  const syntax::Ast& ast_;
  const PortableProject& project_;
  std::uint64_t seed_;
  Table<FileId, std::set<FileId>> closures_;
  Table<FileId, std::vector<FileId>> tops_;
};

syntax::Ast read_project(const std::vector<fs::path>& paths) {
  const sema::Program program(project::load_sources(paths, {}).ast);
  const syntax::Ast& ast = program.ast();
  if (const auto& errors = program.diagnostics(); !errors.empty())
    throw unreadable(ast, errors, ast.files()[ast.position(errors.front().span.begin).file].name);
  if (std::ranges::none_of(ast.files(), &syntax::SourceFile::requested))
    throw Error({paths.front().string()}, "there are no sources here",
                "name the folder of a project's contracts");
  return laid_out(ast);
}

using Rows = std::vector<std::vector<std::string>>;

Rows write_sides(const std::vector<Mutant>& mutants, const Breeder& breeder, const syntax::Ast& ast,
                 const PortableProject& project, SuiteWriter& writer) {
  Rows rows{{"pair", "defect", "also", "positive", "negative", "file", "function", "description",
             "cluster", std::string(kMutationColumn)}};
  std::map<FileId, std::string> originals;
  for (const Mutant& mutant : mutants) {
    const Mutation& mutation = mutant.mutation;
    std::map<std::string, std::string_view> folder = project.folder_of(breeder.files_of(mutant));
    const auto [original, is_new] =
        originals.try_emplace(mutant.top, fmt::format("originals/{:04}", originals.size() + 1));
    if (is_new) writer.write_side(original->second, folder);
    std::map<FileId, std::string> texts = breeder.texts_of(mutant);
    for (auto& [file, text] : texts)
      folder[project.path(file)] = text = project.portable(file, text);
    const std::string id = fmt::format("{:04}", rows.size());
    writer.write_side("mutants/" + id, folder);
    const std::string& file = project.path(ast.file_of(mutation.function));
    const std::string function = lines_of(ast, mutation.function).full_name();
    rows.push_back({"m" + id, std::string(mutant.defect()),
                    std::string(trim(mutation.defects.substr(mutant.defect().size()))),
                    "mutants/" + id, original->second, file, function, mutation.description,
                    fmt::format("{} {}", file, function), std::string(mutation.kind)});
  }
  return rows;
}

}  // namespace

MutantCounts write_mutants(const MutantOptions& options, const jobs::Observer& observer) {
  SuiteWriter writer(options.out);
  const sema::Program program(read_project(options.paths));
  const syntax::Ast& ast = program.ast();
  const PortableProject project(ast, project::root_of(options.paths.front()));
  const Breeder breeder(program, project, options.seed);
  const std::vector<Mutant> mutants = breeder.draw(options.count);
  if (mutants.empty())
    throw Error({options.paths.front().string()},
                "no defect can be planted in this code without a trace",
                "name more of the project");
  std::optional<ProjectTests> tests;
  if (options.check) tests.emplace(options.paths.front(), *options.check, options.deadline);
  Rows rows = write_sides(mutants, breeder, ast, project, writer);
  writer.write_table(rows);

  std::set<NodeId> functions;
  std::set<std::string_view> defects;
  for (const Mutant& mutant : mutants) {
    functions.insert(mutant.mutation.function);
    defects.insert(mutant.defect());
  }
  MutantCounts counts{mutants.size(), functions.size(), defects.size()};
  if (!tests) return counts;
  for (std::vector<std::string>& row : rows) row.emplace_back();
  rows.front().back() = "tests";
  while (counts.checked < mutants.size() && !observer.stop) {
    std::vector<TextFile> files;
    for (auto& [file, text] : breeder.texts_of(mutants[counts.checked]))
      files.push_back({ast.files()[file].name, std::move(text)});
    const std::string& result = rows[++counts.checked].back() = tests->run_with(files);
    counts.missed += result == "missed" ? 1U : 0U;
    writer.write_table(rows);
    observer.progress({.stage = "tests", .done = counts.checked, .total = mutants.size()});
  }
  return counts;
}

}  // namespace solassay::bench::generate
