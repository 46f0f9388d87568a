#include "store/conversations.h"

#include <nlohmann/json.hpp>

#include "base/json.h"
#include "store/sql.h"

namespace solassay::store {
namespace {

Json json_of(const llm::ToolUse& use) {
  Json calls = Json::array();
  for (const llm::ToolCall& call : use.calls)
    calls.push_back({{"id", call.id}, {"name", call.name}, {"arguments", call.arguments}});
  return {{"calls", std::move(calls)}, {"message", use.message}};
}

llm::ToolUse use_in(const Json& value) {
  llm::ToolUse use{.message = string_of(member(value, "message"))};
  for (const Json& call : member(value, "calls"))
    use.calls.push_back({string_of(member(call, "id")), string_of(member(call, "name")),
                         string_of(member(call, "arguments"))});
  return use;
}

}  // namespace

void put_conversation(Store& store, JobId job, const llm::Conversation& conversation) {
  Json turns = Json::array();
  for (const llm::Turn& turn : conversation.turns)
    turns.push_back({{"use", json_of(turn.use)}, {"results", turn.results}});
  const Json body = {{"tools", static_cast<std::int64_t>(store.put_text(conversation.tools))},
                     {"may_call", conversation.may_call},
                     {"turns", std::move(turns)}};
  store.execute("INSERT OR REPLACE INTO conversations VALUES (?, ?)", {job, to_text(body)});
}

llm::Conversation get_conversation(Store& store, JobId job) {
  const std::optional<std::string> text =
      store.text("SELECT body FROM conversations WHERE job = ?", {job});
  if (!text) return {};
  const Json body = parse_json(*text);
  llm::Conversation conversation{store.get_text(TextId{body.at("tools").get<std::int64_t>()}),
                                 body.at("may_call") == true};
  for (const Json& turn : body.at("turns"))
    conversation.turns.push_back(
        {use_in(turn.at("use")), turn.at("results").get<std::vector<std::string>>()});
  return conversation;
}

std::string tool_use_text(const llm::ToolUse& use) { return to_text(json_of(use)); }

llm::ToolUse read_tool_use(const std::string& text) { return use_in(parse_json(text)); }

}  // namespace solassay::store
