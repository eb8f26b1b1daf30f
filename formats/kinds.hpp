// The kinds of file (spec 3), and reading their binary form.
#pragma once

#include <typeinfo>

#include "core/base/binary_fields.hpp"

namespace oneof::formats {

enum class Role : std::uint8_t {
  kSignature,
  kOfAnySuite,  // As a signature is.
  kOfSecondSuite,
  kPublic,  // It is always of the first suite, as a secret is.
  kSecret,  // It travels in an envelope, and has no JSON form.
};

// Larger files are neither read nor written, unless their kind has a limit of its own.
inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;
inline constexpr std::size_t kMaxBulkyFileBytes = std::size_t{1} << 30;

struct KindOfFile {
  Kind kind;
  std::string_view name;         // As JSON has it.
  std::string_view description;  // As a person would say it.
  Role role;
  std::size_t max_bytes = kMaxFileBytes;
  // The structure that holds it, and a function that reads one and returns its list of fields.
  const std::type_info* structure = nullptr;
  Fields::Part (*read)(Fields& from) = nullptr;
};

std::span<const KindOfFile> all_kinds();
// These throw for a kind that this release does not know, or not in that suite.
const KindOfFile& about(Kind kind);
const KindOfFile& about(Header header);
const KindOfFile& kind_named(std::string_view name);
const KindOfFile& kind_of(ByteView binary);

// Throws unless the file is of the `expected` kind.
void expect_kind(const Header& found, Kind expected);
void expect_signature(const KindOfFile& found);

// Reads the fields that follow a file's header.
class FileReader final : public BinaryReader {
 public:
  explicit FileReader(Reader& in) : BinaryReader(in, read_header(in)) {}

  void inner_header(const Header& header) override;
};

// A file of any kind but the secret ones, for those who only turn it into another form.
struct AnyFile {
  Header header;
  Fields::Part write_to;

  static AnyFile decode(ByteView binary);
  [[nodiscard]] Bytes encode() const;
};

template <class Structure>
bool holds(const KindOfFile& kind) {
  return kind.structure != nullptr && *kind.structure == typeid(Structure);
}

template <class Structure>
Structure decode(ByteView binary) {
  Reader in(binary);
  FileReader fields(in);
  if (!holds<Structure>(about(fields.header()))) expect_kind(fields.header(), Structure::kKind);
  Structure structure;
  structure.fields(fields);
  in.expect_end();
  return structure;
}

}  // namespace oneof::formats
