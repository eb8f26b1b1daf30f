#include "storage/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>

#include "core/base/encoding.hpp"
#include "core/base/random.hpp"

namespace oneof::storage {
namespace {

namespace fs = std::filesystem;

std::string folder_of(const std::string& path) {
  const fs::path parent = fs::path(path).parent_path();
  return parent.empty() ? "." : parent.string();
}

// In a folder such as /tmp, another user's link or pipe would choose where our file goes.
bool is_planted(const std::string& path) {
  struct stat file {};
  struct stat folder {};
  return lstat(path.c_str(), &file) == 0 && !S_ISREG(file.st_mode) && file.st_uid != geteuid() &&
         stat(folder_of(path).c_str(), &folder) == 0 && (folder.st_mode & S_ISVTX) != 0 &&
         file.st_uid != folder.st_uid;
}

// A device or a pipe, which is written in place.
bool is_stream(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode));
}

std::optional<std::pair<std::uint64_t, std::uint64_t>> inode_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return {{status.st_dev, status.st_ino}};
}

MendableError already_exists(const std::string& path) {
  return {ErrorCode::kOutputExists, Trouble::kOutputExists, path + " exists"};
}

void sync_folder(const std::string& folder) {
  const Descriptor directory(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // A drop box cannot be opened, and some file systems cannot sync a folder.
  if (directory && fsync(directory.get()) != 0 && errno != EINVAL) {
    throw system_error("cannot sync " + folder);
  }
}

// While it lives, an interrupt waits, so that it cannot leave the temporary file behind.
class TemporaryFile {
 public:
  TemporaryFile(const std::string& folder, mode_t mode)
      : path_(folder + "/.oneof-" + to_hex(random_value<std::array<std::uint8_t, 8>>()) + ".tmp"),
        previous_signals_(block_interrupts()),
        file_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)) {}
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    if (file_) unlink(path_.c_str());
    pthread_sigmask(SIG_SETMASK, &previous_signals_, nullptr);
  }

  [[nodiscard]] const Descriptor& file() const { return file_; }

  [[nodiscard]] bool move_to(const std::string& target, bool replace) const {
    if (replace) return rename(path_.c_str(), target.c_str()) == 0;
    if (renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, target.c_str(), RENAME_NOREPLACE) == 0)
      return true;
    return (errno == EINVAL || errno == ENOSYS) && link(path_.c_str(), target.c_str()) == 0;
  }

 private:
  static sigset_t block_interrupts() {
    sigset_t interrupts;
    sigset_t previous;
    sigemptyset(&interrupts);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&interrupts, signal);
    pthread_sigmask(SIG_BLOCK, &interrupts, &previous);
    return previous;
  }

  std::string path_;
  sigset_t previous_signals_;
  Descriptor file_;
};

}  // namespace

bool Untouchable::contains(const std::string& target) {
  for (const std::string& added : std::exchange(pending_, {})) {
    const std::string path = added == "-" ? "/dev/stdin" : added;
    paths_.insert(resolved(path));
    if (const auto inode = inode_of(path)) inodes_.insert(*inode);
  }
  const auto inode = inode_of(target);
  return paths_.contains(target) || (inode && inodes_.contains(*inode));
}

Output::Output(std::string path, bool replace)
    : path_(std::move(path)), target_(resolved(path_)), replace_(replace) {}

Output Output::unguarded(std::string path, bool replace) { return {std::move(path), replace}; }

Output::Output(std::string path, bool replace, Untouchable& untouchable)
    : Output(std::move(path), replace) {
  if (path_.empty()) throw Error(ErrorCode::kUsage, "the output path is empty");
  const auto refuse = [this](const std::string& reason) {
    throw Error(ErrorCode::kOutputProtected, path_ + " " + reason + "; choose another output");
  };
  if (path_ != "-" && is_planted(path_)) refuse("belongs to another user");
  if (!is_file()) return;
  if (untouchable.contains(target_)) refuse("is the wallet or an input of this command");
  if (exists(target_)) {
    std::error_code error;
    if (!fs::is_regular_file(target_, error)) refuse("is not a file");
    if (holds_secrets(read_start(target_, 4096)))
      refuse("is a wallet, a backup, a secret key or a pen");
    if (!replace_) throw already_exists(path_);
  }
  if (access(folder_of(target_).c_str(), W_OK | X_OK) != 0)
    throw system_error("cannot write " + path_);
}

bool Output::is_file() const { return path_ != "-" && !is_stream(path_); }

void Output::write(ByteView bytes, Readers readers) const {
  if (path_ == "-") return write_all(STDOUT_FILENO, bytes, "standard output");
  if (is_stream(path_)) {
    const Descriptor stream(::open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
    if (!stream) throw system_error("cannot write " + path_);
    return write_all(stream.get(), bytes, path_);
  }
  const std::string folder = folder_of(target_);
  const TemporaryFile temporary(folder, readers == Readers::kOwner ? 0600 : 0666);
  if (!temporary.file()) throw system_error("cannot write " + path_);
  write_all(temporary.file().get(), bytes, path_);
  if (fsync(temporary.file().get()) != 0) throw system_error("cannot write " + path_);
  if (!temporary.move_to(target_, replace_)) {
    if (errno == EEXIST) throw already_exists(path_);
    throw system_error("cannot write " + path_);
  }
  sync_folder(folder);
}

std::string resolved(const std::string& path) {
  constexpr int kMaxLinks = 40;
  fs::path target = path;
  std::error_code error;
  for (int i = 0; i < kMaxLinks && fs::is_symlink(target, error); ++i) {
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  const fs::path canonical = fs::weakly_canonical(fs::absolute(target, error), error);
  return error ? path : canonical.string();
}

void write_all(int descriptor, ByteView bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) throw system_error("cannot write " + name);
    bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void make_parent_folders(const std::string& path) {
  fs::path folder;
  for (const fs::path& part : fs::path(path).parent_path()) {
    folder /= part;
    if (exists(folder)) continue;
    if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) {
      throw system_error("cannot make " + folder.string());
    }
    sync_folder(folder_of(folder));
  }
}

}  // namespace oneof::storage
