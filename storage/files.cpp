#include "storage/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>

#include "core/base/header.hpp"

namespace oneof::storage {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{64} * 1024;

class InputFile {
 public:
  explicit InputFile(std::string path, int flags = 0)
      : path_(std::move(path)),
        file_(path_ == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                           : ::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | flags)) {
    struct stat status {};
    if (!file_ || fstat(file_.get(), &status) != 0) throw failure();
    is_regular_ = S_ISREG(status.st_mode);
    if (is_regular_) size_ = static_cast<std::uint64_t>(status.st_size);
  }

  [[nodiscard]] bool is_regular() const { return is_regular_; }
  // 0 if unknown.
  [[nodiscard]] std::uint64_t size() const { return size_; }

  void fill_from(std::uint64_t offset, ByteSpan buffer) const {
    read_at(file_.get(), offset, buffer, path_);
  }

  // Returns 0 at the end.
  std::size_t read_some(ByteSpan buffer) {
    while (true) {
      const ssize_t got = read(file_.get(), buffer.data(), buffer.size());
      if (got >= 0) return static_cast<std::size_t>(got);
      if (!should_retry(file_.get(), POLLIN)) throw failure();
    }
  }

  // Continues `bytes`, which is what was read before.
  SecretBytes read_up_to(std::size_t limit, SecretBytes bytes = {}) {
    if (has_ended_) return bytes;
    std::size_t filled = bytes.size();
    bytes.resize(std::max(filled, std::min<std::size_t>(size_ + 1, limit)));
    while (filled < limit) {
      if (filled == bytes.size()) bytes.resize(std::min(limit, 2 * filled + kChunkBytes));
      const std::size_t got = read_some(ByteSpan(bytes).subspan(filled));
      has_ended_ = got == 0;
      if (has_ended_) break;
      filled += got;
    }
    bytes.resize(filled);
    return bytes;
  }

 private:
  [[nodiscard]] Error failure() const {
    return system_error("cannot read " + path_, ErrorCode::kMissingInput);
  }

  std::string path_;
  Descriptor file_;
  std::uint64_t size_ = 0;
  bool is_regular_ = false;
  bool has_ended_ = false;  // A terminal reports the end only once.
};

[[noreturn]] void refuse_size(const std::string& path, std::size_t limit) {
  const std::string size = limit >> 20 != 0 ? std::to_string(limit >> 20) + " MiB"
                                            : std::to_string(limit >> 10) + " KiB";
  throw Error(ErrorCode::kOverLimit, path + ": the file is larger than the limit of " + size);
}

// Text has no null character, in UTF-16 or any narrower encoding.
bool may_be_text(ByteView start) {
  int nulls = 0;
  for (std::size_t i = 0; i + 1 < start.size(); i += 2)
    nulls += static_cast<int>((start[i] | start[i + 1]) == 0);
  return nulls == 0;
}

// Check the first bytes early, so that we do not read a whole disk image before we reject it. A
// short file is left to its parser, which gives a more exact error.
SecretBytes screened_start(InputFile& file, const std::string& path, std::size_t limit) {
  constexpr std::size_t kStartBytes = std::size_t{1} << 20;
  SecretBytes start = file.read_up_to(std::min(kStartBytes, limit));
  if (start.size() < kStartBytes || has_magic(start) || may_be_text(start) || holds_secrets(start))
    return start;
  throw_malformed(shown_name(path) + ": it is neither a oneof file nor readable text");
}

SecretBytes read_rest(InputFile& file, const std::string& path, std::size_t limit,
                      SecretBytes start) {
  if (file.size() > limit) refuse_size(path, limit);
  SecretBytes bytes = file.read_up_to(limit + 1, std::move(start));
  if (bytes.size() > limit) refuse_size(path, limit);
  return bytes;
}

}  // namespace

std::optional<Inode> inode_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return Inode(status.st_dev, status.st_ino);
}

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

void check_readable(const std::string& path) {
  if (path == "-") return;
  struct stat status {};
  if (access(path.c_str(), R_OK) == 0 && stat(path.c_str(), &status) == 0) {
    if (!S_ISDIR(status.st_mode)) return;
    errno = EISDIR;
  }
  throw system_error("cannot read " + path, ErrorCode::kMissingInput);
}

bool share_a_stream(const std::string& first, const std::string& second) {
  const auto pipe_id = [](const std::string& path) -> std::optional<std::pair<dev_t, ino_t>> {
    struct stat status {};
    const int failed = path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
    if (failed != 0 || !(S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode))) return std::nullopt;
    return std::pair(status.st_dev, status.st_ino);
  };
  const auto id = pipe_id(first);
  return (first == "-" && second == "-") || (id && id == pipe_id(second));
}

SecretBytes read_file(const std::string& path, std::size_t limit) {
  InputFile file(path);
  return read_rest(file, path, limit, {});
}

SecretBytes read_our_file(const std::string& path, std::size_t limit) {
  InputFile file(path);
  if (file.size() > limit) refuse_size(path, limit);
  return read_rest(file, path, limit, screened_start(file, path, limit));
}

SecretBytes read_file(const std::string& path, std::size_t limit, bool (*may_be_larger)(ByteView)) {
  InputFile file(path);
  // Skip the early check for a file that is too large, so that the error names its size.
  SecretBytes bytes = file.read_up_to(
      limit + 1, file.size() > limit ? SecretBytes() : screened_start(file, path, limit));
  if (bytes.size() <= limit) return bytes;
  if (!may_be_larger(bytes)) refuse_size(path, limit);
  return read_rest(file, path, kFileLimit, std::move(bytes));
}

SecretBytes read_start(const std::string& path, std::size_t size) {
  return InputFile(path).read_up_to(size);
}

std::vector<FolderEntry> entries_at(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;  // A broken link is listed, and fails when it is read.
  if (!fs::is_directory(path, ignored)) return {{path, std::nullopt}};
  std::vector<FolderEntry> entries;
  for (std::vector<std::string> folders{path}; !folders.empty();) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
      if (entry->is_directory(ignored) && !entry->is_symlink(ignored)) {
        folders.push_back(entry->path());
      } else {
        entries.push_back({entry->path(), std::nullopt});
      }
    }
    if (!error) continue;
    const Error failure(ErrorCode::kMissingInput,
                        "cannot read all of " + folder + ": " + error.message());
    if (folder == path) throw Error(failure);
    entries.push_back({folder, failure});
  }
  std::ranges::sort(entries, {}, &FolderEntry::path);
  return entries;
}

bool is_pipe_or_device(const std::string& path) {
  std::error_code ignored;
  return path == "-" || std::filesystem::is_other(path, ignored);
}

ReadSome open_regular_file(const std::string& path) {
  // Check the type before opening, because opening a device can have side effects. Check it again
  // afterwards, because a stranger may have swapped the file.
  const auto file =
      is_pipe_or_device(path) ? nullptr : std::make_shared<InputFile>(path, O_NONBLOCK);
  if (!file || !file->is_regular())
    throw Error(ErrorCode::kMissingInput, "it is a pipe, a device or a link to a folder");
  return [file](ByteSpan buffer) { return file->read_some(buffer); };
}

SeekableFile open_seekable(const std::string& path) {
  const auto file = std::make_shared<const InputFile>(path);
  return {file->size(),
          [file](std::uint64_t offset, ByteSpan buffer) { file->fill_from(offset, buffer); }};
}

void read_at(int descriptor, std::uint64_t offset, ByteSpan buffer, const std::string& name) {
  while (!buffer.empty()) {
    const ssize_t got = pread(descriptor, buffer.data(), buffer.size(), static_cast<off_t>(offset));
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) throw system_error("cannot read " + name, ErrorCode::kMissingInput);
    if (got == 0) throw Error(ErrorCode::kMissingInput, name + " changed while it was read");
    offset += static_cast<std::size_t>(got);
    buffer = buffer.subspan(static_cast<std::size_t>(got));
  }
}

bool should_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd watched{descriptor, event, 0};
  return poll(&watched, 1, -1) > 0 || errno == EINTR;
}

Message hash_message(const std::string& path, const Progress& progress) {
  InputFile file(path);
  std::uint64_t done = 0;
  return Message::read([&](ByteSpan chunk) {
    const std::size_t got = file.read_some(chunk);
    done += got;
    if (progress) progress(done, file.size());
    return got;
  });
}

}  // namespace oneof::storage
