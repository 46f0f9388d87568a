#pragma once

#include <map>
#include <string>

#include "store/store.h"

namespace solassay::store {

// What is known of a server, a model or a classifier, by name.
using Facts = std::map<std::string, std::string>;

void put_facts(Store& store, const std::string& key, const Facts& facts);
// Empty if none were put.
Facts get_facts(Store& store, const std::string& key);

}  // namespace solassay::store
