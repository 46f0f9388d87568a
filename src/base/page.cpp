#include "base/page.h"

#include <cryptopp/base64.h>
#include <cryptopp/sha.h>
#include <algorithm>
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

// By which a page's policy allows its own script and no other.
std::string script_hash(const std::string& script) {
  CryptoPP::SHA256 sha;
  std::string out;
  const CryptoPP::StringSource pipeline(
      script, true,
      new CryptoPP::HashFilter(sha,
                               new CryptoPP::Base64Encoder(new CryptoPP::StringSink(out), false)));
  return out;
}

}  // namespace

Json pieces_of(std::string_view text) {
  Json out = Json::array();
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t to = std::min(text.find('`', from), text.size());
    out.push_back({{"text", text.substr(from, to - from)}, {"is_code", out.size() % 2 == 1}});
    from = to + 1;
  }
  return out;
}

std::string fill_page(std::string_view name, const Json& page,
                      const std::map<std::string, std::string>& own) {
  mustache::data data = data_of(page);
  for (const auto& [key, text] : own) data.set(key, text);
  data.set("style", embedded("report/page.css").text);
  data.set("prose", mustache::partial([] {
             return std::string(
                 "{{#is_code}}<code>{{text}}</code>{{/is_code}}{{^is_code}}{{text}}{{/is_code}}");
           }));
  const std::string text = embedded(std::string(name) + ".html").text;
  if (contains(text, "{{{script}}}")) {
    const std::string script = embedded(std::string(name) + ".js").text;
    data.set("script", script);
    data.set("script_hash", script_hash(script));
  }
  return mustache::mustache(text).render(data);
}

}  // namespace solassay
