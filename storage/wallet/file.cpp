#include "storage/wallet/file.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <cstdio>

#include "storage/disk.hpp"
#include "storage/output.hpp"

namespace oneof::storage {

MovedSideFiles::~MovedSideFiles() {
  // If this fails, the files remain under the other name, so nothing is lost.
  for (const auto& [from, to] : moves_) static_cast<void>(std::rename(to.c_str(), from.c_str()));
}

void MovedSideFiles::move(const std::string& from, const std::string& to) {
  for (const char* suffix : kSideFileSuffixes) {
    const std::string file = from + suffix;
    if (!exists(file)) continue;
    if (std::rename(file.c_str(), (to + suffix).c_str()) != 0)
      throw system_error("cannot move " + file);
    moves_.emplace_back(file, to + suffix);
  }
}

std::string name_for_replaced(const std::string& path) {
  for (int number = 1;; ++number) {
    std::string name = path + ".replaced-" + std::to_string(number);
    const auto is_taken = [&name](const char* suffix) { return exists(name + suffix); };
    if (!exists(name) && std::ranges::none_of(kSideFileSuffixes, is_taken)) return name;
  }
}

std::vector<std::string> exposures_of(const std::string& path) {
  std::vector<std::string> exposures;
  struct stat status {};
  if (stat(path.c_str(), &status) == 0 && (status.st_mode & 0066) != 0) {
    exposures.push_back("other users may read or change " + path +
                        "; use chmod 600, or a disk that keeps permissions");
  }
  const std::string folder = folder_of(resolved(path));
  if (stat(folder.c_str(), &status) == 0 && (status.st_mode & (S_IWOTH | S_ISVTX)) == S_IWOTH) {
    exposures.push_back("any user may replace the wallet, since all may write to " + folder);
  }
  return exposures;
}

}  // namespace oneof::storage
