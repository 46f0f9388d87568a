#include "project/discover.h"

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"

namespace solassay::project {
namespace {

using syntax::Role;

bool is_solidity(const fs::path& path) { return lower(path.extension().native()) == ".sol"; }

// A link is followed only to Solidity.
fs::path source_path(const fs::directory_entry& entry) {
  const fs::path& path = entry.path();
  std::error_code fault;
  if (!entry.is_symlink(fault)) return path;
  const fs::path real = fs::canonical(path, fault);
  return !fault && is_solidity(real) ? real : path;
}

// A folder such as `.github` is not worth a mention. One too large to look through, as `.venv` may
// be, gets one.
bool may_hold_solidity(const fs::path& folder) {
  constexpr std::size_t kMostEntries = 1000;
  if (folder.filename() == ".git") return false;
  std::error_code fault;
  std::size_t seen = 0;
  for (fs::recursive_directory_iterator at(folder, fault), end; !fault && at != end;
       at.increment(fault)) {
    if (is_solidity(at->path()) || ++seen > kMostEntries) return true;
  }
  return static_cast<bool>(fault);
}

void add(const fs::path& file, Standing standing, Discovery& found) {
  const auto [entry, is_new] = found.files.try_emplace(file, standing);
  if (standing.role < entry->second.role) entry->second = std::move(standing);
  check_count(found.files.size());
}

struct Listing {
  explicit Listing(const fs::path& folder) {
    std::error_code fault;
    for (fs::directory_iterator at(folder, fault), end; !fault && at != end; at.increment(fault))
      entries.push_back(*at);
    is_whole = !fault;
    std::ranges::sort(entries, {}, [](const fs::directory_entry& entry) -> const std::string& {
      return entry.path().native();
    });
  }

  [[nodiscard]] bool may_have_settings() const {
    return !is_whole || std::ranges::any_of(entries, may_be_settings);
  }

  std::vector<fs::directory_entry> entries;
  bool is_whole = false;
};

class Walk {
 public:
  Walk(fs::path named, const PathRules& rules, ImportResolver& resolver, Discovery& found)
      : named_(std::move(named)), rules_(rules), resolver_(resolver), found_(found) {}

  void visit(const fs::path& folder, const Listing& listing, const Standing& standing) {
    // A folder that a link from the tests reached first is searched again as what it is.
    const auto [seen, is_new] = seen_.try_emplace(folder, standing.role);
    if (!is_new && seen->second <= standing.role) return;
    seen->second = standing.role;

    if (!listing.is_whole) unreadable(folder, standing);
    std::error_code ignored;
    for (const fs::directory_entry& entry : listing.entries) {
      if (entry.is_directory(ignored)) {
        enter(entry, standing);
      } else if (is_solidity(entry.path())) {
        add_file(entry, standing_of_file(entry.path(), standing));
      }
    }
  }

  bool has_solidity = false;

 private:
  void enter(const fs::directory_entry& entry, const Standing& above) {
    if (const std::optional<Reason> reason = why_unsearched(entry.path(), *above.project)) {
      if (reason != Reason::Hidden || may_hold_solidity(entry.path()))
        found_.unsearched.emplace(entry.path(), *reason);
      return;
    }
    std::error_code ignored;
    const fs::path real =
        entry.is_symlink(ignored) ? fs::weakly_canonical(entry.path(), ignored) : entry.path();
    if (is_within(named_, real)) {
      if (real != named_) found_.unsearched.emplace(entry.path(), Reason::Link);
      return;
    }
    Standing standing = standing_of_folder(entry.path(), above);
    const Listing listing(real);
    const bool may_be_package = listing.may_have_settings();
    if (may_be_package && has_build_tool(real)) {
      standing.project = &resolver_.project_at(real);
      if (standing.role == Role::Unbuilt) standing.role = Role::Source;
    } else if (may_be_package && !above.project->has_source(real) &&
               standing.role != Role::Unbuilt && is_package(real)) {
      standing.project = &resolver_.project_at(real);
    }
    visit(real, listing, standing);
  }

  void add_file(const fs::directory_entry& entry, Standing standing) {
    const fs::path& path = entry.path();
    const Package& project = *standing.project;
    if (standing.role == Role::Source && !project.skipped.empty() &&
        is_skipped(project.skipped, path.lexically_relative(project.root),
                   named_.lexically_relative(project.root)))
      standing = {&project, Role::Unbuilt, path};
    if ((standing.role <= Role::Unbuilt || rules_.includes(path)) && rules_.excludes(path, named_))
      standing = {&project, Role::Excluded, path};
    has_solidity = true;
    add(source_path(entry), std::move(standing), found_);
  }

  void unreadable(const fs::path& folder, const Standing& standing) {
    const fs::path name = named_.filename();
    const bool has_sources = folder == named_ || name == "src" || name == "contracts" ||
                             standing.project->has_source(folder);
    if (has_sources && standing.role == Role::Source && !rules_.excludes(folder / "", named_)) {
      std::error_code ignored;
      add_file(fs::directory_entry(folder, ignored), standing);
    } else {
      found_.unsearched.emplace(folder, Reason::Unreadable);
    }
  }

  fs::path named_;
  const PathRules& rules_;
  ImportResolver& resolver_;
  Discovery& found_;
  std::map<fs::path, Role> seen_;
};

}  // namespace

void check_count(std::size_t files) {
  if (files <= limits::kProjectFiles) return;
  throw Error("the sources are past the limit of " + count_of(limits::kProjectFiles, "file"),
              "name fewer files or folders at a time");
}

void discover(const fs::path& path, const PathRules& rules, ImportResolver& resolver,
              Discovery& found) {
  if (!fs::exists(path))
    throw Error({path.string()}, "there is no such file or folder", "check the path");
  const fs::path real = fs::canonical(path);
  const bool is_folder = fs::is_directory(real);
  // The shell expands `src/*.sol` to links too.
  if (!is_folder && is_solidity(path)) check_link_to_read(path);
  const Package& project = resolver.project_of(is_folder ? real : real.parent_path());
  if (project.fault) throw Error(*project.fault);
  if (!is_folder) {
    add(real, {&project}, found);
    return;
  }
  Walk walk(real, rules, resolver, found);
  walk.visit(real, Listing(real), {&project});
  if (!walk.has_solidity) {
    throw Error({path.string()}, "no `.sol` file is here, outside dependencies and build output",
                "name a folder of contracts");
  }
}

}  // namespace solassay::project
