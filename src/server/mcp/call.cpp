#include "server/mcp/call.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "base/paths.h"
#include "server/mcp/tools.h"

namespace solassay::mcp {
namespace {

struct Parameter {
  std::string_view name;
  std::string_view type;
  std::string_view description;
};
constexpr std::array<Parameter, 8> kParameters{{
    {"file", "string", "A Solidity file, from the project's root."},
    {"path", "string", "A file or folder, from the project's root. By default, all of it."},
    {"contract", "string", "A contract's name. Leave it out for a free function."},
    {"function", "string",
     "A name, or where that is overloaded, a signature such as `take(uint256)`."},
    {"variable", "string", "Only this variable."},
    {"line", "integer", "Only this line."},
    {"all", "boolean", "Also low, gas and info findings."},
    {"cursor", "string", "From the end of the previous page, with the same other arguments."},
}};

std::vector<std::string> parameters_of(const Tool& tool) {
  return split(fmt::format("{} {} cursor", tool.required, tool.optional), " ");
}

const Parameter& parameter(std::string_view name) {
  return *std::ranges::find(kParameters, name, &Parameter::name);
}

// Links are followed first, and what lies outside gets one answer, whether it exists or not.
fs::path within_root(const std::string& written) {
  const fs::path root = fs::current_path();
  std::error_code fault;
  const fs::path real = fs::weakly_canonical(root / written, fault);
  if (fault || contains(written, std::string_view("\0", 1)) || !is_within(real, root))
    throw Error(fmt::format("`{}` is outside the project's root", written), "name a path under it");
  if (!fs::exists(real, fault))
    throw Error(fmt::format("there is no `{}`", written), "`list_contracts` names every file");
  return real;
}

Arguments read_arguments(const Tool& tool, const Json& given) {
  if (!given.is_null() && !given.is_object())
    throw Error("`arguments` is not an object", "see `tools/list`");
  const std::vector<std::string> known = parameters_of(tool);
  for (const auto& item : given.items()) {
    if (std::ranges::find(known, item.key()) == known.end())
      throw unknown_name({}, "argument", item.key(), known);
    const std::string_view type = parameter(item.key()).type;
    const Json& value = item.value();
    if (!value.is_null() && type != (value.is_number_integer() ? "integer" : value.type_name()))
      throw Error(fmt::format("`{}` must be of type {}", item.key(), type), "see `tools/list`");
  }
  const auto text = [&](std::string_view key) { return string_of(member(given, key)); };
  for (const std::string& name : split(tool.required, " ")) {
    if (text(name).empty()) throw Error(fmt::format("`{}` is missing", name), "see `tools/list`");
  }
  Arguments arguments{.path = within_root(text("file") + text("path")),
                      .request = {.contract = text("contract"), .function = text("function")},
                      .variable = text("variable"),
                      .line = number_of(member(given, "line")),
                      .all = member(given, "all") == true};
  const bool is_solidity = lower(arguments.path.extension().string()) == ".sol";
  if (!is_solidity && (!text("file").empty() || !fs::is_directory(arguments.path)))
    throw Error("only Solidity files are served", "name a `.sol` file");
  return arguments;
}

Json text_block(std::string_view text) { return {{"type", "text"}, {"text", text}}; }

// A cursor has a hash of the whole text, so that pages from before and after an edit are never
// mixed.
Json page_of(const std::string& text, const std::string& cursor) {
  const std::string version = hash_of({text}).substr(0, 8);
  const double offset =
      cursor.empty() ? 0 : parse_number(cursor.substr(0, cursor.find(':'))).value_or(-1);
  if (!cursor.empty() && (!cursor.ends_with(":" + version) || offset < 0 ||
                          offset >= static_cast<double>(text.size())))
    throw Error("the cursor is not of this output: a file may have changed",
                "start again without it");
  const auto begin = static_cast<std::size_t>(offset);
  std::size_t end = std::min(begin + limits::kPageBytes, text.size());
  if (end == text.size()) return Json::array({text_block(text.substr(begin))});
  if (const std::size_t line = text.rfind('\n', end - 1);
      line != std::string::npos && line >= begin)
    end = line + 1;
  // A line that is longer than a page is cut between characters.
  for (int back = 0; back < 3 && end > begin + 1 && width_of(text.substr(end, 1)) == 0; ++back)
    --end;
  return Json::array({text_block(text.substr(begin, end - begin)),
                      text_block(fmt::format(R"({} more bytes: call again with "cursor": "{}:{}")",
                                             text.size() - end, end, version))});
}

Json refusal(const std::string& text) {
  return {{"content", Json::array({text_block(shorten(text, 2000))})}, {"isError", true}};
}

}  // namespace

Json describe_tools() {
  Json out = Json::array();
  for (const Tool& tool : tools()) {
    Json properties;
    for (const std::string& name : parameters_of(tool))
      properties[name] = {{"type", parameter(name).type},
                          {"description", parameter(name).description}};
    out.push_back({{"name", tool.name},
                   {"description", tool.description},
                   {"inputSchema",
                    {{"type", "object"},
                     {"properties", std::move(properties)},
                     {"required", split(tool.required, " ")},
                     {"additionalProperties", false}}},
                   {"annotations", {{"readOnlyHint", true}, {"openWorldHint", false}}}});
  }
  return out;
}

Json call_tool(const std::string& name, const Json& arguments) {
  const auto tool = std::ranges::find(tools(), name, &Tool::name);
  if (tool == tools().end()) return nullptr;
  try {
    const std::string text = tool->run(read_arguments(*tool, arguments));
    return {{"content", page_of(text, string_of(member(arguments, "cursor")))}, {"isError", false}};
  } catch (const Error& error) {
    return refusal(fmt::format("{}; {}", error.what(), error.remedy()));
  } catch (const fs::filesystem_error& error) {
    return refusal("a file cannot be read: " + error.code().message());
  }
}

}  // namespace solassay::mcp
