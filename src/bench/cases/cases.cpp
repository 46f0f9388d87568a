#include "bench/cases/cases.h"

#include <fmt/format.h>

#include <chrono>
#include <mutex>

#include "base/hash.h"
#include "base/parallel.h"
#include "bench/cases/other_languages.h"
#include "bench/cases/place.h"
#include "sanitize/sanitize.h"

namespace solassay::bench {
namespace {

using sanitize::Level;

// A file or folder, with the pairs that have it as that side.
struct Reading {
  bool positive = false;
  std::vector<std::size_t> pairs;
  std::string fingerprint;
  std::optional<Error> error;
};

class CaseReader {
 public:
  CaseReader(const Suite& suite, const std::set<Level>& levels, std::uint64_t seed)
      : suite_(suite), levels_(levels), seed_(seed), places_(suite.pairs.size()) {
    cases_.pairs.resize(suite.pairs.size());
    std::map<std::string, std::size_t> known;
    for (std::size_t i = 0; i < suite.pairs.size(); ++i) {
      const Pair& pair = suite.pairs[i];
      for (const bool positive : {true, false}) {
        if (pair.side(positive).empty()) continue;
        // The place's file chooses among the languages of a folder.
        const std::string extension =
            pair.files.empty() ? "" : fs::path(pair.files.front()).extension();
        const auto [entry, is_new] = known.try_emplace(
            hash_of({pair.side(positive), positive ? "+" : "-", join(pair.scope, ";"), extension}),
            readings_.size());
        if (is_new) readings_.push_back({positive});
        readings_[entry->second].pairs.push_back(i);
        order_.push_back(entry->second);
      }
    }
  }

  void read_all(const jobs::Observer& observer) {
    jobs::Progress progress{.stage = "cases", .total = readings_.size()};
    const auto start = std::chrono::steady_clock::now();
    parallel_apart(readings_.size(), [&](std::size_t i) {
      if (observer.stop) return;
      try {
        read(readings_[i]);
      } catch (const Error& error) {
        readings_[i].error = error;
      }
      const std::scoped_lock lock(mutex_);
      progress.failed += readings_[i].error ? 1U : 0U;
      ++progress.done;
      // Most suites are read in an instant, which needs no line.
      if (std::chrono::steady_clock::now() - start > std::chrono::seconds(2))
        observer.progress(progress);
    });
  }

  // The first fault in full, and every pair that has one, so that all can be mended at once.
  void check() const {
    std::map<std::size_t, Error> faults;
    for (const Reading& reading : readings_) {
      if (!reading.error) continue;
      const Error& error = *reading.error;
      for (const std::size_t pair : reading.pairs) faults.emplace(pair, error);
    }
    for (std::size_t pair = 0; pair < places_.size(); ++pair) {
      try {
        if (suite_.pairs[pair].has_place())
          check_place(suite_.pairs[pair], places_[pair][0], places_[pair][1]);
      } catch (const Error& error) {
        faults.emplace(pair, error);
      }
    }
    if (faults.empty()) return;
    std::vector<std::string> ids;
    ids.reserve(faults.size());
    for (const auto& entry : faults) ids.push_back(suite_.pairs[entry.first].id);
    const Error& first = faults.begin()->second;
    throw Error(first.what(),
                fmt::format("{}; {} cannot be read: {}", first.remedy(),
                            count_of(ids.size(), "pair"), shorten(join(ids, ", "), 500)));
  }

  Cases take() {
    std::string labels;
    for (const Pair& pair : suite_.pairs) {
      labels = hash_of({labels, pair.id, pair.defect, join(pair.also, " ")});
      if (pair.has_place() || !pair.description.empty())
        labels =
            hash_of({labels, join(pair.files, ";"), join(pair.functions, ";"), pair.description});
    }
    for (const std::size_t reading : order_)
      cases_.suite_hash = hash_of({cases_.suite_hash, readings_[reading].fingerprint});
    cases_.suite_hash = hash_of({cases_.suite_hash, labels});
    auto reading = order_.begin();
    for (const Pair& pair : suite_.pairs) {
      const std::string& positive = readings_[*reading++].fingerprint;
      cases_.pair_hashes.push_back(
          hash_of({positive, pair.negative.empty() ? "" : readings_[*reading++].fingerprint})
              .substr(0, 16));
    }
    return std::move(cases_);
  }

 private:
  void read(Reading& reading) {
    const Original original =
        read_original(suite_, suite_.pairs[reading.pairs.front()], reading.positive, seed_);
    const Case& code = original.code;
    reading.fingerprint = code.stands_alone ? *code.files.front().text : code.hash();
    const Side side{code.language == Language::Solidity
                        ? solidity_levels(original, reading.positive)
                        : other_levels(original),
                    std::nullopt, static_cast<std::size_t>(&reading - readings_.data())};
    const std::size_t index = reading.positive ? 0 : 1;
    for (const std::size_t pair : reading.pairs) {
      cases_.pairs[pair].at(index) = side;
      if (!suite_.pairs[pair].has_place()) continue;
      places_[pair].at(index) = find_place(original, suite_.pairs[pair]);
      cases_.pairs[pair].at(index).place = places_[pair].at(index).lines;
    }
  }

  std::map<Level, std::shared_ptr<const Case>> solidity_levels(const Original& original,
                                                               bool positive) {
    const sema::Program program(original.code.parse(Case::Requested::All));
    if (const auto& errors = program.diagnostics(); !errors.empty())
      throw unreadable(
          program.ast(), errors,
          original.error_names[program.ast().position(errors.front().span.begin).file.index]);
    std::map<Level, std::shared_ptr<const Case>> levels;
    for (const Level level : levels_) {
      sanitize::Project clean = sanitize::sanitize_together(
          program,
          {level, seed_, positive ? sanitize::Tone::Reassuring : sanitize::Tone::Alarming});
      levels[level] = with_texts(original, [&](std::size_t i) {
        return std::move(clean.files[syntax::FileId::at(i)].text);
      });
      const std::scoped_lock lock(mutex_);
      for (const auto& [old, invented] : clean.names) remember(invented, old);
    }
    return levels;
  }

  std::map<Level, std::shared_ptr<const Case>> other_levels(const Original& original) {
    const Language language = original.code.language;
    std::map<Level, std::shared_ptr<const Case>> levels;
    for (const Level level : levels_) {
      if (level > Level::Comments) {
        throw Error({original.error_names.front()},
                    fmt::format("{} cannot be sanitised at the level `{}`", name_of(language),
                                sanitize::kLevels[level]),
                    "use the levels `none` and `comments`, as `--experiments none,1` does");
      }
      levels[level] = with_texts(original, [&](std::size_t i) {
        const std::string& text = *original.code.files[i].text;
        return level == Level::None ? text : without_other_comments(language, text);
      });
    }
    return levels;
  }

  template <class TextOf>
  std::shared_ptr<const Case> with_texts(const Original& original, const TextOf& text_of) {
    auto code = std::make_shared<Case>(original.code);
    for (std::size_t i = 0; i < code->files.size(); ++i) {
      CaseFile& file = code->files[i];
      const auto text = std::make_shared<const std::string>(text_of(i));
      const std::scoped_lock lock(mutex_);
      file.text = texts_.try_emplace(*text, text).first->second;
      if (original.is_folder)
        remember(fs::path(file.name).stem(), fs::path(original.paths[i]).stem());
    }
    return code;
  }

  // Of two words with one replacement, the choice must not depend on the order of threads.
  void remember(const std::string& invented, const std::string& old) {
    const auto [entry, is_new] = cases_.original_words.try_emplace(invented, old);
    if (!is_new && old < entry->second) entry->second = old;
  }

  const Suite& suite_;
  const std::set<Level>& levels_;
  std::uint64_t seed_;
  std::vector<Reading> readings_;
  std::vector<std::size_t> order_;  // The reading of each side in turn.
  std::vector<std::array<FoundPlace, 2>> places_;
  std::mutex mutex_;
  std::unordered_map<std::string_view, std::shared_ptr<const std::string>> texts_;
  Cases cases_;
};

}  // namespace

Cases read_cases(const Suite& suite, const std::set<Level>& levels, std::uint64_t seed,
                 const jobs::Observer& observer) {
  CaseReader reader(suite, levels, seed);
  reader.read_all(observer);
  if (!observer.stop) reader.check();
  return reader.take();
}

}  // namespace solassay::bench
