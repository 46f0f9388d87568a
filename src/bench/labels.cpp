#include "bench/labels.h"

#include <fmt/core.h>

#include "base/embedded.h"
#include "base/hash.h"
#include "base/version.h"
#include "bench/auditors/native.h"
#include "bench/classify/classifier.h"
#include "bench/classify/references.h"
#include "jobs/preflight.h"
#include "store/labels.h"

namespace solassay::bench {
namespace {

using store::ClaimId;

constexpr std::size_t kClaimsAtOnce = 4096;

classify::Label label_of_check(const std::string& name, const CheckMap& checks) {
  const auto found = checks.find(name);
  return found == checks.end()
             ? classify::Label{"", "the map of Slither's checks has no subcategory for it"}
             : classify::Label{join(found->second, " "), "by the map of Slither's checks"};
}

classify::Label label_of_rule(const std::string& name, const Taxonomy& taxonomy) {
  const Defect* defect = taxonomy.find(defect_of_rule(name));
  return defect == nullptr ? classify::Label{"", "the taxonomy has no subcategory for the rule"}
                           : classify::Label{defect->id, "by its rule"};
}

using RuleTables = std::map<std::string, RuleTable>;

// Those of the commands in all of a folder's studies.
RuleTables stored_tables(store::Store& store) {
  RuleTables tables;
  for (const auto& study : all_designs(store)) {
    for (const AuditorEntry& auditor : study.second.auditors) {
      if (!auditor.rules.empty()) tables.try_emplace(auditor.id, auditor.rules);
    }
  }
  return tables;
}

// A scanner may put the path of its file of rules before an id, with dots.
std::optional<classify::Label> label_of_command(const Claim& claim, const RuleTables& tables) {
  const auto table = tables.find(claim.tool);
  if (table == tables.end()) return std::nullopt;
  for (const std::string& id : {claim.name, claim.name.substr(claim.name.rfind('.') + 1)}) {
    if (const auto rule = table->second.find(id); rule != table->second.end())
      return classify::Label{rule->second, "by the table of the tool's rules"};
  }
  return std::nullopt;
}

// Gives `label_all` the claims that have no label, some at a time. It may leave some without.
template <class LabelAll>
void label_claims(store::Store& store, const LabelAll& label_all) {
  for (store::FindingId last;;) {
    auto findings = store::unlabelled_findings(store, last, kClaimsAtOnce);
    if (findings.empty()) return;
    // Repeats and similar cases give the same words many times.
    std::map<std::string, std::size_t> known;
    std::vector<Claim> claims;
    std::vector<std::size_t> places;
    for (auto& [id, claim] : findings) {
      const auto [entry, is_new] = known.try_emplace(
          join({claim.tool, claim.name, claim.definition, claim.manifestation}, "\x1f"),
          claims.size());
      if (is_new) claims.push_back(std::move(claim));
      places.push_back(entry->second);
    }
    const auto labels = label_all(claims);
    for (std::size_t i = 0; i < findings.size(); ++i) {
      if (const std::optional<classify::Label>& label = labels[places[i]])
        store::put_label(store, findings[i].first, label->defect, label->reason);
    }
    store.commit();
    last = findings.back().first;
  }
}

void label_tools(store::Store& store, const Taxonomy& taxonomy, const CheckMap& checks,
                 const RuleTables& tables) {
  label_claims(store, [&](const std::vector<Claim>& claims) {
    std::vector<std::optional<classify::Label>> labels;
    for (const Claim& claim : claims) {
      if (claim.tool == audit::kNative) {
        labels.emplace_back(label_of_rule(claim.name, taxonomy));
      } else {
        labels.push_back(claim.tool == kSlither ? label_of_check(claim.name, checks)
                                                : label_of_command(claim, tables));
      }
    }
    return labels;
  });
}

// A rule's id is read as words.
template <class Classifier>
void label_the_rest(store::Store& store, Classifier& classifier) {
  label_claims(store, [&](std::vector<Claim> claims) {
    for (Claim& claim : claims) {
      if (claim.tool.empty() || contains(claim.name, " ")) continue;
      claim.name = join(split(claim.name.substr(claim.name.rfind('.') + 1), "-_/"), " ");
    }
    return classifier.classify(claims);
  });
}

store::Facts describe(const Study& study, std::optional<classify::Thresholds> thresholds = {}) {
  store::Facts facts{{"method", classify::kMethods[study.classifier.method]},
                     {"embedder", study.classifier.embedder_id()}};
  if (study.chat_classifier) {
    facts["method"] = "chat";
    facts["model"] = study.chat_classifier->model.id;
  }
  if (thresholds) {
    facts["name_threshold"] = fmt::format("{}", thresholds->name);
    facts["definition_threshold"] = fmt::format("{}", thresholds->definition);
  }
  return facts;
}

}  // namespace

Labeller::Labeller(store::Store& store, const Study& study, const llm::Scheduler& scheduler,
                   const jobs::Observer& observer)
    : store_(store),
      study_(study),
      taxonomy_(study.taxonomy),
      checks_(read_check_map(study.slither_map(), taxonomy_, !study.own_slither_map)),
      tables_(stored_tables(store)),
      observer_(observer) {
  if (study.chat_classifier) chat_.emplace(store, study, taxonomy_, scheduler, observer);
  for (const Tool& tool : study.tools) tables_[tool.name] = tool.rules;
  if (study.classifier.embedder) {
    embeddings_.emplace(store, *study.classifier.embedder, scheduler, observer);
  }
}

std::string Labeller::fingerprint() const {
  const classify::Settings& settings = study_.classifier;
  std::string hash = hash_of({program_version(), study_.taxonomy.text, study_.slither_map().text,
                              classify::kMethods[settings.method],
                              embeddings_ ? "by " + embeddings_->identity() : "",
                              fmt::format("{} {}", settings.name_threshold.value_or(-1),
                                          settings.definition_threshold.value_or(-1))});
  for (const auto& [tool, rules] : tables_) {
    for (const auto& [rule, ids] : rules) hash = hash_of({hash, tool, rule, ids});
  }
  for (const TextFile& file : settings.phrasings) hash = hash_of({hash, file.text});
  return hash_of({hash, chat_ ? chat_->identity() : classify::bundled_references_hash()});
}

void Labeller::drop_outdated() {
  const std::string wanted = fingerprint();
  if (store_.get_note("labelled by") == wanted) return;
  store::drop_labels(store_);
  store_.put_note("labelled by", wanted);
  store::put_facts(store_, "classifier", describe(study_));
}

void Labeller::prepare(bool more_findings_to_come) {
  const bool outdated = store_.get_note("labelled by") != fingerprint();
  if (const auto& chat = study_.chat_classifier;
      chat && (more_findings_to_come || outdated || store::lacks_labels(store_)))
    jobs::check_model(store_, *chat, observer_, jobs::NewWeights::Refuse);
  if (embeddings_ && (more_findings_to_come || outdated || store::lacks_labels(store_) ||
                      embeddings_->has_moved())) {
    try {
      embeddings_->verify();
    } catch (const EmbeddingStopped& stop) {
      // The cap and the user are no fault of the embedder's, and `finish` reports them.
      const llm::Halt::Cause cause = stop.halt.cause;
      if (cause != llm::Halt::Cause::Cap && cause != llm::Halt::Cause::User) throw stop.as_error();
    }
  }
  drop_outdated();
}

std::optional<llm::Halt> Labeller::finish() {
  label_tools(store_, taxonomy_, checks_, tables_);
  store_.commit();
  if (!store::lacks_labels(store_)) return std::nullopt;
  if (chat_) {
    label_the_rest(store_, *chat_);
    return chat_->halt();
  }
  try {
    classify::Embedder embedder;
    if (embeddings_) {
      embedder = std::bind_front(&Embeddings::get, &*embeddings_);
      embeddings_->verify();
      drop_outdated();
      label_tools(store_, taxonomy_, checks_, tables_);
    }
    const auto classifier = classify::make_classifier(taxonomy_, study_.classifier, embedder);
    store::put_facts(store_, "classifier", describe(study_, classifier->thresholds()));
    label_the_rest(store_, *classifier);
  } catch (const EmbeddingStopped& stop) {
    return stop.halt;
  }
  return std::nullopt;
}

store::Facts ensure_labels(store::Store& store) {
  if (!store::lacks_labels(store)) return store::get_facts(store, "classifier");
  const Design design = get_design(store);
  const Taxonomy taxonomy({"the run's taxonomy", design.taxonomy});

  // No score may mix two classifiers.
  store::hide_labels(store);
  label_tools(store, taxonomy,
              read_check_map({"the run's map", design.slither_map}, taxonomy, true),
              stored_tables(store));
  label_the_rest(store, *classify::make_classifier(taxonomy, {}, nullptr));
  store::Facts facts = describe({});
  facts["note"] =
      "These labels are provisional: the run stopped before its own classifier had seen every "
      "finding.";
  return facts;
}

void override_label(store::Store& store, ClaimId claim,
                    const std::optional<std::vector<std::string>>& defects) {
  if (!store::has_claim(store, claim)) {
    throw Error(fmt::format("the run has no finding {}", static_cast<std::int64_t>(claim)),
                "take its number from the page, or from `solassay findings`");
  }
  store::put_override(store, claim, defects ? std::optional(join(*defects, " ")) : std::nullopt);
}

}  // namespace solassay::bench
