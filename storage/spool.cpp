#include "storage/spool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "storage/disk.hpp"
#include "storage/output.hpp"

namespace oneof::storage {
namespace {

Descriptor nameless_file_beside(const std::string& neighbour) {
  const HeldInterrupts interrupts;
  const std::string path = temporary_path_beside(resolved(neighbour));
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!file || unlink(path.c_str()) != 0) throw system_error("cannot write beside " + neighbour);
  return file;
}

std::string name_beside(const std::string& neighbour) {
  return "a temporary file beside " + neighbour;
}

}  // namespace

Spool::Spool(const std::string& neighbour)
    : name_(name_beside(neighbour)), file_(nameless_file_beside(neighbour)) {}

void Spool::add(ByteView piece) {
  write_all(file_.get(), piece, name_);
  ends_.push_back(ends_.back() + piece.size());
}

Bytes Spool::piece(std::size_t number) const {
  Bytes bytes(static_cast<std::size_t>(ends_[number + 1] - ends_[number]));
  read_at(file_.get(), ends_[number], bytes, name_);
  return bytes;
}

SeekableFile private_copy_of(const SeekableFile& source, const std::string& neighbour) {
  const std::string name = name_beside(neighbour);
  const auto copy = std::make_shared<Descriptor>(nameless_file_beside(neighbour));
  Bytes buffer(std::size_t{1} << 20);
  for (std::uint64_t at = 0; at < source.size; at += buffer.size()) {
    buffer.resize(
        static_cast<std::size_t>(std::min<std::uint64_t>(buffer.size(), source.size - at)));
    source.read_at(at, buffer);
    write_all(copy->get(), buffer, name);
  }
  return {source.size, [copy, name](std::uint64_t offset, ByteSpan into) {
            read_at(copy->get(), offset, into, name);
          }};
}

}  // namespace oneof::storage
