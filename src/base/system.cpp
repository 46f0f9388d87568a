#include "base/system.h"

#include "base/error.h"

#ifdef __linux__

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <malloc.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/limits.h"
#include "base/text.h"

namespace solassay {
namespace {

constexpr std::size_t kHugePage = 2 * limits::kMiB;
// glibc gives no more than 32 MiB from a heap at once.
constexpr std::size_t kPreparedHeap = 30 * limits::kMiB;

constexpr std::uint64_t kRead =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
// Not to make a device, which would open the disk to root.
constexpr std::uint64_t kWrite = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR |
                                 LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                 LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                 LANDLOCK_ACCESS_FS_MAKE_REG;
constexpr std::uint64_t kOfFile =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;
// Every right of Landlock's first version, so that all kernels that have it enforce the same.
constexpr std::uint64_t kHandled = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1U) - 1;

constexpr std::array kDenied{
    // The network, and io_uring, whose operations seccomp does not see.
    SCMP_SYS(socket), SCMP_SYS(io_uring_setup),
    // The kernel's store of keys.
    SCMP_SYS(keyctl), SCMP_SYS(add_key), SCMP_SYS(request_key),
    // Ways to change a file without opening it for writing.
    SCMP_SYS(truncate), SCMP_SYS(chmod), SCMP_SYS(fchmod), SCMP_SYS(fchmodat), SCMP_SYS(chown),
    SCMP_SYS(fchown), SCMP_SYS(lchown), SCMP_SYS(fchownat), SCMP_SYS(utime), SCMP_SYS(utimes),
    SCMP_SYS(futimesat), SCMP_SYS(utimensat), SCMP_SYS(setxattr), SCMP_SYS(lsetxattr),
    SCMP_SYS(fsetxattr), SCMP_SYS(removexattr), SCMP_SYS(lremovexattr), SCMP_SYS(fremovexattr)};
// These seem absent, so that a program falls back on a call that is checked. `openat2` has its
// flags where seccomp cannot read them. The others are newer than libseccomp 2.5, and have one
// number on every architecture: `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`.
constexpr std::array kAbsent{SCMP_SYS(openat2), 452, 463, 466, 469};

[[noreturn]] void refuse(std::string_view feature, int code) {
  throw Error("an untrusted test cannot be confined here: " + std::string(feature) +
                  " failed: " + lower(std::generic_category().message(code)),
              "use Linux 5.13 or later with `landlock` in its `lsm=` list, in a container that "
              "allows Landlock and seccomp; or leave out `--prove`");
}

long new_ruleset() {
  const landlock_ruleset_attr handled{.handled_access_fs = kHandled};
  const long ruleset = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (ruleset < 0) refuse("Landlock", errno);
  return ruleset;
}

// libseccomp gives an error's number with a minus sign.
void check(int status) {
  if (status < 0) refuse("seccomp", -status);
}

void add_rules(scmp_filter_ctx filter) {
  const auto deny_if = [&](int call, unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
    const scmp_arg_cmp test{argument, SCMP_CMP_MASKED_EQ, mask, value};
    check(seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), call, 1, &test));
  };
  for (const int call : kDenied) check(seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), call, 0));
  for (const int call : kAbsent) check(seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0));
  // `O_TRUNC` empties a file even in the two modes that ask for no right to write.
  for (const scmp_datum_t mode : {scmp_datum_t{O_RDONLY}, scmp_datum_t{O_ACCMODE}}) {
    deny_if(SCMP_SYS(open), 1, O_ACCMODE | O_TRUNC, mode | O_TRUNC);
    deny_if(SCMP_SYS(openat), 2, O_ACCMODE | O_TRUNC, mode | O_TRUNC);
  }
  // A pair of streams joins a program to its child. One of datagrams can send to any local service.
  deny_if(SCMP_SYS(socketpair), 1, SOCK_DGRAM, SOCK_DGRAM);
}

bool lower_limit(decltype(RLIMIT_DATA) resource, rlim_t most) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0) return false;
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, most);
  return setrlimit(resource, &limit) == 0;
}

}  // namespace

const char* curl_library() { return "libcurl.so.4"; }

// NOLINTBEGIN(concurrency-mt-unsafe): there is no other thread yet.
void tune_allocator() {
  // Each large request would stop to merge the fast bins.
  mallopt(M_MXFAST, 0);
  mallopt(M_MMAP_THRESHOLD, kPreparedHeap + kHugePage);
  mallopt(M_TRIM_THRESHOLD, 2 * kPreparedHeap);
}
// NOLINTEND(concurrency-mt-unsafe)

void prepare_heap() {
  thread_local bool is_prepared = false;
  if (std::exchange(is_prepared, true)) return;
  // Once it is freed, this block is where the heap grows. What comes before its first huge page
  // keeps small ones, so a thread that does little needs little.
  const std::unique_ptr<void, decltype(&std::free)> block(std::malloc(kPreparedHeap), std::free);
  void* start = block.get();
  std::size_t size = kPreparedHeap;
  if (block && std::align(kHugePage, kHugePage, start, size) != nullptr)
    madvise(start, size - (size % kHugePage), MADV_HUGEPAGE);
}

void end_with_parent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

Sandbox::Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Sandbox::Sandbox(const Confinement& confinement)
    : ruleset_(new_ruleset()), memory_bytes_(confinement.memory_bytes) {
  allow(confinement.writable, kWrite);
  allow("/dev/null", kWrite);
  for (const fs::path& path : confinement.readable) allow(path, kRead);
  compile_filter();
}

void Sandbox::allow(const fs::path& path, std::uint64_t rights) const {
  const Descriptor place(open(path.c_str(), O_PATH | O_CLOEXEC));
  if (place.number() < 0) return;
  const landlock_path_beneath_attr rule{fs::is_directory(path) ? rights : rights & kOfFile,
                                        place.number()};
  if (syscall(SYS_landlock_add_rule, ruleset_.number(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0)
    refuse("Landlock", errno);
}

// `seccomp_load` allocates, which the child of a program with threads must not.
void Sandbox::compile_filter() {
  const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                      seccomp_release);
  if (!filter) refuse("seccomp", ENOSYS);
  add_rules(filter.get());
  const Descriptor code(memfd_create("filter", MFD_CLOEXEC));
  check(seccomp_export_bpf(filter.get(), code.number()));
  static_assert(sizeof(sock_filter) == sizeof filter_.front());
  filter_.resize(BPF_MAXINSNS);
  const ssize_t bytes = pread(code.number(), filter_.data(), BPF_MAXINSNS * sizeof(sock_filter), 0);
  if (bytes < 0) refuse("seccomp", errno);
  filter_.resize(static_cast<std::size_t>(bytes) / sizeof(sock_filter));
}

void Sandbox::enter() const {
  const sock_fprog program{
      static_cast<unsigned short>(filter_.size()),
      reinterpret_cast<sock_filter*>(const_cast<std::uint64_t*>(filter_.data()))};
  // Not `RLIMIT_AS`: a WebAssembly solc reserves far more addresses than it uses. A file that we
  // hold open would be outside Landlock's reach.
  if (lower_limit(RLIMIT_DATA, memory_bytes_) && lower_limit(RLIMIT_FSIZE, limits::kReplyBytes) &&
      lower_limit(RLIMIT_CORE, 0) &&
      close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC) == 0 &&
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
      syscall(SYS_landlock_restrict_self, ruleset_.number(), 0) == 0 &&
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0)
    return;
  constexpr std::string_view kComplaint = "the kernel refused to confine this program\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, kComplaint.data(), kComplaint.size());
  _exit(126);
}

}  // namespace solassay

#else

#include <cstdlib>

namespace solassay {

const char* curl_library() { return "libcurl.4.dylib"; }

void tune_allocator() {}

void prepare_heap() {}

void end_with_parent() {}

Sandbox::Descriptor::~Descriptor() = default;

Sandbox::Sandbox(const Confinement& confinement)
    : ruleset_(-1), memory_bytes_(confinement.memory_bytes) {
  throw Error("an untrusted test can be confined only on Linux",
              "use a Linux machine or container, or leave out `--prove`");
}

void Sandbox::enter() const { std::abort(); }

}  // namespace solassay

#endif
