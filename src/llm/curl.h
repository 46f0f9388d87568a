#pragma once

#include <curl/curl.h>

namespace solassay::llm {

void* find_in_curl(const char* name);

}  // namespace solassay::llm

// A function of libcurl. The library and the thirty that it needs are loaded on first use, which
// takes a third off the start of each command that makes no call.
#define SOLASSAY_CURL(name)                                                        \
  ([] {                                                                            \
    static const auto kFound =                                                     \
        reinterpret_cast<decltype(&(name))>(::solassay::llm::find_in_curl(#name)); \
    return kFound;                                                                 \
  }())
