#include "project/explorer.h"

#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/text.h"
#include "project/discover.h"

namespace solassay::project {
namespace {

constexpr const char* kBundleRemedy =
    "give solc's standard JSON input, or an explorer's reply for a verified contract";

// The first of these members that is a string with something in it.
std::string first_string(const Json& object, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (std::string text = string_of(member(object, key)); !text.empty()) return text;
  }
  return {};
}

class InputReader {
 public:
  explicit InputReader(const TextFile& file) : where_{file.name} {
    const Json whole = parse_json(file.text);
    if (whole.is_null()) throw Error(where_, "it is not valid JSON", kBundleRemedy);
    const Json& result = member(whole, "result");
    if (result.is_string())
      throw Error(where_, "the explorer refused: " + shorten(string_of(result), 200),
                  "save a reply that has the source");
    const Json& list = result.is_null() ? whole : result;
    if (list.is_array() && list.size() > 1)
      throw Error(where_, fmt::format("it has {} contracts", list.size()),
                  "save each one's reply in a file of its own");
    read(list.is_array() ? first(list) : list);
    if (input.sources.empty()) throw Error(where_, "it has no Solidity sources", kBundleRemedy);
  }

  CompilerInput input;

 private:
  void read(const Json& reply) {
    const Json& compilation = member(reply, "compilation");  // Sourcify's.
    for (const Json* part : {&reply, &compilation}) {
      check_language(*part);
      note_compiler(first_string(
          *part, {"CompilerVersion", "compiler_version", "compilerVersion", "solcVersion"}));
      if (input.contract.empty()) input.contract = first_string(*part, {"ContractName", "name"});
      for (const std::string_view key :
           {"CompilerSettings", "compiler_settings", "compilerSettings"})
        add_remappings(member(*part, key));
    }
    note_compiler(string_of(member(member(reply, "compiler"), "version")));
    if (member(reply, "Proxy") == "1" || member(reply, "IsProxy") == "true")
      input.implementation = first_string(reply, {"Implementation", "ImplementationAddress"});
    if (input.implementation.empty())
      input.implementation =
          first_string(first(member(reply, "implementations")), {"address_hash", "address"});
    if (reply.contains("SourceCode") || reply.contains("source_code")) {
      add_verified(reply);
      return;
    }
    for (const Json* standard : {&member(reply, "input"), &member(reply, "stdJsonInput"), &reply}) {
      if (input.sources.empty()) add_standard(*standard);
    }
  }

  void check_language(const Json& part) const {
    const std::string language = string_of(member(part, "language"));
    if (!language.empty() && lower(language) != "solidity")
      throw Error(where_, fmt::format("its language is {}", shorten(language, 40)),
                  "give Solidity");
  }

  // From `v0.8.19+commit.7dd6d404`.
  void note_compiler(std::string_view written) {
    if (lower(written).starts_with("vyper"))
      throw Error(where_, "its language is Vyper", "give Solidity");
    if (written.starts_with('v')) written.remove_prefix(1);
    if (written.starts_with("0."))
      input.compiler = written.substr(0, written.find_first_not_of("0123456789."));
  }

  void add_remappings(const Json& settings) {
    for (const Json& remapping : member(settings, "remappings"))
      input.remappings.push_back(string_of(remapping));
  }

  void add_standard(const Json& standard) {
    check_language(standard);
    add_remappings(member(standard, "settings"));
    add_files(member(standard, "sources"));
  }

  void add_files(const Json& files) {
    if (!files.is_object()) return;
    for (const auto& item : files.items()) {
      const Json& content = member(item.value(), "content");
      if (!content.is_string())
        throw Error(where_, fmt::format("`{}` has no `content`", shorten(item.key(), 200)),
                    "put each source's text in the file, since `urls` are not followed");
      add(item.key(), string_of(content));
    }
  }

  // Etherscan's `SourceCode` is a flat file, a map of files, or standard input in a second pair of
  // braces.
  void add_verified(const Json& reply) {
    const std::string code = first_string(reply, {"SourceCode", "source_code"});
    const std::string_view text = trim(code);
    if (text.empty()) throw Error(where_, "the contract's source is not verified", kBundleRemedy);
    if (text.starts_with('{')) {
      const Json inner =
          parse_json(text.starts_with("{{") ? text.substr(1, text.size() - 2) : text);
      if (inner.is_null())
        throw Error(where_, "its `SourceCode` is not valid JSON", "save the reply again, whole");
      inner.contains("sources") ? add_standard(inner) : add_files(inner);
      return;
    }
    const std::string name = first_string(reply, {"FileName", "file_path"});
    const bool has_name = !name.empty() && name != ".sol";
    add(has_name ? name : (input.contract.empty() ? "Contract" : input.contract) + ".sol", code);
    for (const std::string_view key : {"AdditionalSources", "additional_sources"}) {
      for (const Json& more : member(reply, key))
        add(first_string(more, {"Filename", "file_path"}),
            first_string(more, {"SourceCode", "source_code"}));
    }
  }

  void add(const std::string& name, const std::string& text) {
    constexpr std::size_t kLongestName = 4096;
    if (name.empty() || name.size() > kLongestName)
      throw Error(where_, "a source's name is empty, or longer than 4,096 bytes", kBundleRemedy);
    if (text.size() > limits::kSourceBytes)
      throw Error(where_,
                  fmt::format("`{}` is larger than the limit of {} MiB", shorten(name, 200),
                              limits::kSourceBytes / limits::kMiB),
                  "split the file");
    const std::string plain = plain_text(text);
    if (input.sources.try_emplace(name, plain).first->second != plain)
      throw Error(where_, fmt::format("it has two sources named `{}`", shorten(name, 200)),
                  "remove one");
    check_count(input.sources.size());
  }

  Location where_;
};

}  // namespace

CompilerInput read_compiler_input(const TextFile& file) {
  return std::move(InputReader(file).input);
}

}  // namespace solassay::project
