// A thin layer over SQLite that turns its failures into ours. Values are always bound.
#pragma once

#include <memory>
#include <string>

#include "core/base/secret.hpp"
#include "oneof/oneof.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace oneof::storage {

[[noreturn]] void throw_damaged(const std::string& detail);

class Query {
 public:
  Query(sqlite3* database, std::string_view sql);

  // Starts over with these parameters: integers, text, bytes or keys. Empty bytes are NULL.
  template <class... Values>
  Query& bind(const Values&... values) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind_one(++index, values), ...);
    return *this;
  }
  // Moves to the next row, if there is one.
  bool next();
  void run() {
    while (next()) {
    }
  }

  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] ByteView bytes(int column) const;  // Valid until next().
  [[nodiscard]] std::string text(int column) const { return std::string(text_of(bytes(column))); }

  template <class Value>
  [[nodiscard]] Value value(int column) const {
    Value value;
    if (bytes(column).size() != value.size()) throw_damaged("a value has the wrong size");
    put(value, bytes(column));
    return value;
  }
  [[nodiscard]] PublicKey key(int column) const { return {value<Digest>(column).bytes}; }

 private:
  void reset();
  void bind_one(int index, std::int64_t value);
  void bind_one(int index, std::string_view text);
  void bind_one(int index, ByteView bytes);
  void bind_one(int index, const PublicKey& key) { bind_one(index, ByteView(key.bytes)); }
  void check(int status) const;

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> query_;
};

class Database {
 public:
  // The file must exist. It opens read-only if it cannot be written.
  static Database open(const std::string& path);
  // Throws if SQLite could not open or change a database of that name.
  static void check_name(const std::string& path);
  // Throws, naming `path`, if `file` is on a disk that has no locks.
  static void check_locks(const std::string& file, const std::string& path);
  // In memory, with the contents of `image` if that is not empty.
  static Database in_memory(ByteView image = {});

  void execute(const std::string& script);

  template <class... Values>
  Query query(std::string_view sql, const Values&... values) {
    Query prepared = prepare(sql);
    prepared.bind(values...);
    return prepared;
  }
  Query prepare(std::string_view sql) { return {connection_.get(), sql}; }
  // Returns the number of rows changed.
  template <class... Values>
  std::size_t change(std::string_view sql, const Values&... values) {
    query(sql, values...).run();
    return changes();
  }
  std::int64_t integer(std::string_view sql);

  [[nodiscard]] std::size_t changes() const;
  [[nodiscard]] bool in_transaction() const;
  void commit();
  void roll_back() noexcept;
  // The whole database as one file.
  SecretBytes image();
  // The file's exact bytes, read through SQLite. Opening and closing the file ourselves would drop
  // SQLite's locks on it.
  SecretBytes file_contents();

 private:
  Database(const std::string& path, int flags);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

// Rolls back unless committed. Inside another transaction it does nothing.
class Transaction {
 public:
  enum class Mode : std::uint8_t { kRead, kWrite };

  Transaction(Database& database, Mode mode);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  [[nodiscard]] bool is_outermost() const { return outermost_; }
  void commit();

 private:
  Database& database_;
  bool outermost_;
};

}  // namespace oneof::storage
