#include "bench/embeddings.h"

#include <fmt/core.h>
#include <algorithm>
#include <cstring>
#include <set>

#include "bench/classify/similarity.h"
#include "llm/probe.h"
#include "store/jobs.h"
#include "store/labels.h"

namespace solassay::bench {
namespace {

constexpr const char* kWitness = "reentrancy: an external call is made before the state is updated";
// The same weights give slightly different vectors in another batch or on other hardware.
constexpr float kSameWeights = 0.995F;

using Keep = std::function<void(const std::string&, const llm::Vector&)>;

// A task's id is the index of its batch.
class EmbeddingWork final : public llm::Work {
 public:
  EmbeddingWork(store::Store& store, const llm::Model& model, const std::set<std::string>& texts,
                const jobs::Observer& observer, Keep keep)
      : store_(store), observer_(observer), keep_(std::move(keep)) {
    for (const std::string& text : texts) {
      if (batches_.empty() || batches_.back().texts.size() >= model.provider.embedding_batch) {
        tasks.push_back({.id = static_cast<std::int64_t>(batches_.size())});
        batches_.emplace_back();
      }
      batches_.back().texts.push_back(text);
    }
    progress.total = texts.size();
  }

  llm::Input input(const llm::Task& task) override { return batch(task); }

  void reserve(const llm::Task& task, double dollars) override {
    store::reserve(store_, task.id, std::nullopt, dollars);
  }

  void record(const llm::Attempt& attempt) override {
    store::release(store_, attempt.task.id);
    store::put_attempt(store_, store::record_of(attempt, std::nullopt));
  }

  void settle(const llm::Task& task, const llm::Reply& reply) override {
    if (reply.fault != llm::Fault::None) {
      problem = reply.problem;
      return;
    }
    for (std::size_t i = 0; i < reply.vectors.size(); ++i)
      keep_(batch(task).texts[i], reply.vectors[i]);
    progress.done += reply.vectors.size();
  }

  void commit(std::optional<llm::Seconds> time_left) override {
    store_.commit();
    progress.time_left = time_left;
    if (tasks.size() > 1) observer_.progress(progress);
  }

  void notify(const std::string& /*line*/) override {}  // The caller reports the halt.

  std::vector<llm::Task> tasks;
  jobs::Progress progress{.stage = "embeddings"};
  std::string problem;

 private:
  [[nodiscard]] const llm::Embed& batch(const llm::Task& task) const {
    return batches_[static_cast<std::size_t>(task.id)];
  }

  store::Store& store_;
  const jobs::Observer& observer_;
  Keep keep_;
  std::vector<llm::Embed> batches_;
};

EmbeddingStopped stopped(const llm::Model& model, std::string problem) {
  return EmbeddingStopped({.who = model.id,
                           .problem = std::move(problem),
                           .remedy = "check that the server offers embeddings (llama.cpp needs "
                                     "`--embeddings`), or leave out `--embedder`"});
}

void run(EmbeddingWork work, const llm::Model& model, const llm::Scheduler& scheduler) {
  const std::vector<llm::Halt> halts = scheduler.run({model}, work.tasks, work);
  if (!halts.empty()) throw EmbeddingStopped(halts.front());
  if (work.progress.done == work.progress.total) return;
  if (!scheduler.stop) throw stopped(model, work.problem);
  throw EmbeddingStopped({.cause = llm::Halt::Cause::User,
                          .who = model.id,
                          .problem = "stopped before every finding was embedded",
                          .remedy = "run the same command again"});
}

std::string note_key(const llm::Model& model) {
  return fmt::format("embedder {}/{}", model.provider.name, model.name);
}

std::string_view bytes_in(const llm::Vector& vector) {
  return {reinterpret_cast<const char*>(vector.data()), vector.size() * sizeof(float)};
}

}  // namespace

Embeddings::Embeddings(store::Store& store, const llm::Model& model,
                       const llm::Scheduler& scheduler, const jobs::Observer& observer)
    : store_(store),
      model_(model),
      scheduler_(scheduler),
      observer_(observer),
      identity_(store.get_note(note_key(model)).value_or("")) {}

bool Embeddings::has_moved() const {
  const auto before = store_.get_note("servers of " + note_key(model_));
  return before && *before != join(model_.provider.urls, " ");
}

void Embeddings::verify() {
  if (verified_) return;
  std::ranges::for_each(llm::probe(model_, llm::Purpose::Embedding).warnings, observer_.note);
  llm::Vector now;
  const auto keep = [&](const std::string& /*text*/, const llm::Vector& vector) { now = vector; };
  run({store_, model_, {kWitness}, observer_, keep}, model_, scheduler_);

  const llm::Vector before = cached(kWitness);
  if (before.size() != now.size() ||
      classify::VectorIndex({before}, false).compare(now).front() < kSameWeights) {
    identity_ = hash_of({note_key(model_), bytes_in(now)});
    put(kWitness, now);
    store_.put_note(note_key(model_), identity_);
  }
  store_.put_note("servers of " + note_key(model_), join(model_.provider.urls, " "));
  verified_ = true;
}

std::vector<llm::Vector> Embeddings::get(const std::vector<std::string>& texts) {
  verify();
  std::set<std::string> missing;
  for (const std::string& text : texts) {
    if (cached(text).empty()) missing.insert(text);
  }
  const std::size_t length = cached(kWitness).size();
  const auto keep = [&](const std::string& text, const llm::Vector& vector) {
    if (vector.size() != length) throw stopped(model_, "its vectors differ in length");
    put(text, vector);
  };
  if (!missing.empty()) run({store_, model_, missing, observer_, keep}, model_, scheduler_);

  std::vector<llm::Vector> vectors;
  vectors.reserve(texts.size());
  for (const std::string& text : texts) vectors.push_back(cached(text));
  return vectors;
}

std::string Embeddings::key_of(const std::string& text) const {
  return bytes_of(digest_of({identity_, text}));
}

llm::Vector Embeddings::cached(const std::string& text) const {
  const std::string bytes = store::get_embedding(store_, key_of(text)).value_or("");
  llm::Vector vector(bytes.size() / sizeof(float));
  if (!vector.empty()) std::memcpy(vector.data(), bytes.data(), vector.size() * sizeof(float));
  return vector;
}

void Embeddings::put(const std::string& text, const llm::Vector& vector) {
  store::put_embedding(store_, key_of(text), bytes_in(vector));
}

}  // namespace solassay::bench
