#include "storage/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <thread>

namespace oneof::storage {
namespace {

namespace fs = std::filesystem;

constexpr const char* kIsUntouchable = "is the wallet or an input of this command";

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

bool is_standard_output(const std::string& path) {
  struct stat status {};
  if (fstat(STDOUT_FILENO, &status) != 0) return false;
  const Inode inode(status.st_dev, status.st_ino);
  // If standard output is /dev/null, an output to /dev/null cannot garble it.
  if (inode == inode_of("/dev/null")) return false;
  return inode == inode_of(path) || (resolved(path) == "/dev/tty" && tcgetsid(STDOUT_FILENO) != -1);
}

// A replacement gives no access that the replaced file did not give.
mode_t mode_for(const std::string& target, Output::Readers readers) {
  if (readers == Output::Readers::kOwner) return 0600;
  struct stat replaced {};
  return stat(target.c_str(), &replaced) == 0 ? 0600 | (replaced.st_mode & 0066) : 0666;
}

// Locks the file that is about to be replaced, so that two commands cannot both replace it. It
// gives up after five seconds, because a stranger may hold the lock. Some disks have no locks.
Descriptor locked_for_replacing(const std::string& target) {
  constexpr int kTries = 500;
  for (int tries = 1;; ++tries) {
    const std::optional<Inode> inode = inode_of(target);
    Descriptor file(::open(target.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK));
    const bool is_busy = file && flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if ((!is_busy && inode_of(target) == inode) || tries == kTries) return file;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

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
  if (path_ != "-" && is_planted(path_)) refuse("belongs to another user");
  if (is_file() && untouchable.contains(target_)) refuse(kIsUntouchable);
  if (is_standard_output(path_)) path_ = "-";
  if (is_file()) check_file(untouchable);
}

Output Output::at_place(std::string path, std::string place, bool replace,
                        Untouchable& untouchable) {
  Output output(std::move(path), replace);
  output.target_ = std::move(place);
  output.has_fixed_place_ = true;
  output.check_place();
  output.check_file(untouchable);
  return output;
}

void Output::check_file(Untouchable& untouchable) const {
  if (untouchable.contains(target_)) refuse(kIsUntouchable);
  if (exists(target_)) {
    check_replaceable();
    if (!replace_) throw output_exists(path_);
  } else if (errno == ENAMETOOLONG) {
    throw system_error("cannot write " + path_);
  }
  if (access(folder_of(target_).c_str(), W_OK | X_OK) != 0)
    throw system_error("cannot write " + path_);
}

void Output::check_place() const {
  std::error_code ignored;
  if (has_fixed_place_ &&
      (fs::is_symlink(target_, ignored) || resolved(folder_of(target_)) != folder_of(target_)))
    throw Error(ErrorCode::kOutputProtected,
                path_ + " is a link or lies behind one; remove the link");
}

void Output::refuse(const std::string& reason) const {
  throw Error(ErrorCode::kOutputProtected, path_ + " " + reason + "; choose another output");
}

void Output::check_replaceable() const {
  std::error_code error;
  if (!fs::is_regular_file(target_, error)) refuse("is not a file");
  if (holds_secrets(read_start(target_, 4096)))
    refuse("is a wallet, a backup, a secret key, a pen or a handover");
}

bool Output::is_file() const { return has_fixed_place_ || (path_ != "-" && !is_stream(path_)); }

void Output::write(ByteView bytes, Readers readers) const {
  if (path_ == "-") return write_all(STDOUT_FILENO, bytes, "standard output");
  if (is_file()) return write_file(contents_of(bytes), readers);
  const Descriptor stream(::open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
  if (!stream) throw system_error("cannot write " + path_);
  write_all(stream.get(), bytes, path_);
}

void Output::write_file(const Contents& contents, Readers readers) const {
  check_place();
  const PendingFile file(path_, target_, contents, mode_for(target_, readers));
  // Another command may have put a secret there since the constructor looked, or may do so now.
  if (!replace_ || !exists(target_)) {
    try {
      return file.put_in_place(false);
    } catch (const Error& error) {
      if (!replace_ || error.code() != ErrorCode::kOutputExists) throw;
    }
  }
  const Descriptor lock = locked_for_replacing(target_);
  check_replaceable();
  file.put_in_place(true);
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
    if (written < 0 && should_retry(descriptor, POLLOUT)) continue;
    if (written < 0) throw system_error("cannot write " + name);
    bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void make_parent_folders(const std::string& path) {
  fs::path folder;
  for (const fs::path& part : fs::path(path).parent_path()) {
    folder /= part;
    if (exists(folder.string())) continue;
    if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) {
      throw system_error("cannot make " + folder.string());
    }
    sync_folder_of(folder);
  }
}

}  // namespace oneof::storage
