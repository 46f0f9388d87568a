#include "bench/doctor.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/process.h"
#include "bench/auditors/slither.h"
#include "bench/runner.h"
#include "bench/suite/suite.h"
#include "llm/context.h"
#include "llm/errors.h"
#include "llm/exchange.h"
#include "llm/probe.h"

namespace solassay::bench {
namespace {

// Fewer than prose has, since code and invented names split into many tokens.
constexpr double kBytesPerToken = 2.5;
constexpr std::size_t kGroundingBytes = 6000;

constexpr const char* kContract = R"(// SPDX-License-Identifier: MIT
contract A { function f() public { selfdestruct(payable(msg.sender)); } }
)";

// As the scheduler would, it goes on without an optional parameter that is refused, and lowers a
// reply limit that does not fit.
llm::Reply call(llm::Model& model, const llm::Input& input) {
  llm::Reply reply;
  for (const std::string& url : std::vector(model.provider.urls)) {
    for (;;) {
      llm::Response response = llm::fetch(llm::make_request(model, url, input));
      reply = llm::read_reply(model, input, response);
      const auto limit = llm::lower_reply_limit(model.max_tokens, reply.problem);
      if (reply.workaround) {
        model = llm::with_workaround(model, *reply.workaround);
      } else if (reply.fault == llm::Fault::TooLong && limit) {
        model.set_max_tokens(*limit);
      } else {
        break;
      }
    }
    if (reply.fault != llm::Fault::Unreachable) break;
  }
  return reply;
}

Error error_of(const llm::Model& model, const llm::Reply& reply) {
  if (reply.fault == llm::Fault::Account) {
    return {reply.problem, "check the base URL, and the key in " + model.provider.key_variable +
                               " and its credit"};
  }
  return {reply.problem,
          reply.fault == llm::Fault::NoModel
              ? "check the model's name, and the base URL, which most often ends in `/v1`"
              : "see the server's log, or try again later"};
}

class Doctor {
 public:
  Doctor(const Study& study, const std::function<void(const Check&)>& report)
      : study_(study), report_(report) {}

  // An `Error` from `action` is the check's result.
  void attempt(const std::string& subject, bool needed, const std::function<void()>& action) {
    subject_ = subject;
    try {
      action();
    } catch (const Error& error) {
      say(needed ? Health::Failed : Health::Warning, error.what(), error.remedy());
    }
  }

  void suite() {
    const Suite suite = load_suite(study_.suite, Taxonomy(study_.taxonomy), study_.all_pairs);
    const StopFlag never{false};
    cases_ = read_cases(suite, {sanitize::Level::None}, study_.seed,
                        {never, {}, [](const jobs::Progress& /*progress*/) {}});
    for (std::size_t i = 0; i < suite.pairs.size(); ++i) {
      for (const bool positive : {true, false}) {
        for (const auto& entry : cases_.pairs[i].at(positive ? 0 : 1).levels)
          sources_.emplace((suite.folder.value_or("") / suite.pairs[i].side(positive)).string(),
                           entry.second.get());
      }
    }
    say(Health::Good, fmt::format("{} has {}", suite.name(), count_of(suite.pairs.size(), "pair")));
  }

  void compilers() {
    const review::proofs::Compilers compilers(study_.solc);
    std::vector<std::string> versions;
    for (const review::proofs::Compiler& compiler : compilers.all()) {
      if (!syntax::Version::find_in(
              run({.program = compiler.program, .arguments = {"--version"}}).out)) {
        throw Error({compiler.program.string()}, "does not run", "install it again, or remove it");
      }
      versions.push_back(compiler.version.text());
    }
    for (const auto& [name, code] : sources_) {
      if (code->language == Language::Solidity) builds_of(*code, compilers, name);
    }
    say(Health::Good, join(versions, ", "));
  }

  void slither() {
    const Slither slither(study_.slither);
    const review::proofs::Compilers compilers(study_.solc);
    const review::proofs::Compiler& compiler = compilers.for_source({"a test contract", kContract});
    const bool has_payable = compiler.version >= syntax::Version{{0, 6, 0}};
    const Case code{.stands_alone = true,
                    .files = {{std::string(kLoneFile),
                               std::make_shared<std::string>(replace_all(
                                   kContract, "payable", has_payable ? "payable" : ""))}}};
    const Review review = slither.review(code, {{compiler, {code.files.data()}}}).review;
    if (review.findings.empty()) {
      throw Error(review.problem.empty() ? "it misses an open `selfdestruct`" : review.problem,
                  "install Slither and solc again");
    }
    say(Health::Good,
        fmt::format("{} at {} analyses a contract", slither.version(), slither.program().string()));
  }

  void forge() const {
    const review::proofs::Forge forge(study_.forge, {});
    say(Health::Good, fmt::format("{} at {}", forge.version(), forge.program().string()));
  }

  void ollama() const {
    const llm::Model any{.provider = llm::Providers().at("ollama")};
    const std::string& url = any.provider.urls.front();
    const llm::Response response = llm::fetch({.url = url + "/api/tags"});
    const Json tags = parse_json(response.body);
    if (!member(tags, "models").is_array()) {
      throw Error("no Ollama answers at " + url,
                  "start it with `ollama serve`, or correct OLLAMA_HOST");
    }
    std::vector<std::string> names;
    for (const Json& model : member(tags, "models"))
      names.push_back("ollama/" + string_of(member(model, "name")));
    say(Health::Good,
        fmt::format("{} has {}", url, names.empty() ? "no model" : join(names, ", ")));
  }

  void model(const jobs::Candidate& candidate) {
    const llm::Served served = server(candidate.model, llm::Purpose::Chat);
    if (!candidate.retired.empty()) {
      say(Health::Warning, "retired on " + candidate.retired, "name its successor");
    }
    if (!candidate.model.billed_at()) {
      say(Health::Warning, "no known price", "give one with `--price` to estimate or cap the cost");
    }
    context(candidate.model, served.context);
    schema(candidate);
  }

  void embedder(llm::Model model) {
    std::ignore = server(model, llm::Purpose::Embedding);
    const llm::Reply reply = call(model, llm::Embed{{"reentrancy"}});
    if (reply.fault != llm::Fault::None) throw error_of(model, reply);
    say(Health::Good, fmt::format("gives vectors of {} numbers", reply.vectors.front().size()));
  }

  void say(Health health, const std::string& found, const std::string& remedy = "") const {
    report_({health, subject_, found, remedy});
  }

 private:
  [[nodiscard]] llm::Served server(const llm::Model& model, llm::Purpose purpose) const {
    const llm::Served served = llm::probe(model, purpose);
    for (const std::string& warning : served.warnings)
      say(Health::Warning, warning, "start that replica");
    const std::string facts = join(split(fmt::format("{},{},{:.12}", served.server_version,
                                                     served.quantisation, served.digest),
                                         ","),
                                   ", ");
    say(Health::Good, fmt::format("reached {}{}", join(model.provider.urls, " or "),
                                  facts.empty() ? "" : " (" + facts + ")"));
    return served;
  }

  void context(const llm::Model& model, std::optional<std::int64_t> size) const {
    std::size_t source = 0;
    for (const auto& [name, code] : sources_) {
      // A project in Solidity is fitted to the context.
      if (code->language == Language::Solidity && !code->stands_alone) continue;
      for (const CaseFile& file : code->files) source = std::max(source, file.text->size());
    }
    std::size_t prompt = 0;
    for (const review::Experiment& experiment : study_.experiments) {
      // One with stages is fitted to the context.
      if (experiment.is_staged()) continue;
      const llm::Prompt frame = experiment.prompt(experiment.user, model.provider.schema, "",
                                                  {{"contract", ""}, {"slither", ""}});
      prompt = std::max(prompt, frame.system.size() + frame.user.size() + source +
                                    (experiment.is_grounded() ? kGroundingBytes : 0));
    }
    const auto tokens = static_cast<std::int64_t>(static_cast<double>(prompt) / kBytesPerToken);
    const std::string need = fmt::format(
        "the longest prompt is about {} tokens, and a reply up to {}", tokens, model.max_tokens);
    if (!size) {
      say(Health::Good, "the server states no context size; " + need);
      return;
    }
    const std::string found = fmt::format("the context is {} tokens; {}", *size, need);
    if (*size >= tokens + model.max_tokens) {
      say(Health::Good, found);
    } else {
      say(*size > tokens ? Health::Warning : Health::Failed, found,
          "raise the context (`--context` for Ollama, `-c` for llama.cpp), lower `--max-tokens`, "
          "or "
          "use a model with more");
    }
  }

  void schema(const jobs::Candidate& candidate) const {
    llm::Model model = candidate.model;
    const llm::SchemaMode mode = model.provider.schema;
    // Where a parameter is relied on, nothing else hints at JSON, so only enforcement can pass.
    review::Experiment trial = study_.experiments.front();
    trial.system = {};
    trial.user = {"Does this contract have a defect? Answer briefly.\n{{contract}}", {}};
    const std::string schema = jobs::reply_schema(model, candidate.bounds);
    const llm::Reply reply =
        call(model, trial.prompt(trial.user, mode, schema, {{"contract", kContract}}));
    const Review review = jobs::read_review(reply);
    if (review.outcome == Outcome::Error || review.outcome == Outcome::Timeout)
      throw error_of(model, reply);
    const bool by_parameter = mode == llm::SchemaMode::Parameter;
    if (review.outcome == Outcome::Answered && !(by_parameter && review.repaired)) {
      say(Health::Good, fmt::format("{} answered in the schema (mode `{}`)",
                                    reply.served_by.empty() ? "it" : reply.served_by,
                                    llm::kSchemaModes[model.provider.schema]));
    } else if (review.outcome == Outcome::Truncated) {
      say(Health::Warning, "a test reply was cut short: " + review.problem,
          "raise `--max-tokens`, or set `bounds` for this model in a study file");
    } else {
      say(Health::Failed,
          "a test reply was not held to the schema: " + shorten(reply.text + review.problem, 200),
          by_parameter ? R"(set `schema = "both"` for this model in a study file)"
                       : "use another model");
    }
  }

  const Study& study_;
  const std::function<void(const Check&)>& report_;
  std::string subject_;
  Cases cases_;
  std::map<std::string, const Case*> sources_;
};

}  // namespace

void examine(const Study& study, const std::function<void(const Check&)>& report) {
  Doctor doctor(study, report);
  doctor.attempt("suite", true, [&] { doctor.suite(); });
  doctor.attempt("solc", study.needs_slither() || study.needs_forge(), [&] { doctor.compilers(); });
  doctor.attempt("Forge", study.needs_forge(), [&] { doctor.forge(); });
  if (study.engine == review::proofs::Engine::Halmos)
    doctor.attempt("Halmos", study.needs_forge(), [&] {
      doctor.say(Health::Good, review::proofs::Halmos(study.halmos).version());
    });
  doctor.attempt("Slither", study.needs_slither(), [&] { doctor.slither(); });
  for (const Tool& tool : study.tools) {
    if (!tool.version_command.empty())
      doctor.attempt(tool.name, true, [&] {
        doctor.say(Health::Good, shorten(CommandAuditor(tool).version(), 60));
      });
  }
  for (const std::optional<jobs::Candidate>& helper : {study.judge, study.chat_classifier}) {
    if (helper) doctor.attempt(helper->model.id, true, [&] { doctor.model(*helper); });
  }
  for (const jobs::Candidate& candidate : study.models) {
    doctor.attempt(candidate.model.id, true, [&] { doctor.model(candidate); });
  }
  if (const auto& embedder = study.classifier.embedder) {
    doctor.attempt(embedder->id, true, [&] { doctor.embedder(*embedder); });
  }
  if (!study.models.empty()) return;
  if (environment("OLLAMA_HOST")) doctor.attempt("Ollama", false, [&] { doctor.ollama(); });
  report({Health::Warning, "models", "none was named, so none was tried",
          "add `--model PROVIDER/NAME`, or a study file"});
}

}  // namespace solassay::bench
