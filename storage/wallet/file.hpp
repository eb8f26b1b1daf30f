// The wallet as a file among others.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace oneof::storage {

// What SQLite keeps beside a database, and would play back into any file that takes its name.
inline constexpr std::array kSideFileSuffixes{"-journal", "-wal", "-shm"};

// Gives the side files of one name to another, and gives them back unless told to keep them there.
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
