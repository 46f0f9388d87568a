#pragma once

#include <cstddef>

namespace solassay {

// Takes from this process, and from all that it starts, the means to open a socket, to use more
// than that much memory and to write a huge file. It is safe between `fork` and `exec`, and ends
// the process if the kernel refuses.
void confine(std::size_t memory_bytes);

}  // namespace solassay
