#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "tests/refusal.hpp"

namespace oneof::testing {

// An empty folder, which goes with all that is in it.
class ScratchFolder {
 public:
  ScratchFolder() { REQUIRE(mkdtemp(folder_.data()) != nullptr); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::string at(const std::string& name) const { return folder_ + "/" + name; }

  // Returns the file's path.
  std::string make_file(const std::string& name, std::string_view contents = {}) {
    std::ofstream(at(name), std::ios::binary) << contents;
    return at(name);
  }

 private:
  std::string folder_ = std::filesystem::temp_directory_path() / "oneof-test-XXXXXX";
};

}  // namespace oneof::testing
