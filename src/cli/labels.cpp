#include "bench/labels.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/runs.h"
#include "store/judgements.h"
#include "store/labels.h"

namespace solassay::cli {
namespace {

void apply_to_ruling(store::Store& store, const std::string& number, const std::string& answer) {
  if (answer != "same" && answer != "different" && answer != "auto")
    throw unknown_name({}, "ruling", answer, {"same", "different", "auto"});
  if (!store::override_judgement(store, store::JudgementId{std::stoll(number)},
                                 answer == "auto" ? std::nullopt : std::optional(answer == "same")))
    throw Error("the run has no ruling J" + number,
                "take its number from the page, or from `solassay findings --judged`");
}

std::string rulings_of(store::Store& store) {
  std::string out;
  store::each_judgement(store, [&](const store::Judgement& one, const std::string& description,
                                   const std::string& finding) {
    out += to_ascii({{"number", fmt::format("J{}", static_cast<std::int64_t>(one.id))},
                     {"description", description},
                     {"finding", finding},
                     {"same", one.same ? Json(*one.same) : Json()},
                     {"overridden", one.is_overridden},
                     {"reason", one.reason}}) +
           '\n';
  });
  return out;
}

void apply(store::Store& store, const Taxonomy& taxonomy, const std::string& change) {
  const bool is_ruling = lower(trim(change)).starts_with('j');
  const std::vector<std::string> parts = split(trim(change).substr(is_ruling ? 1 : 0), "=#");
  if (parts.size() != 2 || parts[0].size() > 18 || !std::ranges::all_of(parts[0], is_digit)) {
    throw Error(fmt::format("`{}` is not NUMBER=LABEL", change),
                "write it like `17=1A`, `17=none`, or `17=auto` to take an override back");
  }
  if (is_ruling) {
    apply_to_ruling(store, parts[0], lower(parts[1]));
    return;
  }
  std::optional<std::vector<std::string>> defects;
  if (const std::string label = lower(parts[1]); label != "auto") {
    defects = bench::read_defect_ids(label == "none" ? "" : label, taxonomy, {});
  }
  bench::override_label(store, store::ClaimId{std::stoll(parts[0])}, defects);
}

}  // namespace

Exit run_findings(const LabelOptions& options) {
  store::Store store(options.folder, store::Store::Mode::Read);
  if (options.judged) {
    print(rulings_of(store));
    return Exit::Done;
  }

  bench::ensure_labels(store);
  std::string out;
  store::each_claim(store, [&](const store::LabelledClaim& one) {
    out += to_ascii({{"number", static_cast<std::int64_t>(one.id)},
                     {"name", one.claim.name},
                     {"definition", one.claim.definition},
                     {"manifestation", one.claim.manifestation},
                     {"defects", split(one.defects, " ")},
                     {"overridden", one.is_overridden},
                     {"reason", one.reason},
                     {"tool", or_null(one.claim.tool)},
                     {"count", one.count}}) +
           '\n';
  });
  print(out);
  return Exit::Done;
}

Exit run_label(const LabelOptions& options, Console& console) {
  // Reading first refuses a folder with no run, where writing would start one.
  const Taxonomy taxonomy = [&] {
    store::Store existing(options.folder, store::Store::Mode::Read);
    return Taxonomy({"the run's taxonomy", bench::get_design(existing).taxonomy});
  }();
  store::Store store(options.folder, store::Store::Mode::Write);
  for (const std::string& change : options.changes) apply(store, taxonomy, change);
  store.commit();
  const bench::score::Results results = score_run(store, false);
  write_results(options.folder, {results, bench::score::Policy::Strict});
  console.note(fmt::format("The run has {}, and its results.json is up to date.",
                           count_of(results.overrides, "override")));
  return Exit::Done;
}

}  // namespace solassay::cli
