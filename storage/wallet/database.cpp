#include "storage/wallet/database.hpp"

#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <new>
#include <system_error>

#include "storage/disk.hpp"
#include "storage/output.hpp"

namespace oneof::storage {
namespace {

constexpr int kBusyMilliseconds = 30'000;

void check_status(sqlite3* database, int status) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const std::string detail = sqlite3_errmsg(database);
  int system = 0;
  // After a failed commit, only the file handle knows the system's error.
  if (database != nullptr) sqlite3_file_control(database, "main", SQLITE_FCNTL_LAST_ERRNO, &system);
  if (database != nullptr && system == 0) system = sqlite3_system_errno(database);
  if (database != nullptr && sqlite3_extended_errcode(database) == SQLITE_READONLY_DBMOVED) {
    throw Error(ErrorCode::kWalletBusy, "another program has just replaced the wallet; try again");
  }
  const int primary = status & 0xFF;
  const bool failed_io = primary == SQLITE_IOERR || primary == SQLITE_CANTOPEN;
  if (primary == SQLITE_FULL ||
      (failed_io && (system == ENOSPC || system == EDQUOT || system == EFBIG))) {
    throw Error(ErrorCode::kDiskFull, "the disk is full; the wallet is as it was");
  }
  switch (primary) {
    case SQLITE_NOMEM: throw std::bad_alloc();
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      throw Error(ErrorCode::kWalletBusy, "another program keeps the wallet busy; try again");
    case SQLITE_READONLY:
      throw Error(ErrorCode::kSystem,
                  "the wallet or its folder is read-only; the wallet is as it was");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_CONSTRAINT:
    case SQLITE_ERROR: throw_damaged(detail);
    default: break;
  }
  const std::string cause =
      failed_io && system != 0 ? std::generic_category().message(system) : detail;
  throw Error(ErrorCode::kSystem, "cannot use the wallet: " + cause);
}

sqlite3_vfs& usual_file_system() {
  static sqlite3_vfs* const usual = sqlite3_vfs_find(nullptr);
  if (usual == nullptr) throw std::bad_alloc();
  return *usual;
}

// A transaction is committed when its journal is removed. If the folder then cannot be synced,
// SQLite would report a commit that happened as failed. So we sync the folder ourselves.
int remove_and_sync(sqlite3_vfs* /*self*/, const char* path, int sync) noexcept try {
  const int status = usual_file_system().xDelete(&usual_file_system(), path, 0);
  if (status == SQLITE_OK && sync != 0) sync_folder_of(path);
  return status;
} catch (const std::bad_alloc&) {
  return SQLITE_OK;  // Only the sync allocates.
}

const char* our_file_system() {
  static sqlite3_vfs ours = usual_file_system();
  static const int registered = [] {
    ours.zName = "oneof";
    ours.xDelete = remove_and_sync;
    return sqlite3_vfs_register(&ours, 0);
  }();
  if (registered != SQLITE_OK) throw std::bad_alloc();
  return ours.zName;
}

constexpr std::string_view kLongestSuffix = "-journal";

void check_path_length(const std::string& path) {
  const auto limit =
      static_cast<std::size_t>(usual_file_system().mxPathname) - kLongestSuffix.size();
  if (resolved(path).size() <= limit) return;
  throw Error(ErrorCode::kSystem, "the wallet's path is too long: in full it may have " +
                                      std::to_string(limit) + " bytes");
}

// These bytes of a database's header are 2 in WAL mode, which another program may have turned on.
constexpr std::array<std::size_t, 2> kJournalModeBytes{18, 19};

// An image does not open in memory in WAL mode.
void leave_wal_mode(ByteSpan image) {
  for (const std::size_t at : kJournalModeBytes) image[at] = 1;
}

// To read in WAL mode, SQLite would create a log and its index beside the wallet.
bool needs_files_it_cannot_create(const std::string& path) {
  const std::string file = resolved(path);
  if (access(folder_of(file).c_str(), W_OK) == 0) return false;
  const SecretBytes header = read_start(file, kJournalModeBytes.back() + 1);
  if (header.size() <= kJournalModeBytes.back() || header.back() != 2) return false;
  if (!exists(file + "-wal")) return true;
  if (exists(file + "-shm")) return false;
  throw Error(ErrorCode::kSystem, "the wallet's newest changes are in " + file +
                                      "-wal, which cannot be read in a read-only folder; copy "
                                      "both files to a folder that you can write to");
}

}  // namespace

void throw_damaged(const std::string& detail) {
  throw MendableError(ErrorCode::kWalletDamaged, Trouble::kWalletDamaged,
                      "the wallet is damaged (" + detail + ") and was left as it is");
}

Query::Query(sqlite3* database, std::string_view sql) : query_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  check_status(database, sqlite3_prepare_v2(database, sql.data(), static_cast<int>(sql.size()),
                                            &prepared, nullptr));
  query_.reset(prepared);
}

bool Query::next() {
  const int status = sqlite3_step(query_.get());
  check(status);
  return status == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const { return sqlite3_column_int64(query_.get(), column); }

ByteView Query::bytes(int column) const {
  const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(query_.get(), column));
  if (data == nullptr && sqlite3_errcode(sqlite3_db_handle(query_.get())) == SQLITE_NOMEM) {
    throw std::bad_alloc();
  }
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(query_.get(), column))};
}

void Query::reset() { check(sqlite3_reset(query_.get())); }

void Query::bind_one(int index, std::int64_t value) {
  check(sqlite3_bind_int64(query_.get(), index, value));
}

void Query::bind_one(int index, std::string_view text) {
  check(sqlite3_bind_text64(query_.get(), index, text.empty() ? "" : text.data(), text.size(),
                            SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Query::bind_one(int index, ByteView bytes) {
  check(sqlite3_bind_blob64(query_.get(), index, bytes.empty() ? nullptr : bytes.data(),
                            bytes.size(), SQLITE_TRANSIENT));
}

void Query::check(int status) const { check_status(sqlite3_db_handle(query_.get()), status); }

Database::Database(const std::string& path, int flags) : connection_(nullptr, sqlite3_close_v2) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(path.c_str(), &opened, flags, our_file_system());
  connection_.reset(opened);
  check_status(opened, status);
  check_status(opened, sqlite3_busy_timeout(opened, kBusyMilliseconds));
  check_status(opened, sqlite3_db_config(opened, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr));
  // A wallet may come from a stranger, and ours need none of these features.
  for (const int feature : {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW,
                            SQLITE_DBCONFIG_ENABLE_TRIGGER}) {
    check_status(opened, sqlite3_db_config(opened, feature, 0, nullptr));
  }
  // EXTRA also syncs the removal of the journal, which is the moment of commit. Without fullfsync,
  // a commit on macOS would stay in the drive's cache.
  execute(
      "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA;"
      "PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY; PRAGMA cell_size_check = ON;");
}

Database Database::open(const std::string& path) {
  // SQLite would take a device for an empty database, and wait at a pipe.
  struct stat status {};
  if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
    throw Error(ErrorCode::kSystem, "cannot use the wallet: " + path + " is not a file");
  check_path_length(path);
  if (needs_files_it_cannot_create(path)) {
    // With no log, the file is the whole wallet.
    SecretBytes image = read_file(resolved(path), kFileLimit);
    leave_wal_mode(image);
    Database copy = in_memory(image);
    copy.execute("PRAGMA query_only = ON");
    return copy;
  }
  check_locks(path, path);
  // SQLite gives names such as "file:x" and ":memory:" a meaning of its own.
  return {path.starts_with('/') ? path : "./" + path, SQLITE_OPEN_READWRITE};
}

void Database::check_name(const std::string& path) {
  check_path_length(path);
  if (!exists(resolved(path).append(kLongestSuffix)) && errno == ENAMETOOLONG)
    throw system_error("cannot keep a wallet at " + path);
}

// SQLite would take the lack of locks for another program's lock, and wait.
void Database::check_locks(const std::string& file, const std::string& path) {
  if (can_be_locked(file)) return;
  throw Error(ErrorCode::kSystem,
              "the disk of " + path + " has no file locks; keep the wallet on another");
}

Database Database::in_memory(ByteView image) {
  Database database(":memory:", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  if (image.empty()) return database;
  // SQLite's manual asks for this much slack, as it may read past the end of a malformed file.
  const std::size_t room = image.size() + 20;
  auto* copy = static_cast<std::uint8_t*>(sqlite3_malloc64(room));
  if (copy == nullptr) throw std::bad_alloc();
  std::ranges::fill(put({copy, room}, image), 0);
  sqlite3* connection = database.connection_.get();
  check_status(connection,
               sqlite3_deserialize(connection, "main", copy, std::ssize(image),
                                   static_cast<sqlite3_int64>(room),
                                   SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE));
  return database;
}

void Database::execute(const std::string& script) {
  check_status(connection_.get(),
               sqlite3_exec(connection_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::integer(std::string_view sql) {
  Query row = prepare(sql);
  if (!row.next()) throw_damaged("a row is missing");
  return row.integer(0);
}

std::size_t Database::changes() const {
  return static_cast<std::size_t>(sqlite3_changes(connection_.get()));
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

void Database::commit() {
  const int status = sqlite3_exec(connection_.get(), "COMMIT", nullptr, nullptr, nullptr);
  // These two errors arise while releasing the lock, after the change is committed.
  const int cause = sqlite3_extended_errcode(connection_.get());
  if (cause != SQLITE_IOERR_RDLOCK && cause != SQLITE_IOERR_UNLOCK)
    check_status(connection_.get(), status);
}

void Database::roll_back() noexcept {
  // If this fails too, the journal stays and the next program to open the wallet rolls back.
  if (in_transaction()) sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

SecretBytes Database::image() {
  // Copy the database first, because sqlite3_serialize() silently gives zeros for a page that it
  // cannot read.
  Database copy = in_memory();
  copy.execute("PRAGMA page_size = " + std::to_string(integer("PRAGMA page_size")));
  sqlite3* target = copy.connection_.get();
  sqlite3_backup* backup = sqlite3_backup_init(target, "main", connection_.get(), "main");
  if (backup == nullptr) check_status(target, sqlite3_errcode(target));
  const int copied = sqlite3_backup_step(backup, -1);
  check_status(target, sqlite3_backup_finish(backup));
  check_status(target, copied);

  sqlite3_int64 size = 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> bytes(
      sqlite3_serialize(target, "main", &size, 0), sqlite3_free);
  if (!bytes) throw std::bad_alloc();
  SecretBytes image(bytes.get(), bytes.get() + size);
  wipe(bytes.get(), image.size());
  leave_wal_mode(image);
  return image;
}

SecretBytes Database::file_contents() {
  constexpr sqlite3_int64 kStep = 1 << 16;
  sqlite3_file* file = nullptr;
  sqlite3_int64 size = 0;
  int status = sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER, &file);
  if (status == SQLITE_OK) status = file->pMethods->xFileSize(file, &size);
  SecretBytes contents(static_cast<std::size_t>(size));
  for (sqlite3_int64 at = 0; at < size && status == SQLITE_OK; at += kStep) {
    status = file->pMethods->xRead(file, contents.data() + at,
                                   static_cast<int>(std::min(kStep, size - at)), at);
  }
  if (status == SQLITE_OK) return contents;
  throw Error(ErrorCode::kSystem, std::string("cannot read the wallet: ") + sqlite3_errstr(status));
}

Transaction::Transaction(Database& database, Mode mode)
    : database_(database), outermost_(!database.in_transaction()) {
  if (outermost_) database_.execute(mode == Mode::kWrite ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  if (outermost_) database_.roll_back();
}

void Transaction::commit() {
  if (outermost_) database_.commit();
}

}  // namespace oneof::storage
