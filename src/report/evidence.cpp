#include "report/evidence.h"

#include <cryptopp/base64.h>
#include <cryptopp/gzip.h>
#include <map>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "report/groups.h"
#include "store/jobs.h"

namespace solassay::report {
namespace {

// Streams JSON out, so that a large run is never whole in memory.
class Packer {
 public:
  void write(std::string_view text) {
    gzip_.Put(reinterpret_cast<const CryptoPP::byte*>(text.data()), text.size());
  }

  template <class Items, class ToJson>
  void write_list(std::string_view key, const Items& items, const ToJson& to_json) {
    write(started_ ? "],\"" : "{\"");
    write(key);
    write("\":[");
    started_ = true;
    bool first = true;
    for (const auto& item : items) {
      if (!std::exchange(first, false)) write(",");
      write(to_text(to_json(item)));
    }
  }

  std::string finish() {
    write("]}");
    gzip_.MessageEnd();
    return std::move(out_);
  }

 private:
  std::string out_;
  bool started_ = false;
  // Each filter owns the next.
  CryptoPP::Gzip gzip_{new CryptoPP::Base64Encoder(new CryptoPP::StringSink(out_), false), 4};
};

// Numbers ids from 0 in the order in which they are met.
template <class Id>
struct Numbering {
  std::map<Id, std::size_t> places;
  std::vector<Id> ids;

  Json operator()(std::optional<Id> id) {
    if (!id) return nullptr;
    const auto [entry, is_new] = places.emplace(*id, ids.size());
    if (is_new) ids.push_back(*id);
    return entry->second;
  }
};

class Gatherer {
 public:
  Gatherer(const scoring::Results& results, store::Store& store)
      : results_(results), store_(store) {}

  [[nodiscard]] Json pair(const bench::Pair& pair) const {
    const Defect& defect = results_.taxonomy.at(pair.defect);
    return {{"id", pair.id},
            {"defect", pair.defect},
            {"category", defect.category},
            {"accepts", scoring::accepted_ids(pair, results_.taxonomy)},
            {"erratum", pair.erratum},
            {"columns", pair.columns}};
  }

  Json row(const scoring::Row& row) {
    Json files = Json::array();
    for (const scoring::FileResult& file : row.files) {
      files.push_back(
          {jobs(file.job), texts(file.source), file.flagged, file.slither_matches.value_or(0)});
    }
    return {{"name", row.name()},
            {"repeats", row.repeats},
            {"unique", scoring::unique_finds(results_, row)},
            {"files", std::move(files)}};
  }

  Json job(store::JobId id) {
    Json out;
    store_.each("SELECT outcome, problem, repaired, system, user FROM jobs WHERE id = ?", {id},
                [&](const store::Row& row) {
                  out = {{"outcome", row.text(0)},
                         {"problem", row.text(1)},
                         {"repaired", row.as<bool>(2)},
                         {"system", texts(row.maybe<store::TextId>(3))},
                         {"user", texts(row.as<store::TextId>(4))},
                         {"findings", Json::array()},
                         {"attempts", Json::array()}};
                });
    store_.each(
        "SELECT id, name, coalesce(overrides.defects, labels.defects, ''), "
        "iif(overrides.claim IS NULL, reason, 'overridden by the user') FROM findings "
        "JOIN claims ON id = findings.claim LEFT JOIN labels USING (claim) "
        "LEFT JOIN overrides USING (claim) WHERE job = ? ORDER BY position",
        {id}, [&](const store::Row& row) {
          out["findings"].push_back({row.integer(0), row.text(1), row.text(2), row.text(3)});
        });
    for (const store::AttemptRecord& attempt : store::get_attempts(store_, id)) {
      out["attempts"].push_back({attempt.problem, std::round(attempt.seconds * 100) / 100,
                                 attempt.answer.empty() ? attempt.body : attempt.answer});
    }
    store_.each(
        "SELECT name, function, line, status, reason, proof, proof_detail, proof_on_fix FROM leads "
        "WHERE job = ? ORDER BY position",
        {id}, [&](const store::Row& row) {
          Json& lead = out["leads"].emplace_back();
          for (int column = 0; column < 8; ++column) lead.push_back(row.text(column));
        });
    std::vector<std::pair<std::string, store::JobId>> steps;
    store_.each(
        "SELECT title, step FROM steps WHERE job = ? ORDER BY position", {id},
        [&](const store::Row& row) { steps.emplace_back(row.text(0), row.as<store::JobId>(1)); });
    for (const auto& [title, step] : steps) out["steps"].push_back(Json::array({title, job(step)}));
    return out;
  }

  Numbering<store::JobId> jobs;
  Numbering<store::TextId> texts;

 private:
  const scoring::Results& results_;
  store::Store& store_;
};

}  // namespace

std::string packed_evidence(const scoring::Results& results, store::Store& store) {
  Gatherer gather(results, store);
  Packer out;
  out.write_list("defects", results.taxonomy.defects(),
                 [](const Defect& defect) { return Json::array({defect.id, defect.name}); });
  out.write_list("pairs", results.design.pairs,
                 [&](const bench::Pair& p) { return gather.pair(p); });
  out.write_list("rows", all_rows(results),
                 [&](const scoring::Row* row) { return gather.row(*row); });
  out.write_list("jobs", gather.jobs.ids, [&](store::JobId id) { return gather.job(id); });
  out.write_list("texts", gather.texts.ids,
                 [&](store::TextId id) { return Json(store.get_text(id)); });
  return out.finish();
}

}  // namespace solassay::report
