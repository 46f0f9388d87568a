#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/file.h"

namespace solassay::store {

enum class TextId : std::int64_t {};
enum class JobId : std::int64_t {};
enum class ClaimId : std::int64_t {};

// These are in `sql.h`, which only this folder includes.
struct Value;
class Row;
using Values = std::initializer_list<Value>;

// The SQLite file in a run's folder. What is not committed is rolled back.
class Store {
 public:
  enum class Mode : std::uint8_t {
    Write,    // Creates it, and keeps every other writer out.
    Shared,   // Creates it, and takes turns with other writers.
    Read,     // One snapshot, even of a run in progress.
    Scratch,  // As `Write`, but creates nothing, and is never committed.
  };

  Store(const fs::path& folder, Mode mode);
  ~Store();
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  static fs::path file_in(const fs::path& folder) { return folder / "store.sqlite"; }

  // `sql` must be a literal: prepared statements are kept by its address.
  void each(const char* sql, Values values, const std::function<void(const Row&)>& visit);
  void execute(const char* sql, Values values);
  // The new row's id.
  std::int64_t insert(const char* sql, Values values);
  // The first column of the last row.
  std::optional<std::int64_t> integer(const char* sql, Values values);
  std::optional<std::string> text(const char* sql, Values values);
  void commit();

  // Equal texts share an id.
  TextId put_text(std::string_view body);
  std::string get_text(TextId id);

  void put_note(std::string_view key, std::string_view value);
  std::optional<std::string> get_note(std::string_view key);

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace solassay::store
