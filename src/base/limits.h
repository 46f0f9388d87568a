#pragma once

#include <cstddef>
#include <cstdint>

// Input past these limits is refused. docs/reference.md lists them for users.
namespace solassay::limits {

inline constexpr std::size_t kMiB = std::size_t{1} << 20U;
inline constexpr std::size_t kSourceBytes = 16 * kMiB;
inline constexpr std::size_t kProjectBytes = 256 * kMiB;
inline constexpr std::size_t kProjectFiles = 100'000;
inline constexpr std::size_t kFileTokens = 4'000'000;
inline constexpr std::size_t kProjectNodes = 12'000'000;
inline constexpr std::size_t kNesting = 1024;
inline constexpr std::size_t kErrorsInFile = 100;
inline constexpr std::size_t kConstantBits = 4096;
inline constexpr std::size_t kInstructions = 4'000'000;
inline constexpr std::size_t kAnalysisSteps = 4'000'000;
inline constexpr std::size_t kDataFileBytes = 256 * kMiB;
inline constexpr std::size_t kReplyBytes = 64 * kMiB;
inline constexpr std::size_t kToolOutputBytes = 256 * kMiB;
inline constexpr int kJsonDepth = 64;
inline constexpr std::size_t kJobs = 5'000'000;
inline constexpr std::size_t kMutants = 100'000;
inline constexpr std::int64_t kRepeats = 1000;
inline constexpr std::int64_t kTries = 100;
inline constexpr double kDeadlineSeconds = 86'400;
inline constexpr std::int64_t kConcurrency = 1000;
inline constexpr std::int64_t kTokens = 10'000'000;
inline constexpr std::size_t kFindingsInReply = 1000;
inline constexpr std::size_t kVerifiedInPart = 50;
inline constexpr std::int64_t kRepairs = 10;
inline constexpr std::size_t kTestBytes = kMiB / 4;
inline constexpr std::size_t kTestMemoryBytes = 2048 * kMiB;
inline constexpr std::size_t kMessageBytes = kMiB;
inline constexpr std::size_t kEditorMessageBytes = 32 * kMiB;
inline constexpr std::size_t kOpenDocuments = 1000;
inline constexpr std::size_t kPageBytes = 16'000;

}  // namespace solassay::limits
