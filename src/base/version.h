#pragma once

#include <string_view>

namespace solassay {

std::string_view program_version();

}  // namespace solassay
