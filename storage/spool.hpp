// Pieces of bytes that may not fit in memory, kept in a file that has no name.
#pragma once

#include "storage/files.hpp"

namespace oneof::storage {

class Spool {
 public:
  // The file is on the disk of `neighbour`, since a temporary folder may itself be in memory.
  explicit Spool(const std::string& neighbour);

  void add(ByteView piece);
  // Several threads may call it.
  [[nodiscard]] Bytes piece(std::size_t number) const;

 private:
  std::string name_;
  Descriptor file_;
  std::vector<std::uint64_t> ends_{0};
};

// Reads `source` once from start to end, into a file that has no name on the disk of `neighbour`.
// Whoever serves the source then sees nothing of the order in which the copy is read.
SeekableFile private_copy_of(const SeekableFile& source, const std::string& neighbour);

}  // namespace oneof::storage
