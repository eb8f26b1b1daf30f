// Reading and writing at paths that are not what they should be.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <future>

#include "core/base/header.hpp"
#include "storage/disk.hpp"
#include "storage/output.hpp"
#include "storage/spool.hpp"
#include "storage/wallet/file.hpp"
#include "storage/wallet/schema.hpp"
#include "tests/storage/scratch_folder.hpp"

namespace oneof::testing {
namespace {

namespace fs = std::filesystem;

TEST_CASE_FIXTURE(ScratchFolder, "storage: a long file is read if its start is ours") {
  const std::string nulls(1 << 20, '\0');
  const std::string header(text_of(start_file({Kind{2}}).finish()));
  const std::string wallet(text_of(storage::new_wallet_database().image()));
  for (const std::string& start : {header, wallet}) {
    CHECK(storage::read_file(make_file("long", start + nulls)).size() ==
          start.size() + nulls.size());
  }
  CHECK_REFUSAL(kMalformed, "neither", storage::read_file(make_file("long", nulls)));
  CHECK_REFUSAL(kOverLimit, "limit of 2 KiB", storage::read_file("/dev/zero", 2048));
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: a folder gives its files, links and pipes") {
  fs::create_directories(at("box/inner"));
  const std::string file = make_file("box/inner/b");
  fs::create_directory_symlink("inner", at("box/a"));
  CHECK_ERROR(kMissingInput, storage::check_readable(at("box")));
  REQUIRE(mkfifo(at("box/pipe").c_str(), 0600) == 0);
  CHECK(std::ranges::equal(storage::entries_at(at("box")),
                           std::vector{at("box/a"), file, at("box/pipe")}, {},
                           &storage::FolderEntry::path));
  CHECK_ERROR(kMissingInput, storage::open_regular_file(at("box/pipe")));
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: only one pipe by two names is a shared stream") {
  for (const char* name : {"a", "b"}) REQUIRE(mkfifo(at(name).c_str(), 0600) == 0);
  fs::create_symlink("a", at("link"));
  const std::string file = make_file("file");
  CHECK(storage::share_a_stream(at("a"), at("link")));
  CHECK(!storage::share_a_stream(at("a"), at("b")));
  CHECK(!storage::share_a_stream(file, file));
  CHECK(!storage::share_a_stream("-", file));
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: an output that cannot be made leaves nothing behind") {
  storage::Untouchable none;
  CHECK_REFUSAL(kUsage, "is empty", storage::Output("", false, none));
  fs::create_directories(at("box/folder"));
  CHECK_REFUSAL(kOutputProtected, "is not a file",
                storage::Output::unguarded(at("box/folder"), true).write(Bytes{1}));
  CHECK(storage::entries_at(at("box")).empty());
  CHECK_REFUSAL(kSystem, "cannot make", storage::make_parent_folders(make_file("file") + "/a/b"));

  fs::create_symlink("loop", at("loop"));
  CHECK(storage::resolved(at("loop")) == at("loop"));
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: a file that fails while it is read is an error") {
  const std::string path = make_file("bundle", "12345678");
  const storage::SeekableFile file = storage::open_seekable(path);
  fs::resize_file(path, 4);
  Bytes buffer(file.size);
  CHECK_REFUSAL(kMissingInput, "changed while it was read", file.read_at(0, buffer));
  const Descriptor unreadable(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  CHECK_REFUSAL(kMissingInput, "cannot read", storage::read_at(unreadable.get(), 0, buffer, path));
  CHECK_REFUSAL(kSystem, "cannot write beside", storage::Spool(at("absent/bundle")));
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: a file is not replaced while another is replacing it") {
  const std::string path = make_file("output", "old");
  const Descriptor other(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  REQUIRE(flock(other.get(), LOCK_EX) == 0);
  auto replacing = std::async(std::launch::async, [&] {
    storage::Output::unguarded(path, true).write(bytes_of(std::string_view("new")));
  });
  CHECK(replacing.wait_for(std::chrono::milliseconds(200)) == std::future_status::timeout);
  CHECK(text_of(storage::read_file(path)) == "old");
  REQUIRE(flock(other.get(), LOCK_UN) == 0);
  replacing.get();
  CHECK(text_of(storage::read_file(path)) == "new");
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: a path that is not there draws no warning") {
  const std::string absent = at("absent/wallet.db");
  storage::sync_folder_of(absent);
  CHECK(!storage::take_sync_failure());
  CHECK(storage::can_be_locked(absent));
  CHECK(storage::exposures_of(absent).empty());
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: side files return if they cannot all be moved") {
  make_file("old-journal", "undo");
  make_file("old-wal");
  fs::create_directory(at("new-wal"));
  CHECK_REFUSAL(kSystem, "cannot move " + at("old-wal"),
                storage::MovedSideFiles().move(at("old"), at("new")));
  CHECK(text_of(storage::read_file(at("old-journal"))) == "undo");
  CHECK(!storage::exists(at("new-journal")));
}

TEST_CASE_FIXTURE(ScratchFolder, "storage: a replaced wallet takes no name that is in use") {
  make_file("wallet.replaced-1");
  make_file("wallet.replaced-2-journal");
  CHECK(storage::name_for_replaced(at("wallet")) == at("wallet.replaced-3"));
}

}  // namespace
}  // namespace oneof::testing
