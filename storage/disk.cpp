#include "storage/disk.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "core/base/encoding.hpp"
#include "core/base/platform.hpp"
#include "core/base/random.hpp"
#include "storage/output.hpp"

namespace oneof::storage {
namespace {

thread_local std::optional<std::string> sync_failure;
thread_local std::set<std::string>* gathered_folders = nullptr;

// Fails with EEXIST if `to` exists. It may leave `from` in place.
bool move_to_new_name(const char* from, const char* to) {
  if (platform::rename_without_replacing(from, to)) return true;
  if (errno != EEXIST && link(from, to) == 0) return true;
  if (errno == EEXIST) return false;
  // The disk supports neither call. Reserve the name with an empty file, so that no other program
  // can take it before the rename.
  if (!Descriptor(::open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600))) return false;
  if (std::rename(from, to) == 0) return true;
  const int cause = errno;
  unlink(to);
  errno = cause;
  return false;
}

}  // namespace

std::string folder_of(const std::string& path) {
  const std::filesystem::path parent = std::filesystem::path(path).parent_path();
  return parent.empty() ? "." : parent.string();
}

std::string temporary_path_beside(const std::string& target) {
  return folder_of(target) + "/.oneof-" + to_hex(random_value<std::array<std::uint8_t, 8>>()) +
         ".tmp";
}

void sync_folder_of(const std::string& path) {
  const std::string folder = folder_of(path);
  if (gathered_folders != nullptr) {
    gathered_folders->insert(folder);
    return;
  }
  const Descriptor directory(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // A write-only folder cannot be opened, and some disks cannot sync a folder. Neither is a
  // failure.
  if (!directory || platform::sync_to_disk(directory.get())) return;
  for (const int unsupported : {EINVAL, ENOSYS, ENOTSUP, EOPNOTSUPP}) {
    if (errno == unsupported) return;
  }
  sync_failure = system_error("cannot sync " + folder).what();
  *sync_failure += "; a power cut may undo what was just written there";
}

std::optional<std::string> take_sync_failure() { return std::exchange(sync_failure, {}); }

GatheredSyncs::GatheredSyncs() { gathered_folders = &folders_; }

GatheredSyncs::~GatheredSyncs() { gathered_folders = nullptr; }

void GatheredSyncs::finish() {
  gathered_folders = nullptr;
  for (const std::string& folder : folders_) sync_folder_of(folder + "/.");
}

bool can_be_locked(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  // Test a lock on the first byte, which SQLite never locks.
  struct flock lock {};
  lock.l_type = F_RDLCK;
  lock.l_len = 1;
  return !file || fcntl(file.get(), F_SETLK, &lock) == 0 || errno == EAGAIN || errno == EACCES;
}

HeldInterrupts::HeldInterrupts() {
  sigset_t interrupts;
  sigemptyset(&interrupts);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&interrupts, signal);
  pthread_sigmask(SIG_BLOCK, &interrupts, &previous_);
}

HeldInterrupts::~HeldInterrupts() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

MendableError output_exists(const std::string& path) {
  return {ErrorCode::kOutputExists, Trouble::kOutputExists, path + " exists"};
}

PendingFile::PendingFile(std::string path, std::string target, mode_t mode)
    : path_(std::move(path)),
      target_(std::move(target)),
      temporary_(temporary_path_beside(target_)),
      file_(::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)) {}

// This constructor delegates to the other, so that the destructor removes the file if it throws.
PendingFile::PendingFile(std::string path, std::string target, const Contents& contents,
                         mode_t mode)
    : PendingFile(std::move(path), std::move(target), mode) {
  if (!file_) throw system_error("cannot write " + path_);
  contents([this](ByteView piece) { write_all(file_.get(), piece, path_); });
  if (!platform::sync_to_disk(file_.get())) throw system_error("cannot write " + path_);
}

PendingFile::~PendingFile() {
  if (file_) unlink(temporary_.c_str());
}

void PendingFile::put_in_place(bool replace) const {
  if (replace ? std::rename(temporary_.c_str(), target_.c_str()) == 0
              : move_to_new_name(temporary_.c_str(), target_.c_str())) {
    return sync_folder_of(target_);
  }
  if (errno == EEXIST) throw output_exists(path_);
  if (errno == EBUSY) {
    throw Error(ErrorCode::kSystem,
                "cannot replace " + path_ + ": it is mounted as a single file; mount its folder");
  }
  throw system_error("cannot write " + path_);
}

}  // namespace oneof::storage
