#include "store/facts.h"

#include <nlohmann/json.hpp>

#include "base/json.h"

namespace solassay::store {

void put_facts(Store& store, const std::string& key, const Facts& facts) {
  store.put_note(key, to_text(Json(facts)));
}

Facts get_facts(Store& store, const std::string& key) {
  return Json::parse(store.get_note(key).value_or("{}")).get<Facts>();
}

}  // namespace solassay::store
