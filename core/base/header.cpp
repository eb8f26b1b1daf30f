#include "core/base/header.hpp"

#include "oneof/error.hpp"

namespace oneof {
namespace {

constexpr std::array<std::uint8_t, 6> kMagic{0x89, 'o', 'n', 'e', 'o', 'f'};

struct KindNames {
  std::string_view name;
  std::string_view description;
};

// In the order of Kind.
constexpr auto kKinds = std::to_array<KindNames>({
    {"plain", "plain signature"},
    {"ring", "ring signature"},
    {"scoped_ring", "scoped ring signature"},
    {"group", "group signature"},
    {"opening", "proof of opening"},
    {"roster", "group file"},
    {"join_request", "join request"},
    {"credential", "credential"},
    {"key_ring", "ring"},
    {"secret_key", "secret key"},
    {"backup", "wallet backup"},
    {"circuit_proof", "circuit proof"},
});

const KindNames& names_of(Kind kind) { return kKinds.at(static_cast<std::size_t>(kind) - 1); }

}  // namespace

std::string_view name_of(Kind kind) { return names_of(kind).name; }

std::string_view description_of(Kind kind) { return names_of(kind).description; }

Kind kind_named(std::string_view name) {
  for (std::size_t i = 0; i < kKinds.size(); ++i) {
    if (kKinds[i].name == name) return static_cast<Kind>(i + 1);
  }
  throw_unsupported("kind of file");
}

bool has_magic(ByteView file) { return text_of(file).starts_with(text_of(kMagic)); }

Writer start_file(Kind kind) {
  Writer out;
  out.bytes(kMagic);
  out.u8(kFormatVersion);
  out.u8(kSuite);
  out.u8(static_cast<std::uint8_t>(kind));
  return out;
}

Kind read_header(Reader& in) {
  if (!has_magic(in.take(kMagic.size()))) throw_malformed("it is not a oneof file");
  const std::uint8_t version = in.u8();
  const std::uint8_t suite = in.u8();
  const std::uint8_t kind = in.u8();
  if (version > kFormatVersion) throw_unsupported("format version " + std::to_string(version));
  if (version == 0 || suite == 0 || kind == 0) throw_malformed("its header is damaged");
  if (suite != kSuite) throw_unsupported("suite " + std::to_string(suite));
  if (kind > kKinds.size()) throw_unsupported("kind of file");
  return static_cast<Kind>(kind);
}

void expect_kind(Kind found, Kind expected) {
  if (found == expected) return;
  throw_malformed("it is a " + std::string(description_of(found)) + ", not a " +
                  std::string(description_of(expected)));
}

void throw_unsupported(const std::string& what) {
  throw Error(ErrorCode::kUnsupportedVersion,
              "this release does not know its " + what + "; upgrade oneof to read it");
}

}  // namespace oneof
