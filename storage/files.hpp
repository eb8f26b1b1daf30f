// Reading files. The path "-" is standard input.
#pragma once

#include <optional>
#include <string>

#include "api/files.hpp"
#include "core/base/failure.hpp"
#include "core/base/system.hpp"

namespace oneof::storage {

// A file's device and inode number, which all its hard links share.
using Inode = std::pair<std::uint64_t, std::uint64_t>;
std::optional<Inode> inode_of(const std::string& path);

bool exists(const std::string& path);
// Throws now what reading would throw later, without using up a pipe.
void check_readable(const std::string& path);
// Whether reading one would use up the other: both are "-", or both are one pipe.
bool share_a_stream(const std::string& first, const std::string& second);

// Reads a file of any content. Refuses one that is larger than `limit` without reading it.
SecretBytes read_file(const std::string& path, std::size_t limit);
// The same for a oneof file or a text. A long file that is neither is refused after its first
// bytes.
SecretBytes read_our_file(const std::string& path, std::size_t limit);
inline SecretBytes read_file(const std::string& path) { return read_our_file(path, kFileLimit); }
// The same, but a larger file is read up to kFileLimit if `may_be_larger` says so of its start.
SecretBytes read_file(const std::string& path, std::size_t limit, bool (*may_be_larger)(ByteView));
// At most the first `size` bytes.
SecretBytes read_start(const std::string& path, std::size_t size);

struct FolderEntry {
  std::string path;
  std::optional<Error> error;  // For a folder below that cannot be read.
};
// `path` itself, or if it is a folder all that is in and below it, in order. Links are not
// followed.
std::vector<FolderEntry> entries_at(const std::string& path);

// Standard input counts as a pipe. Such inputs can be read only once.
bool is_pipe_or_device(const std::string& path);

// Fills the start of a buffer, and returns how much of it. 0 at the end.
using ReadSome = std::function<std::size_t(ByteSpan)>;
// Refuses a pipe or a device without waiting for it.
ReadSome open_regular_file(const std::string& path);

// Fills a buffer from an offset, or throws. Several threads may call it.
using ReadAt = std::function<void(std::uint64_t, ByteSpan)>;
struct SeekableFile {
  std::uint64_t size = 0;
  ReadAt read_at;
};
// `path` is a regular file.
SeekableFile open_seekable(const std::string& path);
// For an open file, which errors call `name`.
void read_at(int descriptor, std::uint64_t offset, ByteSpan buffer, const std::string& name);

// Hashes a file of any size in constant memory.
Message hash_message(const std::string& path, const Progress& progress = {});

// After a failed read (POLLIN) or write (POLLOUT): whether to try again. A descriptor may have been
// handed down in non-blocking mode, and is then waited for.
bool should_retry(int descriptor, short event);

inline std::string shown_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

// Runs `parse` and puts the file's name before the message of any error.
template <class Parse>
auto naming_file(const std::string& path, Parse parse) {
  return naming(shown_name(path), parse);
}

}  // namespace oneof::storage
