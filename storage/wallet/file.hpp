// The wallet's file on disk: its side files, and who can read it.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace oneof::storage {

// SQLite's side files. It would replay them into any new database of the same name.
inline constexpr std::array kSideFileSuffixes{"-journal", "-wal", "-shm"};

// Renames a database's side files, and renames them back on destruction unless keep() was called.
class MovedSideFiles {
 public:
  MovedSideFiles() = default;
  MovedSideFiles(const MovedSideFiles&) = delete;
  MovedSideFiles& operator=(const MovedSideFiles&) = delete;
  ~MovedSideFiles();

  void move(const std::string& from, const std::string& to);
  void keep() { moves_.clear(); }

 private:
  std::vector<std::pair<std::string, std::string>> moves_;
};

// The first name `path`.replaced-N that neither a file nor a side file has.
std::string name_for_replaced(const std::string& path);

// A warning for each way in which other users can get at the wallet.
std::vector<std::string> exposures_of(const std::string& path);

}  // namespace oneof::storage
