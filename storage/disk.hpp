// Putting a file on a disk that may lack folder syncs, hard links or locks.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <optional>
#include <set>

#include "storage/files.hpp"

namespace oneof::storage {

std::string folder_of(const std::string& path);

// A new name in the folder of `target`.
std::string temporary_path_beside(const std::string& target);

// Gives the bytes of a file to its argument, piece by piece.
using Contents = std::function<void(const std::function<void(ByteView)>&)>;
inline Contents contents_of(ByteView bytes) {
  return [bytes](const auto& append) { append(bytes); };
}

// Syncs the folder of `path`, so that a rename survives a power cut. The rename has already
// happened, so a failure is only a warning, which take_sync_failure() returns.
void sync_folder_of(const std::string& path);
std::optional<std::string> take_sync_failure();

// While this object lives, sync_folder_of() only notes the folders of this thread. finish() then
// syncs each once.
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

// Delays Ctrl-C and similar signals while this object lives.
class HeldInterrupts {
 public:
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();

 private:
  sigset_t previous_{};
};

// A complete, synced file under a temporary name beside its target. Interrupts are delayed while
// this object lives, so that they cannot leave the temporary file behind.
class PendingFile {
 public:
  // Errors name `path`. `target` is the same with symbolic links followed.
  PendingFile(std::string path, std::string target, const Contents& contents, mode_t mode);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  [[nodiscard]] const std::string& temporary_path() const { return temporary_; }
  // Renames the file to its target. Once the rename has happened, it throws no Error.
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
