#include "llm/curl.h"

#include <dlfcn.h>

#include "base/error.h"
#include "base/system.h"

namespace solassay::llm {

void* find_in_curl(const char* name) {
  static void* const kLibrary = dlopen(curl_library(), RTLD_LAZY);
  void* found = kLibrary == nullptr ? nullptr : dlsym(kLibrary, name);
  if (found == nullptr)
    throw Error("libcurl 7.83 or later is needed to call a model", "install `libcurl4`");
  return found;
}

}  // namespace solassay::llm
