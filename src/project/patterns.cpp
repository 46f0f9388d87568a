#include "project/patterns.h"

#include <fnmatch.h>
#include <algorithm>

#include "base/text.h"

namespace solassay::project {
namespace {

// Braces and `**/` each multiply the plain patterns that one stands for.
constexpr std::size_t kMostExpansions = 256;

bool shell_matches(const std::string& written, const std::string& relative) {
  std::string pattern = fs::path(replace_all(written, "\\", "/")).lexically_normal();
  if (pattern.ends_with('/')) pattern.pop_back();
  const std::string anywhere = pattern.starts_with("**/") ? pattern.substr(3) : pattern;
  return pattern == "." || fnmatch(pattern.c_str(), relative.c_str(), FNM_LEADING_DIR) == 0 ||
         fnmatch(anywhere.c_str(), relative.c_str(), FNM_LEADING_DIR) == 0;
}

// Forge's `*` crosses folders, its `**/` may be no folder, and a pattern may be part of a name.
bool forge_matches(const std::string& pattern, const std::string& relative) {
  if (contains(fs::path(relative).filename().native(), pattern)) return true;
  std::vector<std::string> work{pattern.starts_with("./") ? pattern.substr(2) : pattern};
  for (std::size_t seen = 0; !work.empty() && seen < kMostExpansions; ++seen) {
    const std::string next = std::move(work.back());
    work.pop_back();
    const std::size_t open = next.find('{');
    if (const std::size_t close = next.find('}', open); close != std::string::npos) {
      for (const std::string& choice : split(next.substr(open + 1, close - open - 1), ","))
        work.push_back(next.substr(0, open) + choice + next.substr(close + 1));
    } else if (const std::size_t any = next.find("**/"); any != std::string::npos) {
      for (const char* folders : {"", "*/"})
        work.push_back(next.substr(0, any) + folders + next.substr(any + 3));
    } else if (fnmatch(next.c_str(), relative.c_str(), 0) == 0) {
      return true;
    }
  }
  return false;
}

template <class Matches>
bool leaves_out(const std::vector<std::string>& patterns, const fs::path& file,
                const fs::path& named, Matches matches) {
  const bool names_part = named != "." && *named.begin() != "..";
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    // `src/old/*` takes all of `src/old`.
    return matches(pattern, file) &&
           !(names_part && (matches(pattern, named) || matches(pattern, named / "")));
  });
}

}  // namespace

bool PathRules::includes(const fs::path& file) const {
  return std::ranges::any_of(include, [&](const std::string& pattern) {
    return shell_matches(pattern, file.lexically_relative(folder));
  });
}

bool PathRules::refuses(const fs::path& file) const {
  return std::ranges::any_of(refused, [&](const std::string& pattern) {
    const fs::path relative = file.lexically_relative(refused_from);
    const auto matches = [&](const fs::path& part) { return shell_matches(pattern, part); };
    return matches(pattern.starts_with('/') ? file : relative) ||
           std::ranges::any_of(relative, matches);
  });
}

bool PathRules::excludes(const fs::path& file, const fs::path& named) const {
  return !exclude.empty() && leaves_out(exclude, file.lexically_relative(folder),
                                        named.lexically_relative(folder), shell_matches);
}

bool is_skipped(const std::vector<std::string>& patterns, const fs::path& file,
                const fs::path& named) {
  return leaves_out(patterns, file, named, forge_matches);
}

}  // namespace solassay::project
