#pragma once

#include <atomic>
#include <functional>
#include <string>

namespace solassay {

// Set from a signal handler to ask long work to wind down.
using StopFlag = std::atomic<bool>;

// Receives a line for the user about work in progress.
using Notify = std::function<void(const std::string&)>;

}  // namespace solassay
