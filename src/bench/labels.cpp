#include "bench/labels.h"

#include <fmt/core.h>

#include "base/embedded.h"
#include "base/hash.h"
#include "base/version.h"
#include "bench/auditors/native.h"
#include "bench/classify/classifier.h"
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

// Gives `label_all` the claims that have no label, some at a time.
template <class LabelAll>
void label_claims(store::Store& store, bool of_tools, const LabelAll& label_all) {
  for (ClaimId last{0};;) {
    const std::vector<store::LabelledClaim> stored =
        store::unlabelled_claims(store, of_tools, last, kClaimsAtOnce);
    if (stored.empty()) return;
    std::vector<Claim> claims;
    claims.reserve(stored.size());
    for (const store::LabelledClaim& one : stored) claims.push_back(one.claim);
    const std::vector<classify::Label> labels = label_all(claims);
    for (std::size_t i = 0; i < stored.size(); ++i)
      store::put_label(store, stored[i].id, labels[i].defect, labels[i].reason);
    store.commit();
    last = stored.back().id;
  }
}

void label_tools(store::Store& store, const Taxonomy& taxonomy, const CheckMap& checks) {
  label_claims(store, true, [&](const std::vector<Claim>& claims) {
    std::vector<classify::Label> labels;
    labels.reserve(claims.size());
    for (const Claim& claim : claims) {
      labels.push_back(claim.tool == audit::kNative ? label_of_rule(claim.name, taxonomy)
                                                    : label_of_check(claim.name, checks));
    }
    return labels;
  });
}

void label_models(store::Store& store, const classify::Classifier& classifier) {
  label_claims(store, false,
               [&](const std::vector<Claim>& claims) { return classifier.classify(claims); });
}

store::Facts describe(const classify::Settings& settings) {
  return {{"method", classify::kMethods[settings.method]}, {"embedder", settings.embedder_id()}};
}

store::Facts describe(const classify::Settings& settings, classify::Thresholds thresholds) {
  store::Facts facts = describe(settings);
  facts["name_threshold"] = fmt::format("{}", thresholds.name);
  facts["definition_threshold"] = fmt::format("{}", thresholds.definition);
  return facts;
}

}  // namespace

Labeller::Labeller(store::Store& store, const Study& study, const llm::Scheduler& scheduler,
                   const jobs::Observer& observer)
    : store_(store),
      study_(study),
      taxonomy_(study.taxonomy),
      checks_(read_check_map(study.slither_map(), taxonomy_, !study.own_slither_map)) {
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
  for (const TextFile& file : settings.phrasings) hash = hash_of({hash, file.text});
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("phrasings/")) hash = hash_of({hash, file.text});
  }
  return hash;
}

void Labeller::drop_outdated() {
  const std::string wanted = fingerprint();
  if (store_.get_note("labelled by") == wanted) return;
  store::drop_labels(store_);
  store_.put_note("labelled by", wanted);
  store::put_facts(store_, "classifier", describe(study_.classifier));
}

void Labeller::prepare(bool more_findings_to_come) {
  const bool outdated = store_.get_note("labelled by") != fingerprint();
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
  label_tools(store_, taxonomy_, checks_);
  store_.commit();
  if (!store::lacks_labels(store_)) return std::nullopt;
  try {
    classify::Embedder embedder;
    if (embeddings_) {
      embedder = std::bind_front(&Embeddings::get, &*embeddings_);
      embeddings_->verify();
      drop_outdated();
      label_tools(store_, taxonomy_, checks_);
    }
    const classify::Classifier classifier(taxonomy_, study_.classifier, embedder);
    store::put_facts(store_, "classifier", describe(study_.classifier, classifier.thresholds()));
    label_models(store_, classifier);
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
              read_check_map({"the run's map", design.slither_map}, taxonomy, true));
  const classify::Classifier classifier(taxonomy, {}, nullptr);
  label_models(store, classifier);
  store::Facts facts = describe({}, classifier.thresholds());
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
