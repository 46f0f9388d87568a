#include "store/store.h"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <cstdio>
#include <unordered_map>

#include "base/error.h"
#include "base/hash.h"
#include "base/paths.h"
#include "store/schema.h"
#include "store/sql.h"

namespace solassay::store {
namespace {

constexpr int kBusyMilliseconds = 60'000;

using Lock = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// The kernel releases it however the process ends.
Lock lock_folder(const fs::path& folder) {
  Lock lock(std::fopen((folder / "lock").c_str(), "ae"), std::fclose);
  if (!lock) {
    throw Error({folder.string()}, "cannot write in this folder",
                "check its permissions and free space, or choose another `--out`");
  }
  if (flock(fileno(lock.get()), LOCK_EX | LOCK_NB) != 0) {
    throw Error({folder.string()}, "another solassay process is using this store",
                "wait for it to end, or choose another `--out`");
  }
  return lock;
}

Error explain(const fs::path& file, const SQLite::Exception& fault) {
  const Location where{file.string()};
  switch (fault.getErrorCode()) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
      return {where,
              fmt::format("cannot write, most likely as the disk is full ({})", fault.what()),
              "free some space and run the same command again: all that was stored is whole"};
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
      return {where, fmt::format("not a store, or a damaged one ({})", fault.what()),
              "restore it from a copy, or choose another `--out`"};
    default:
      return {where, fault.what(),
              "check that the file is writable and that nothing else holds it"};
  }
}

struct Binder {
  SQLite::Statement& statement;
  int index;

  void operator()(std::monostate /*null*/) const { statement.bind(index); }
  void operator()(std::int64_t number) const { statement.bind(index, number); }
  void operator()(double number) const { statement.bind(index, number); }
  void operator()(std::string_view text) const { statement.bind(index, std::string(text)); }
  void operator()(Blob blob) const {
    // A null pointer would bind NULL.
    statement.bindNoCopy(index, blob.bytes.empty() ? "" : blob.bytes.data(),
                         static_cast<int>(blob.bytes.size()));
  }
};

}  // namespace

struct Store::Connection {
  fs::path file;
  Mode mode = Mode::Read;
  Lock lock{nullptr, std::fclose};
  std::optional<SQLite::Database> opened;
  std::unordered_map<const char*, SQLite::Statement> statements;
  bool in_transaction = false;

  SQLite::Database& database() { return opened.value(); }

  template <class Action>
  void guarded(const Action& action) const {
    try {
      action();
    } catch (const SQLite::Exception& fault) {
      throw explain(file, fault);
    }
  }

  void begin() {
    if (in_transaction) return;
    database().exec(mode == Mode::Read || mode == Mode::Shared ? "BEGIN" : "BEGIN IMMEDIATE");
    in_transaction = true;
  }

  void migrate() {
    const auto pragma = [&](const char* sql) { return database().execAndGet(sql).getInt(); };
    const auto version = static_cast<std::size_t>(pragma("PRAGMA user_version"));
    const bool is_new = pragma("SELECT count(*) FROM sqlite_master") == 0;
    if (is_new ? mode == Mode::Read : pragma("PRAGMA application_id") != kApplicationId) {
      throw Error({file.string()}, "not a solassay store", "name the `--out` folder of a run");
    }
    if (version > migrations().size()) {
      throw Error({file.string()},
                  fmt::format("a store of version {}, and this solassay reads up to {}", version,
                              migrations().size()),
                  "upgrade solassay");
    }
    if (version < migrations().size() && (mode == Mode::Read || mode == Mode::Scratch)) {
      // These leave the file as it is, so a temporary copy is migrated instead.
      SQLite::Database copy("", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
      SQLite::Backup(copy, database()).executeStep();
      opened = std::move(copy);
    } else if (mode != Mode::Read) {
      database().exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    }
    if (version == migrations().size()) return;
    database().exec("BEGIN IMMEDIATE");
    // A process that shares the store may have got here first.
    const auto current = static_cast<std::size_t>(pragma("PRAGMA user_version"));
    for (const char* script : migrations().subspan(current)) database().exec(script);
    database().exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                                kApplicationId, migrations().size()));
  }
};

bool Row::is_null(int column) const { return statement_.isColumnNull(column); }
std::int64_t Row::integer(int column) const { return statement_.getColumn(column).getInt64(); }
double Row::real(int column) const { return statement_.getColumn(column).getDouble(); }
std::string Row::text(int column) const { return statement_.getColumn(column).getString(); }

Store::Store(const fs::path& folder, Mode mode) : connection_(std::make_unique<Connection>()) {
  Connection& c = *connection_;
  c.file = file_in(folder);
  c.mode = mode;
  std::error_code ignored;
  const bool exists = fs::exists(c.file, ignored);
  if (mode == Mode::Read && !exists) {
    throw Error({folder.string()}, "no run is stored here", "name the `--out` folder of a run");
  }
  if (mode != Mode::Read) {
    // A repository may have links by the names that a run writes.
    for (const fs::path& file : {c.file, folder / "lock"}) place_to_write(file);
  }
  const bool temporary = mode == Mode::Scratch && !exists;
  if (mode == Mode::Write || mode == Mode::Shared) fs::create_directories(folder, ignored);
  if (mode == Mode::Write || (mode == Mode::Scratch && exists)) c.lock = lock_folder(folder);
  c.guarded([&] {
    const int flags =
        mode == Mode::Read ? SQLite::OPEN_READONLY : SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE;
    // An absolute path cannot be taken for a `file:` URI.
    c.opened.emplace(temporary ? "" : fs::absolute(c.file).string(), flags, kBusyMilliseconds);
    c.migrate();
  });
}

Store::~Store() {
  Connection& c = *connection_;
  c.statements.clear();
  if (!c.opened || !c.lock) return;
  // Leaves one file, which can be read where nothing may be written. A reader can prevent it.
  c.opened->tryExec("ROLLBACK");
  c.opened->tryExec("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
}

void Store::each(const char* sql, Values values, const std::function<void(const Row&)>& visit) {
  Connection& c = *connection_;
  c.guarded([&] {
    // A shared store holds no lock between statements, and so commits each by itself.
    if (c.mode != Mode::Shared) c.begin();
    SQLite::Statement& statement = c.statements.try_emplace(sql, c.database(), sql).first->second;
    statement.tryReset();
    int index = 0;
    for (const Value& value : values) std::visit(Binder{statement, ++index}, value.held);
    while (statement.executeStep()) visit(Row(statement));
  });
}

void Store::execute(const char* sql, Values values) {
  each(sql, values, [](const Row& /*row*/) {});
}

std::int64_t Store::insert(const char* sql, Values values) {
  execute(sql, values);
  return connection_->database().getLastInsertRowid();
}

std::optional<std::int64_t> Store::integer(const char* sql, Values values) {
  std::optional<std::int64_t> found;
  each(sql, values, [&](const Row& row) { found = row.maybe<std::int64_t>(0); });
  return found;
}

std::optional<std::string> Store::text(const char* sql, Values values) {
  std::optional<std::string> found;
  each(sql, values, [&](const Row& row) { found = row.text(0); });
  return found;
}

void Store::commit() {
  Connection& c = *connection_;
  if (c.mode != Mode::Write || !c.in_transaction) return;
  c.guarded([&] { c.database().exec("COMMIT"); });
  c.in_transaction = false;
}

TextId Store::put_text(std::string_view body) {
  const std::string hash = bytes_of(digest_of({body}));
  const auto known = integer("SELECT id FROM texts WHERE hash = ?", {Blob{hash}});
  return TextId{known ? *known
                      : insert("INSERT INTO texts (hash, body) VALUES (?, ?)", {Blob{hash}, body})};
}

std::string Store::get_text(TextId id) {
  return text("SELECT body FROM texts WHERE id = ?", {id}).value_or("");
}

void Store::put_note(std::string_view key, std::string_view value) {
  execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", {key, value});
}

std::optional<std::string> Store::get_note(std::string_view key) {
  return text("SELECT value FROM notes WHERE key = ?", {key});
}

}  // namespace solassay::store
