#include "base/config.h"

#include <fmt/core.h>
// Forge reads TOML 1.1, which toml++ has only as a header.
#define TOML_ENABLE_UNRELEASED_FEATURES 1
// Its assertions fail on some malformed tables, a step before it reports them as errors.
#define TOML_ASSERT(expr) static_assert(true)
#include <toml++/toml.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/text.h"
#include "base/utf8.h"

namespace solassay {

struct ConfigBuilder {
  static Config from(const toml::node& node, std::string_view key, const std::string& file) {
    Config out;
    out.where_ = {file, node.source().begin.line};
    out.key_ = key;
    if (const auto* table = node.as_table()) {
      for (const auto& [name, value] : *table) out.children_.push_back(from(value, name, file));
    } else if (const auto* array = node.as_array()) {
      out.kind_ = Config::Kind::Array;
      for (const toml::node& value : *array) out.children_.push_back(from(value, key, file));
    } else {
      out.kind_ = Config::Kind::Scalar;
      node.visit([&]<class Value>(const Value& value) {
        if constexpr (toml::is_chronological<Value>) {
          out.scalar_ = (std::ostringstream() << value).str();
        } else if constexpr (toml::is_value<Value>) {
          out.scalar_ = value.get();
        }
      });
    }
    return out;
  }
};

namespace {

// The library bounds the nesting of values, but not that of a key such as `a.b.c`.
void check_keys(const TextFile& file) {
  Location where{file.name, 1};
  std::size_t dots = 0;
  for (const char c : file.text) {
    if (c == '\n') ++where.line;
    if (c == '\n' || c == '=' || c == ',') dots = 0;
    if (c == '.' && ++dots > limits::kNesting)
      throw Error(where, fmt::format("a key is past the limit of {} levels", limits::kNesting),
                  "shorten it");
  }
}

}  // namespace

Config Config::parse(const TextFile& file) {
  check_keys(file);
  try {
    // Another encoding does no harm in a comment. `string` refuses it in a value.
    return ConfigBuilder::from(toml::parse(as_utf8(file.text)), "", file.name);
  } catch (const toml::parse_error& error) {
    throw Error({file.name, error.source().begin.line}, std::string(error.description()),
                "mend the TOML syntax");
  }
}

Error Config::wrong_type(std::string_view wanted) const {
  return {where_, fmt::format("`{}` has the wrong kind of value", key_),
          fmt::format("give it {}", wanted)};
}

const std::vector<Config>& Config::entries() const {
  if (kind_ != Kind::Table) throw wrong_type("a table");
  return children_;
}

void Config::allow_keys(const std::vector<std::string>& known) const {
  for (const Config& entry : entries()) {
    if (std::ranges::find(known, lower(entry.key_)) == known.end()) {
      throw unknown_name(entry.where_, "key", entry.key_, known);
    }
    if (find(lower(entry.key_)) != &entry)
      throw Error(entry.where_,
                  fmt::format("`{}` is also given in another letter case", entry.key_), "keep one");
  }
}

const Config* Config::find(std::string_view key) const {
  auto entry = std::ranges::find(entries(), key, &Config::key_);
  if (entry == children_.end())
    entry =
        std::ranges::find(children_, key, [](const Config& child) { return lower(child.key_); });
  return entry == children_.end() ? nullptr : &*entry;
}

const Config& Config::at(std::string_view key) const {
  if (const Config* entry = find(key)) return *entry;
  throw Error(where_, fmt::format("`{}` is missing", key), fmt::format("add `{} = ...`", key));
}

std::string Config::string() const {
  if (const auto* text = std::get_if<std::string>(&scalar_);
      text != nullptr && contains(*text, "\uFFFD"))
    throw Error(where_, fmt::format("the value of `{}` is not UTF-8", key_),
                "save the file as UTF-8");
  if (kind_ == Kind::Scalar) {
    if (const auto* text = std::get_if<std::string>(&scalar_)) return *text;
    // `experiments = [1, 2]` names experiments.
    if (const auto* whole = std::get_if<std::int64_t>(&scalar_)) return std::to_string(*whole);
  }
  throw wrong_type("a string in quotes");
}

bool Config::boolean() const {
  if (const auto* value = std::get_if<bool>(&scalar_)) return *value;
  throw wrong_type("`true` or `false`");
}

double Config::number(double least, double most) const {
  const auto value = number_of(json());
  if (value && *value >= least && *value <= most) return *value;
  throw wrong_type(fmt::format("a number from {} to {}", least, most));
}

std::int64_t Config::integer(std::int64_t least, std::int64_t most) const {
  const auto* value = std::get_if<std::int64_t>(&scalar_);
  if (value != nullptr && *value >= least && *value <= most) return *value;
  throw wrong_type(fmt::format("a whole number from {} to {}", least, most));
}

Json Config::json() const {
  if (kind_ == Kind::Scalar) return std::visit([](const auto& v) { return Json(v); }, scalar_);
  Json out = kind_ == Kind::Table ? Json::object() : Json::array();
  for (const Config& child : children_) {
    if (kind_ == Kind::Table) {
      out[child.key_] = child.json();
    } else {
      out.push_back(child.json());
    }
  }
  return out;
}

std::vector<Config> Config::elements() const {
  return kind_ == Kind::Array ? children_ : std::vector{*this};
}

std::vector<Config> Config::list(std::string_view key) const {
  const Config* entry = find(key);
  return entry == nullptr ? std::vector<Config>() : entry->elements();
}

std::vector<std::string> Config::strings(std::string_view key) const {
  std::vector<std::string> out;
  for (const Config& element : list(key)) out.push_back(element.string());
  return out;
}

std::string Config::string_or(std::string_view key, std::string_view absent) const {
  const Config* entry = find(key);
  return entry == nullptr ? std::string(absent) : entry->string();
}

bool Config::boolean_or(std::string_view key, bool absent) const {
  const Config* entry = find(key);
  return entry == nullptr ? absent : entry->boolean();
}

}  // namespace solassay
