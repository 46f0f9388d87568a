#include "base/version.h"

namespace solassay {

std::string_view program_version() { return SOLASSAY_VERSION; }

}  // namespace solassay
