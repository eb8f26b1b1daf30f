// Putting a file on a disk that may lack folder syncs, hard links or locks.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <optional>
#include <set>

#include "storage/files.hpp"

namespace oneof::storage {

std::string folder_of(const std::string& path);

// Makes a change to the name `path` last. It follows the moment of commit, so a failure is no
// error: it is kept for take_sync_failure(), as a warning.
void sync_folder_of(const std::string& path);
std::optional<std::string> take_sync_failure();

// While it lives, this thread's syncs of folders wait, and each folder is synced once at its end.
class GatheredSyncs {
 public:
  GatheredSyncs();
  GatheredSyncs(const GatheredSyncs&) = delete;
  GatheredSyncs& operator=(const GatheredSyncs&) = delete;
  ~GatheredSyncs();

  // Call it before anything relies on the files. They are not synced otherwise.
  void finish();

 private:
  std::set<std::string> folders_;
};

// False if the disk that holds this file has no locks. Drops this process's locks on the file.
bool can_be_locked(const std::string& path);

MendableError output_exists(const std::string& path);

// While it lives, Ctrl-C and the signals like it wait.
class HeldInterrupts {
 public:
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();

 private:
  sigset_t previous_{};
};

// The whole contents of a file, synced, under a temporary name beside it. While this lives, an
// interrupt waits, so that it cannot leave that name behind.
class PendingFile {
 public:
  // Errors name `path`. `target` is the same with symbolic links followed.
  PendingFile(std::string path, std::string target, ByteView bytes, mode_t mode);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  [[nodiscard]] const std::string& temporary_path() const { return temporary_; }
  // The moment of commit: nothing after the rename throws an Error.
  void put_in_place(bool replace) const;

 private:
  PendingFile(std::string path, std::string target, mode_t mode);

  std::string path_;
  std::string target_;
  std::string temporary_;
  HeldInterrupts interrupts_;
  Descriptor file_;
};

}  // namespace oneof::storage
