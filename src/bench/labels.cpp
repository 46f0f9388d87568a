#include "bench/labels.h"

#include <fmt/core.h>

#include "auditors/native.h"
#include "base/embedded.h"
#include "base/hash.h"
#include "base/version.h"
#include "classifier/classifier.h"

namespace solassay::bench {
namespace {

using store::ClaimId;

constexpr std::size_t kClaimsAtOnce = 4096;

bool lacks_labels(store::Store& store) {
  return store.integer("SELECT (SELECT count(*) FROM claims) - (SELECT count(*) FROM labels)") != 0;
}

void put_label(store::Store& store, ClaimId claim, const classifier::Label& label) {
  store.execute("INSERT INTO labels VALUES (?, ?, ?)", {claim, label.defect, label.reason});
}

classifier::Label label_of_check(const std::string& name, const auditors::CheckMap& checks) {
  const auto found = checks.find(name);
  return found == checks.end()
             ? classifier::Label{"", "the map of Slither's checks has no subcategory for it"}
             : classifier::Label{join(found->second, " "), "by the map of Slither's checks"};
}

classifier::Label label_of_rule(const std::string& name, const Taxonomy& taxonomy) {
  const Defect* defect = taxonomy.find(auditors::defect_of_rule(name));
  return defect == nullptr ? classifier::Label{"", "the taxonomy has no subcategory for the rule"}
                           : classifier::Label{defect->id, "by its rule"};
}

void label_tools(store::Store& store, const Taxonomy& taxonomy, const auditors::CheckMap& checks) {
  std::map<ClaimId, classifier::Label> labels;
  store.each(
      "SELECT id, name, tool FROM claims WHERE tool != '' AND id NOT IN (SELECT claim FROM labels)",
      {}, [&](const store::Row& row) {
        labels[row.as<ClaimId>(0)] = row.text(2) == auditors::kNative
                                         ? label_of_rule(row.text(1), taxonomy)
                                         : label_of_check(row.text(1), checks);
      });
  for (const auto& [claim, label] : labels) put_label(store, claim, label);
}

// Every claim without a label must be a model's.
void label_models(store::Store& store, const classifier::Classifier& classifier) {
  std::vector<ClaimId> ids{ClaimId{0}};
  while (!ids.empty()) {
    const ClaimId last = ids.back();
    ids.clear();
    std::vector<classifier::Claim> claims;
    store.each(
        "SELECT id, name, definition FROM claims WHERE id > ? "
        "AND id NOT IN (SELECT claim FROM labels) ORDER BY id LIMIT ?",
        {last, kClaimsAtOnce}, [&](const store::Row& row) {
          ids.push_back(row.as<ClaimId>(0));
          claims.push_back({row.text(1), row.text(2)});
        });
    const std::vector<classifier::Label> labels = classifier.classify(claims);
    for (std::size_t i = 0; i < ids.size(); ++i) put_label(store, ids[i], labels[i]);
    store.commit();
  }
}

Facts describe(const classifier::Settings& settings) {
  return {{"method", classifier::kMethods[settings.method]}, {"embedder", settings.embedder_id()}};
}

Facts describe(const classifier::Settings& settings, classifier::Thresholds thresholds) {
  Facts facts = describe(settings);
  facts["name_threshold"] = fmt::format("{}", thresholds.name);
  facts["definition_threshold"] = fmt::format("{}", thresholds.definition);
  return facts;
}

}  // namespace

Labeller::Labeller(store::Store& store, const Study& study, const llm::Scheduler& scheduler,
                   const Observer& observer)
    : store_(store),
      study_(study),
      taxonomy_(study.taxonomy),
      checks_(auditors::read_check_map(study.slither_map(), taxonomy_, !study.own_slither_map)) {
  if (study.classifier.embedder) {
    embeddings_.emplace(store, *study.classifier.embedder, scheduler, observer);
  }
}

std::string Labeller::fingerprint() const {
  const classifier::Settings& settings = study_.classifier;
  std::string hash = hash_of({program_version(), study_.taxonomy.text, study_.slither_map().text,
                              classifier::kMethods[settings.method],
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
  store_.execute("DELETE FROM labels");
  store_.put_note("labelled by", wanted);
  put_facts(store_, "classifier", describe(study_.classifier));
}

void Labeller::prepare(bool more_findings_to_come) {
  const bool outdated = store_.get_note("labelled by") != fingerprint();
  if (embeddings_ &&
      (more_findings_to_come || outdated || lacks_labels(store_) || embeddings_->has_moved())) {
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
  if (!lacks_labels(store_)) return std::nullopt;
  try {
    classifier::Embedder embedder;
    if (embeddings_) {
      embedder = std::bind_front(&Embeddings::get, &*embeddings_);
      embeddings_->verify();
      drop_outdated();
      label_tools(store_, taxonomy_, checks_);
    }
    const classifier::Classifier classifier(taxonomy_, study_.classifier, embedder);
    put_facts(store_, "classifier", describe(study_.classifier, classifier.thresholds()));
    label_models(store_, classifier);
  } catch (const EmbeddingStopped& stop) {
    return stop.halt;
  }
  return std::nullopt;
}

Facts ensure_labels(store::Store& store) {
  if (!lacks_labels(store)) return get_facts(store, "classifier");
  const Design design = get_design(store);
  const Taxonomy taxonomy({"the run's taxonomy", design.taxonomy});
  // It hides the stored table of that name, so that no score mixes two classifiers.
  store.execute("CREATE TEMP TABLE labels (claim INTEGER PRIMARY KEY, defects TEXT, reason TEXT)");
  label_tools(store, taxonomy,
              auditors::read_check_map({"the run's map", design.slither_map}, taxonomy, true));
  const classifier::Classifier classifier(taxonomy, {}, nullptr);
  label_models(store, classifier);
  Facts facts = describe({}, classifier.thresholds());
  facts["note"] =
      "These labels are provisional: the run stopped before its own classifier had seen every "
      "finding.";
  return facts;
}

void override_label(store::Store& store, ClaimId claim,
                    const std::optional<std::vector<std::string>>& defects) {
  if (!store.integer("SELECT id FROM claims WHERE id = ?", {claim})) {
    throw Error(fmt::format("the run has no finding {}", static_cast<std::int64_t>(claim)),
                "take its number from the page, or from `solassay findings`");
  }
  if (defects) {
    store.execute("INSERT OR REPLACE INTO overrides VALUES (?, ?)", {claim, join(*defects, " ")});
  } else {
    store.execute("DELETE FROM overrides WHERE claim = ?", {claim});
  }
}

}  // namespace solassay::bench
