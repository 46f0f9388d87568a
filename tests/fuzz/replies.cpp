// Reads any bytes as a service's response, as a model's text in each form, and as Forge's output.
#include <nlohmann/json.hpp>

#include "entry.h"
#include "jobs/reply.h"
#include "llm/exchange.h"
#include "review/proofs/verdict.h"

namespace solassay {
namespace {

using jobs::Form;

void read_as_text(const std::string& text) {
  for (const Form form : {Form::Findings, Form::Located, Form::Verdict, Form::Test}) {
    if (jobs::read_review({.text = text}, form).outcome != Outcome::Answered) continue;
    if (form == Form::Verdict) jobs::read_verdict(text);
    if (form == Form::Test) jobs::read_test(text);
  }
}

}  // namespace

// The first two bytes choose the provider and the status.
void fuzz(const std::string& bytes) {
  static const llm::Providers kProviders;
  constexpr std::array kStatuses{200, 200, 200, 200, 400, 404, 429, 500};
  if (bytes.size() < 2) return;
  const auto pick = [&](std::size_t at, const auto& choices) {
    return choices.at(static_cast<unsigned char>(bytes[at]) % choices.size());
  };
  const std::string body = bytes.substr(2);
  const llm::Model model{.provider = pick(0, kProviders.all()), .key = "secret-key"};
  llm::Response response{.status = pick(1, kStatuses), .body = body};
  read_as_text(llm::read_reply(model, llm::Prompt{}, response).text);
  if (model.provider.embedding_batch > 0) llm::read_reply(model, llm::Embed{{"a"}}, response);
  read_as_text(body);
  review::proofs::judge(parse_json(body), {{"0x60"}, {"0x61"}}, true);
}

}  // namespace solassay
