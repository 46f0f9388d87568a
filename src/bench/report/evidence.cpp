#include "bench/report/evidence.h"

#include <cryptopp/base64.h>
#include <cryptopp/gzip.h>
#include <fmt/core.h>
#include <map>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "bench/report/groups.h"
#include "store/conversations.h"
#include "store/jobs.h"
#include "store/labels.h"
#include "store/stages.h"

namespace solassay::bench::report {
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

    // NOLINTNEXTLINE(modernize-loop-convert): writing a job adds its steps to the list.
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i > 0) write(",");
      write(to_text(to_json(items[i])));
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

// Numbers ids from 0 in the order in which they are met. Each is of one run's store.
template <class Id>
struct Numbering {
  std::map<std::pair<store::Store*, Id>, std::size_t> places;
  std::vector<std::pair<store::Store*, Id>> ids;

  Json operator()(store::Store& store, std::optional<Id> id) {
    if (!id) return nullptr;
    const auto [entry, is_new] = places.emplace(std::pair(&store, *id), ids.size());
    if (is_new) ids.push_back(entry->first);
    return entry->second;
  }
};

class Gatherer {
 public:
  explicit Gatherer(const score::Results& results) : results_(results) {}

  [[nodiscard]] Json pair(const Pair& pair) const {
    const Defect* defect = results_.taxonomy.find(pair.defect);
    std::map<std::string, std::string> columns = pair.columns;
    columns.insert({{"file", join(pair.files, "; ")},
                    {"function", join(pair.functions, "; ")},
                    {"description", pair.description}});
    return {{"id", pair.id},
            {"defect", pair.defect},
            {"category", defect == nullptr ? "" : defect->category},
            {"rule", rule_of(pair)},
            {"erratum", pair.erratum},
            {"columns", std::move(columns)}};
  }

  Json row(const score::Row& row, store::Store& store) {
    Json files = Json::array();
    for (const score::FileResult& file : row.files) {
      Json marks = Json::array();
      for (const score::Mark& mark : file.marks)
        marks.push_back({mark.position, mark.counts, mark.ruling});
      files.push_back(file.exists
                          ? Json{jobs(store, file.job), texts(store, file.source), file.flagged,
                                 file.slither_matches.value_or(0), std::move(marks)}
                          : Json());
    }
    return {{"name", row.name()},
            {"repeats", row.repeats},
            {"unique", score::unique_finds(results_, row)},
            {"files", std::move(files)}};
  }

  Json job(store::Store& store, store::JobId id) {
    const Review review = store::get_review(store, id);
    const store::PromptIds prompt = store::get_prompt_ids(store, id);
    Json out = {{"outcome", kOutcomes[review.outcome]},
                {"problem", review.problem},
                {"repaired", review.repaired},
                {"system", texts(store, prompt.system)},
                {"user", texts(store, prompt.user)},
                {"findings", Json::array()},
                {"attempts", Json::array()}};
    for (const store::LabelledClaim& one : store::claims_of(store, id)) {
      const std::vector<LineRange>& places = review.findings[out["findings"].size()].places;
      out["findings"].push_back(
          {static_cast<std::int64_t>(one.id), one.claim.name, one.defects,
           one.is_overridden ? "overridden by the user" : one.reason,
           places.empty() ? "" : fmt::format("{}:{}", places.front().file, places.front().first)});
    }
    for (const store::AttemptRecord& attempt : store::get_attempts(store, id)) {
      out["attempts"].push_back({attempt.problem, std::round(attempt.seconds * 100) / 100,
                                 !attempt.tool_use.calls.empty()
                                     ? attempt.tool_use.message
                                     : (attempt.answer.empty() ? attempt.body : attempt.answer)});
    }
    if (const llm::Conversation conversation = store::get_conversation(store, id);
        !conversation.turns.empty())
      out["results"] = conversation.turns.back().results;
    for (const store::LeadRecord& lead : store::get_leads(store, id)) {
      out["leads"].push_back({lead.name, lead.function, std::to_string(lead.line), lead.status,
                              lead.reason, lead.proof, lead.proof_detail, lead.proof_on_fix});
    }
    for (const store::Step& step : store::get_steps(store, id))
      out["steps"].push_back(Json::array({step.title, jobs(store, step.job)}));
    return out;
  }

  Numbering<store::JobId> jobs;
  Numbering<store::TextId> texts;

 private:
  [[nodiscard]] std::string rule_of(const Pair& pair) const {
    std::vector<std::string> terms;
    if (pair.has_place()) terms.emplace_back("it is at the place");
    const std::set<std::string> ids = score::accepted_ids(pair, results_.taxonomy);
    if (!results_.design.judge.empty() && !pair.description.empty()) {
      terms.emplace_back("the judge takes it for the bug");
    } else if (!ids.empty()) {
      terms.push_back("it is " + join({ids.begin(), ids.end()}, " or "));
    }
    return "A finding counts if " + join(terms, " and ") + ".";
  }

  const score::Results& results_;
};

}  // namespace

std::string packed_evidence(const score::Results& results,
                            const std::vector<store::Store*>& stores) {
  Gatherer gather(results);
  Packer out;
  out.write_list("defects", results.taxonomy.defects(),
                 [](const Defect& defect) { return Json::array({defect.id, defect.name}); });
  out.write_list("pairs", results.design.pairs, [&](const Pair& p) { return gather.pair(p); });
  out.write_list("rows", all_rows(results),
                 [&](const score::Row* row) { return gather.row(*row, *stores.at(row->run)); });
  out.write_list("jobs", gather.jobs.ids,
                 [&](auto id) { return gather.job(*id.first, id.second); });
  out.write_list("texts", gather.texts.ids,
                 [](auto id) { return Json(id.first->get_text(id.second)); });
  return out.finish();
}

}  // namespace solassay::bench::report
