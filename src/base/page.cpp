#include "base/page.h"

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include "base/embedded.h"
#include "base/text.h"

namespace solassay {
namespace {

namespace mustache = kainjow::mustache;

// The template escapes markup; this spells out what would reorder or hide text.
mustache::data data_of(const Json& value) {  // NOLINT(misc-no-recursion): our own, shallow JSON.
  if (value.is_string()) return printable(string_of(value));
  if (!value.is_structured()) return value == true;
  mustache::data data(value.is_array() ? mustache::data::type::list : mustache::data::type::object);
  for (const auto& item : value.items()) {
    if (value.is_array()) {
      data.push_back(data_of(item.value()));
    } else {
      data.set(item.key(), data_of(item.value()));
    }
  }
  return data;
}

}  // namespace

std::string fill_page(std::string_view name, const Json& page,
                      const std::map<std::string, std::string>& own) {
  mustache::data data = data_of(page);
  for (const auto& [key, text] : own) data.set(key, text);
  data.set("style", embedded("report/page.css").text);
  return mustache::mustache(embedded(name).text).render(data);
}

}  // namespace solassay
