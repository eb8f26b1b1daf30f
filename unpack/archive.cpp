// Zip, tar and compressed files, by way of libarchive.
#include <archive.h>
#include <archive_entry.h>

#include <clocale>

#include "core/base/library.hpp"
#include "unpack/container.hpp"

namespace oneof::unpack {
namespace {

struct LibArchive {
  Library library{"libarchive.so.13",
                  "install libarchive (on Debian, libarchive13), or unpack this archive yourself"};
  ONEOF_LOADED(archive_entry_filetype);
  ONEOF_LOADED(archive_entry_hardlink);
  ONEOF_LOADED(archive_entry_is_encrypted);
  ONEOF_LOADED(archive_entry_pathname);
  ONEOF_LOADED(archive_error_string);
  ONEOF_LOADED(archive_filter_bytes);
  ONEOF_LOADED(archive_read_append_filter);
  ONEOF_LOADED(archive_read_data);
  ONEOF_LOADED(archive_read_free);
  ONEOF_LOADED(archive_read_new);
  ONEOF_LOADED(archive_read_next_header);
  ONEOF_LOADED(archive_read_open);
  ONEOF_LOADED(archive_read_set_options);
  ONEOF_LOADED(archive_read_support_format_raw);
  ONEOF_LOADED(archive_read_support_format_tar);
  ONEOF_LOADED(archive_read_support_format_zip_streamable);
  // libarchive gives names in the encoding of the locale, and the command sets none.
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
};

const LibArchive& libarchive() {
  static const LibArchive loaded;
  return loaded;
}

// Each reader undoes one layer, so that the walk sees and limits every layer.
class Archive final : public Container {
 public:
  Archive(Input& input, Packaging packaging) : input_(input), packaging_(packaging) {
    if (!reader_) throw std::bad_alloc();
    if (packaging == Packaging::kZip) {
      lib_.archive_read_support_format_zip_streamable(reader_.get());
    } else if (packaging == Packaging::kTar) {
      lib_.archive_read_support_format_tar(reader_.get());
      lib_.archive_read_set_options(reader_.get(), "read_concatenated_archives");
    } else {
      lib_.archive_read_support_format_raw(reader_.get());
      lib_.archive_read_append_filter(reader_.get(),
                                      packaging == Packaging::kGzip    ? ARCHIVE_FILTER_GZIP
                                      : packaging == Packaging::kBzip2 ? ARCHIVE_FILTER_BZIP2
                                                                       : ARCHIVE_FILTER_XZ);
    }
    if (lib_.archive_read_open(reader_.get(), this, nullptr, feed, nullptr) < ARCHIVE_WARN) fail();
  }

  std::optional<Part> next() override {
    archive_entry* entry = nullptr;
    do {
      const locale_t usual = uselocale(lib_.utf8);
      const int status = lib_.archive_read_next_header(reader_.get(), &entry);
      uselocale(usual);
      if (status == ARCHIVE_EOF) return finish();
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
    } while (lib_.archive_entry_filetype(entry) == AE_IFDIR);

    const char* path = lib_.archive_entry_pathname(entry);
    std::string name = path == nullptr ? "a file with no readable name" : path;
    if (packaging_ != Packaging::kZip && packaging_ != Packaging::kTar) name.clear();
    if (lib_.archive_entry_is_encrypted(entry) != 0)
      return Part{name, Error(ErrorCode::kMalformed, "it is encrypted; unpack it yourself")};
    if (lib_.archive_entry_filetype(entry) != AE_IFREG ||
        lib_.archive_entry_hardlink(entry) != nullptr)
      return Part{name, Error(ErrorCode::kMissingInput, "it is a link, a pipe or a device")};
    return Part{name, Input([this](ByteSpan buffer) {
                  const la_ssize_t got =
                      lib_.archive_read_data(reader_.get(), buffer.data(), buffer.size());
                  if (got < 0) fail();
                  return static_cast<std::size_t>(got);
                })};
  }

 private:
  // Too short to hold a ballot.
  static constexpr std::size_t kHarmlessTail = 1024;

  // No exception may pass through libarchive, so fail() throws it afterwards.
  static la_ssize_t feed(archive* /*reader*/, void* self, const void** chunk) noexcept {
    auto& that = *static_cast<Archive*>(self);
    try {
      const std::string_view bytes = that.take_chunk();
      *chunk = bytes.data();
      return static_cast<la_ssize_t>(bytes.size());
    } catch (...) {
      that.input_failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  std::string_view take_chunk() {
    const std::string_view bytes = input_.peek();
    input_.skip(bytes.size());
    const std::size_t entry =
        packaging_ == Packaging::kZip ? bytes.rfind("PK\x03\x04") : std::string_view::npos;
    if (entry != std::string_view::npos) last_zip_entry_ = taken_ + entry;
    taken_ += bytes.size();
    tail_ += bytes.substr(bytes.size() - std::min(bytes.size(), kHarmlessTail));
    tail_.erase(0, tail_.size() - std::min(tail_.size(), kHarmlessTail));
    return bytes;
  }

  // libarchive says nothing of what follows a zip file or a compressed one.
  std::optional<Part> finish() {
    if (input_failure_) fail();
    if (packaging_ == Packaging::kTar) return std::nullopt;
    const auto end = static_cast<std::uint64_t>(lib_.archive_filter_bytes(reader_.get(), -1));
    while (!take_chunk().empty()) {
    }
    // For a zip file, `end` is where its directory starts. The directory ends with a known record.
    const bool has_more =
        packaging_ == Packaging::kZip
            ? last_zip_entry_ > end || tail_.find("PK\x05\x06") == std::string::npos
            : taken_ > end + kHarmlessTail;
    if (has_more) throw_malformed("something else is joined to its end, and was not read");
    return std::nullopt;
  }

  [[noreturn]] void fail() const {
    if (input_failure_) std::rethrow_exception(input_failure_);
    const char* cause = lib_.archive_error_string(reader_.get());
    throw_malformed("it cannot be unpacked to its end" +
                    (cause == nullptr ? "" : " (" + std::string(cause) + ")"));
  }

  const LibArchive& lib_ = libarchive();
  Input& input_;
  Packaging packaging_;
  std::exception_ptr input_failure_;
  std::uint64_t taken_ = 0;
  std::uint64_t last_zip_entry_ = 0;
  std::string tail_;  // The last bytes that were taken.
  std::unique_ptr<archive, int (*)(archive*)> reader_{lib_.archive_read_new(),
                                                      lib_.archive_read_free};
};

}  // namespace

std::unique_ptr<Container> open_archive(Input& input, Packaging packaging) {
  return std::make_unique<Archive>(input, packaging);
}

}  // namespace oneof::unpack
