#include "review/tools/call.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "review/tools/tools.h"

namespace solassay::review::tools {
namespace {

struct Parameter {
  std::string_view name;
  std::string_view type;
  std::string_view description;
};
constexpr std::array<Parameter, 9> kParameters{{
    {"file", "string", "A Solidity file, from the project's root."},
    {"path", "string", "A file or folder, from the project's root. By default, all of it."},
    {"contract", "string", "A contract's name. Leave it out for a free function."},
    {"function", "string",
     "A name, or where that is overloaded, a signature such as `take(uint256)`."},
    {"variable", "string", "Only this variable."},
    {"text", "string", "The exact text to look for."},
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

Arguments read_arguments(const Tool& tool, const Workspace& workspace, const Json& given) {
  if (!given.is_null() && !given.is_object())
    throw Error("`arguments` is not an object", "see the tool's schema");
  const std::vector<std::string> known = parameters_of(tool);
  for (const auto& item : given.items()) {
    if (std::ranges::find(known, item.key()) == known.end())
      throw unknown_name({}, "argument", item.key(), known);
    const std::string_view type = parameter(item.key()).type;
    const Json& value = item.value();
    if (!value.is_null() && type != (value.is_number_integer() ? "integer" : value.type_name()))
      throw Error(fmt::format("`{}` must be of type {}", item.key(), type),
                  "see the tool's schema");
  }
  const auto text = [&](std::string_view key) { return string_of(member(given, key)); };
  for (const std::string& name : split(tool.required, " ")) {
    if (text(name).empty())
      throw Error(fmt::format("`{}` is missing", name), "see the tool's schema");
  }
  Arguments arguments{.workspace = workspace,
                      .path = workspace.find(text("file") + text("path")),
                      .request = {.contract = text("contract"), .function = text("function")},
                      .variable = text("variable"),
                      .text = text("text"),
                      .line = number_of(member(given, "line")),
                      .all = member(given, "all") == true};
  const bool is_solidity = lower(arguments.path.extension().string()) == ".sol";
  if (!is_solidity && (!text("file").empty() || !workspace.is_folder(arguments.path)))
    throw Error("only Solidity files are served", "name a `.sol` file");
  return arguments;
}

// A cursor has a hash of the whole text, so that pages from before and after an edit are never
// mixed.
Page page_of(const std::string& text, const std::string& cursor, std::size_t most_bytes) {
  const std::string version = hash_of({text}).substr(0, 8);
  const double offset =
      cursor.empty() ? 0 : parse_number(cursor.substr(0, cursor.find(':'))).value_or(-1);
  if (!cursor.empty() && (!cursor.ends_with(":" + version) || offset < 0 ||
                          offset >= static_cast<double>(text.size())))
    throw Error("the cursor is not of this output: a file may have changed",
                "start again without it");
  const auto begin = static_cast<std::size_t>(offset);
  std::size_t end = std::min(begin + most_bytes, text.size());
  if (end == text.size()) return {text.substr(begin)};
  if (const std::size_t line = text.rfind('\n', end - 1);
      line != std::string::npos && line >= begin)
    end = line + 1;
  // A line that is longer than a page is cut between characters.
  for (int back = 0; back < 3 && end > begin + 1 && width_of(text.substr(end, 1)) == 0; ++back)
    --end;
  return {text.substr(begin, end - begin),
          fmt::format(R"({} more bytes: call again with "cursor": "{}:{}")", text.size() - end, end,
                      version)};
}

Page refusal(const std::string& text) { return {.text = shorten(text, 2000), .is_error = true}; }

}  // namespace

Json describe(std::span<const Tool> tools) {
  Json out = Json::array();
  for (const Tool& tool : tools) {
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

Page call(const Tool& tool, const Workspace& workspace, const Json& arguments,
          std::size_t most_bytes) {
  try {
    return page_of(tool.run(read_arguments(tool, workspace, arguments)),
                   string_of(member(arguments, "cursor")), most_bytes);
  } catch (const Error& error) {
    return refusal(fmt::format("{}; {}", error.what(), error.remedy()));
  } catch (const fs::filesystem_error& error) {
    return refusal("a file cannot be read: " + error.code().message());
  }
}

}  // namespace solassay::review::tools
