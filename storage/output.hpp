#pragma once

#include <set>

#include "storage/disk.hpp"

namespace oneof::storage {

// Files that no output may replace, by whatever name. Each is looked up once, when first needed.
class Untouchable {
 public:
  void add(const std::string& path) { pending_.push_back(path); }
  // `target` has its symbolic links followed.
  bool contains(const std::string& target);

 private:
  std::vector<std::string> pending_;
  std::set<std::string> paths_;
  std::set<Inode> inodes_;  // For hard links.
};

// Where a result goes: a file that appears whole or not at all, or standard output for "-".
class Output {
 public:
  enum class Readers : std::uint8_t { kAnyone, kOwner };

  // Checks now what can be checked, so that a command fails before it works or changes anything.
  // `untouchable` files, and any wallet, backup, secret key, pen or handover, are never replaced.
  Output(std::string path, bool replace, Untouchable& untouchable);

  // For a folder that strangers write to. The file goes to the absolute path `place` or nowhere: no
  // link is followed, and no pipe or device is written to. Messages call it `path`.
  static Output at_place(std::string path, std::string place, bool replace,
                         Untouchable& untouchable);

  // An output without any of those protections. It still replaces a file only if `replace` is set.
  static Output unguarded(std::string path, bool replace);

  // Writes a temporary file, syncs it and renames it.
  void write(ByteView bytes, Readers readers = Readers::kAnyone) const;
  // The same for a file that may not fit in memory. It needs is_file().
  void write_file(const Contents& contents, Readers readers = Readers::kAnyone) const;

  // As opposed to standard output, a pipe or a device.
  [[nodiscard]] bool is_file() const;
  // "-" for standard output, by whatever name it was given.
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  Output(std::string path, bool replace);
  [[noreturn]] void refuse(const std::string& reason) const;
  void check_file(Untouchable& untouchable) const;
  void check_place() const;
  void check_replaceable() const;

  std::string path_;
  std::string target_;  // With symbolic links followed.
  bool replace_;
  bool has_fixed_place_ = false;
};

// The absolute path with symbolic links followed, even to a file that does not exist yet.
std::string resolved(const std::string& path);

void write_all(int descriptor, ByteView bytes, const std::string& name);

// Makes the folders above `path` that are missing, for the owner alone.
void make_parent_folders(const std::string& path);

}  // namespace oneof::storage
