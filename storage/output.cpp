#include "storage/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "storage/disk.hpp"

namespace oneof::storage {
namespace {

namespace fs = std::filesystem;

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
    if (!replace_) throw output_exists(path_);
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
  PendingFile(path_, target_, bytes, readers == Readers::kOwner ? 0600 : 0666)
      .put_in_place(replace_);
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
    if (exists(folder.string())) continue;
    if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) {
      throw system_error("cannot make " + folder.string());
    }
    sync_folder_of(folder);
  }
}

}  // namespace oneof::storage
