#include "core/base/header.hpp"

namespace oneof {
namespace {

constexpr std::array<std::uint8_t, 6> kMagic{0x89, 'o', 'n', 'e', 'o', 'f'};
// The tenth byte of a header, in a suite that has one.
constexpr std::uint8_t kRevision = 1;

const SuiteRow& row_in(std::span<const SuiteRow> table, Suite suite) {
  const auto found = std::ranges::find(table, suite, &SuiteRow::suite);
  if (found == table.end()) throw_usage("there is no such suite");
  return *found;
}

}  // namespace

const SuiteRow& about(Suite suite) { return row_in(kSuites, suite); }

const SuiteRow& about_any(Suite suite) { return row_in(kSuitesOfFiles, suite); }

bool has_magic(ByteView file) { return text_of(file).starts_with(text_of(kMagic)); }

void write_header(Writer& out, const Header& header) {
  out.bytes(kMagic);
  out.u8(kFormatVersion);
  out.u8(static_cast<std::uint8_t>(header.suite));
  out.u8(static_cast<std::uint8_t>(header.kind));
  if (about_any(header.suite).has_revision) out.u8(kRevision);
}

Writer start_file(const Header& header) {
  Writer out;
  write_header(out, header);
  return out;
}

Header read_header(Reader& in) {
  if (!has_magic(in.take(kMagic.size()))) throw_malformed("it is not a oneof file");
  const std::uint8_t version = in.u8();
  const std::uint8_t suite = in.u8();
  const std::uint8_t kind = in.u8();
  check_format_version(version);
  if (version == 0 || suite == 0 || kind == 0) throw_malformed("its header is damaged");
  if (suite > kSuitesOfFiles.size()) throw_unsupported("suite " + std::to_string(suite));
  const Header header{Kind{kind}, Suite{suite}};
  if (about_any(header.suite).has_revision && in.u8() != kRevision) {
    throw_unsupported("revision of suite " + std::to_string(suite));
  }
  return header;
}

void check_format_version(std::uint32_t version) {
  if (version > kFormatVersion) throw_unsupported("format version " + std::to_string(version));
}

}  // namespace oneof
