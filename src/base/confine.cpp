#include "base/confine.h"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <string_view>

#include "base/limits.h"

namespace solassay {
namespace {

#ifdef __aarch64__
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#endif
// The x32 calling convention has numbers of its own, from here up.
constexpr std::uint32_t kOtherNumbers = 0x4000'0000;

bool lower_limit(decltype(RLIMIT_DATA) resource, rlim_t most) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0) return false;
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, most);
  return setrlimit(resource, &limit) == 0;
}

// A jump skips that many instructions if its test holds, and the next number if not.
bool deny_sockets() {
  std::array<sock_filter, 8> filter{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kArchitecture, 0, 5),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, kOtherNumbers, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_io_uring_setup, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
  }};
  const sock_fprog program{filter.size(), filter.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace

void confine(std::size_t memory_bytes) {
  // Not `RLIMIT_AS`: a WebAssembly solc reserves far more addresses than it uses.
  if (lower_limit(RLIMIT_DATA, memory_bytes) && lower_limit(RLIMIT_FSIZE, limits::kReplyBytes) &&
      lower_limit(RLIMIT_CORE, 0) && deny_sockets())
    return;
  constexpr std::string_view kComplaint = "the kernel refused to confine this program\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, kComplaint.data(), kComplaint.size());
  _exit(126);
}

}  // namespace solassay
