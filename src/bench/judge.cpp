#include "bench/judge.h"

#include <fmt/format.h>

#include <set>

#include "audit/native.h"
#include "base/embedded.h"
#include "bench/auditors/reported.h"
#include "jobs/preflight.h"
#include "jobs/worker.h"
#include "review/context/citations.h"
#include "solidity/syntax/lexer.h"

namespace solassay::bench {
namespace {

constexpr std::size_t kDescriptionBytes = 4000;
constexpr std::size_t kFindingBytes = 2500;
constexpr jobs::Call kMatchCall{.form = jobs::Form::Match};

// Neither text may close the tag that it stands in.
std::string in_tag(std::string_view text, std::size_t bytes) {
  return replace_all(shorten(text, bytes), "</", "< /");
}

// Slither's `(src/Vault.sol#12-20)`.
std::string without_file_references(std::string text) {
  for (std::size_t at = text.find(".sol#"); at != std::string::npos; at = text.find(".sol#", at)) {
    const std::size_t open = text.rfind(" (", at);
    const std::size_t close = text.find(')', at);
    if (open == std::string::npos || close == std::string::npos) break;
    text.erase(open, close + 1 - open);
    at = open;
  }
  return text;
}

// A description uses the author's names, and misleading ones would show the side.
std::string in_original_words(std::string_view text, const Cases& cases) {
  std::string out;
  while (!text.empty()) {
    const std::string word(
        text.begin(),
        std::max(text.begin() + 1, std::ranges::find_if_not(text, syntax::continues_word)));
    const auto original = cases.original_words.find(word);
    out += original == cases.original_words.end() ? word : original->second;
    text.remove_prefix(word.size());
  }
  return out;
}

// Without the ids, ratings and references by which a tool is known.
std::string finding_for_judge(const Claim& claim, Locator& locator, const Cases& cases) {
  std::vector<std::string> parts;
  if (claim.tool == kSlither) {
    parts = {replace_all(claim.name, "-", " ")};
  } else {
    parts = {claim.definition};
    if (claim.tool.empty() || contains(claim.name, " ")) parts.insert(parts.begin(), claim.name);
  }
  if (claim.manifestation != claim.definition)
    parts.push_back(without_file_references(claim.manifestation));
  if (const FunctionLines* function =
          claim.places.empty() ? nullptr : locator.function_at(claim.places.front()))
    parts.push_back(fmt::format("It is in `{}`.", function->name));
  return in_original_words(review::context::without_line_numbers(join(parts, "\n")), cases);
}

std::vector<store::JobId> jobs_of(const store::Cell& cell) {
  std::vector<store::JobId> jobs;
  if (cell.job) jobs.push_back(*cell.job);
  if (cell.slither_job) jobs.push_back(*cell.slither_job);
  return jobs;
}

bool is_at_place(const Claim& claim, const store::Cell& cell) {
  return !cell.place || overlap(claim.places, *cell.place);
}

}  // namespace

void Judge::take_over() {
  jobs::JobQueue queue(store_, {&model_, 1}, jobs::Retry::None);
  const std::string identity =
      hash_of({bytes_of(queue.key(kMatchCall, "")), embedded("prompts/judge.txt").text});
  if (store_.get_note("judged by") == identity) return;
  store::drop_rulings(store_);
  store_.put_note("judged by", identity);
}

store::JudgementId Judge::add(const std::string& description, const std::string& finding) {
  const store::JudgementId id = store::put_judgement(store_, description, finding);
  questions_.try_emplace(id, description, finding);
  return id;
}

void Judge::add_findings(const std::vector<store::Cell>& cells, const Sources& sources,
                         const std::vector<Pair>& pairs, const Cases& cases) {
  std::map<std::tuple<std::uint32_t, bool, std::uint32_t>, const Case*> codes;
  for (const Source& source : sources.all)
    codes[{source.pair, source.positive, source.experiment}] = source.code;
  std::set<std::tuple<store::JobId, std::uint32_t, bool>> seen;
  for (const store::Cell& cell : cells) {
    const std::string& description = pairs[cell.pair].description;
    Locator locator(*codes.at({cell.pair, cell.positive, cell.experiment}));
    for (const store::JobId job : jobs_of(cell)) {
      if (description.empty() || !seen.emplace(job, cell.pair, cell.positive).second) continue;
      const Review review = store::get_review(store_, job);
      if (review.outcome != Outcome::Answered) continue;
      for (std::size_t i = 0; i < review.findings.size(); ++i) {
        if (is_at_place(review.findings[i], cell))
          store::put_judged(store_,
                            add(description, finding_for_judge(review.findings[i], locator, cases)),
                            job, i);
      }
    }
  }
}

jobs::Todo Judge::plan(jobs::Retry retry) {
  jobs::JobQueue queue(store_, {&model_, 1}, retry);
  const review::Experiment form{.user = {std::string(trim(embedded("prompts/judge.txt").text)), {}},
                                .schema_prompt = study_.experiments.front().schema_prompt};
  failed_ = 0;
  for (const auto& [id, texts] : questions_) {
    if (store::is_overridden(store_, id)) continue;
    const llm::Prompt prompt =
        form.prompt(form.user, model_.model.provider.schema, queue.schema(kMatchCall),
                    {{"description", in_tag(texts.first, kDescriptionBytes)},
                     {"finding", in_tag(texts.second, kFindingBytes)}});
    const store::Job job = store::put_job(
        store_, queue.key(kMatchCall, hash_of({prompt.system, prompt.user})),
        prompt.system.empty() ? std::nullopt : std::optional(store_.put_text(prompt.system)),
        store_.put_text(prompt.user));
    if (queue.post({.form = jobs::Form::Match, .job = job.id}, job.outcome,
                   prompt.system.size() + prompt.user.size()))
      continue;
    if (job.outcome == Outcome::Answered) {
      const jobs::Match match = jobs::read_match(store::get_answer(store_, job.id));
      store::put_ruling(store_, id, job.id, match.is_same, match.reasoning);
      continue;
    }
    const std::string problem = store::get_review(store_, job.id).problem;
    store::put_ruling(store_, id, job.id, std::nullopt, "the judge failed: " + problem);
    if (++failed_ == 1) first_problem_ = problem;
  }
  store_.commit();
  return std::move(queue.todo);
}

std::vector<llm::Halt> Judge::rule(const llm::Scheduler& scheduler,
                                   const jobs::Observer& observer) {
  jobs::Todo todo = plan(jobs::Retry::All);
  if (!todo.calls.empty() && !observer.stop) {
    jobs::check_model(store_, model_, observer, jobs::NewWeights::Refuse);
    take_over();
    todo = plan(jobs::Retry::All);
  }
  std::vector<llm::Halt> halts = jobs::Worker{store_, {&model_, 1}, scheduler, observer}.run(
      std::move(todo), [&] { return plan(jobs::Retry::None); });
  if (halts.empty() && failed_ > 0) {
    halts.push_back({llm::Halt::Cause::Rejections, model_.model.id,
                     fmt::format("as the judge, it gave no ruling on {}: {}",
                                 count_of(failed_, "finding"), first_problem_),
                     "run again, name another judge, or rule yourself with `solassay findings "
                     "--judged` and `solassay label`",
                     failed_});
  }
  return halts;
}

}  // namespace solassay::bench
