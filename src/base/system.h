#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/file.h"

// All that depends on the operating system beyond POSIX.
namespace solassay {

// The name under which the system's loader knows libcurl.
const char* curl_library();

// On Linux, has this process killed when its parent ends. Safe between `fork` and `exec`.
void end_with_parent();

// On Linux, has the allocator keep what is freed for reuse. Call it before any thread starts.
void tune_allocator();
// After that, lets this thread's heap grow by huge pages, since page faults would take a tenth of
// an audit. Only the first call on each thread does anything.
void prepare_heap();

// All that a confined program, and whatever it starts, may use. It has no network.
struct Confinement {
  fs::path writable;               // A folder.
  std::vector<fs::path> readable;  // Files and folders, to read and run. They need not exist.
  std::size_t memory_bytes = 0;    // For each process.
};

// Landlock for files, and seccomp for sockets and for what Landlock does not govern. Neither needs
// a privilege or a user namespace, which containers often deny.
class Sandbox {
 public:
  // An error if the kernel cannot enforce it, as any but Linux.
  explicit Sandbox(const Confinement& confinement);

  // Safe between `fork` and `exec`. Ends the process if the kernel refuses.
  void enter() const;

 private:
  class Descriptor {
   public:
    explicit Descriptor(long number) : number_(static_cast<int>(number)) {}
    ~Descriptor();
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    [[nodiscard]] int number() const { return number_; }

   private:
    int number_;  // Below zero if it could not be opened.
  };

  void allow(const fs::path& path, std::uint64_t rights) const;
  void compile_filter();

  Descriptor ruleset_;
  std::vector<std::uint64_t> filter_;  // BPF instructions.
  std::size_t memory_bytes_;
};

}  // namespace solassay
