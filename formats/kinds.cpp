#include "formats/kinds.hpp"

#include "core/systems/circuit_proof.hpp"
#include "formats/attached.hpp"
#include "formats/envelope.hpp"
#include "formats/key_ring.hpp"
#include "group/joining.hpp"
#include "group/opening.hpp"
#include "group/seal.hpp"
#include "poll/bundle.hpp"
#include "poll/envelope.hpp"
#include "ring/plain.hpp"
#include "ring/published.hpp"
#include "ssh/signature.hpp"

namespace oneof::formats {
namespace {

template <class Structure>
constexpr KindOfFile held_by(KindOfFile row) {
  row.structure = &typeid(Structure);
  row.read = [](Fields& from) -> Fields::Part {
    const auto structure = std::make_shared<Structure>();
    structure->fields(from);
    return [structure](Fields& to) { structure->fields(to); };
  };
  return row;
}

template <class Structure>
constexpr KindOfFile row(std::string_view name, std::string_view description, Role role,
                         std::size_t max_bytes = kMaxFileBytes) {
  return held_by<Structure>({Structure::kKind, name, description, role, max_bytes});
}

using enum Role;

// By number, from 1.
constexpr std::array kKinds{
    row<ring::PlainSignature>("plain", "plain signature", kSignature),
    row<ring::Signature>("ring", "ring signature", kSignature),
    held_by<ring::Signature>(
        {ring::ByOldScope::kKind, "scoped_ring", "scoped signature of the old kind", kSignature}),
    row<group::Signature>("group", "group signature", kSignature),
    row<group::OpeningProof>("opening", "proof of opening", kOfAnySuite),
    held_by<group::GroupFile>({group::GroupFile::kOldKind, "roster", "group file", kPublic}),
    row<group::JoinRequest>("join_request", "join request", kPublic),
    held_by<group::Credential>({group::Credential::kOldKind, "credential", "credential", kPublic}),
    row<KeyRingFile>("key_ring", "ring", kPublic),
    KindOfFile{kSecretKeyKind, "secret_key", "secret key", kSecret},
    KindOfFile{kBackupKind, "backup", "wallet backup", kSecret, kMaxBulkyFileBytes},
    row<systems::CircuitProof>("circuit_proof", "circuit proof", kOfAnySuite, kMaxBulkyFileBytes),
    held_by<ring::Signature>(
        {ring::ByPen::kKind, "pen_signature", "signature under a pen name", kSignature}),
    row<ring::PenClaim>("claim", "claim to a pen name", kSignature),
    held_by<ring::Signature>({ring::ByCosigning::kKind, "cosignature", "co-signature", kSignature}),
    held_by<polls::Poll>({polls::Poll::kSimpleKind, "poll", "poll", kOfAnySuite}),
    held_by<polls::Ballot>({polls::Ballot::kSimpleKind, "ballot", "ballot", kOfAnySuite}),
    row<AttachedSignature>("attached_signature", "signature with its message", kPublic),
    KindOfFile{ring::Pen::kOldKind, "pen", "pen of the old kind", kSecret},
    row<group::Seal>("seal", "seal", kPublic),
    row<group::SlimCredential>("slim_credential", "slim credential", kPublic),
    KindOfFile{kHandoverKind, "handover", "handover of a group", kSecret, kMaxBulkyFileBytes},
    held_by<ring::Signature>(
        {ring::ByScope::kKind, "scoped_signature", "scoped ring signature", kSignature}),
    KindOfFile{ring::Pen::kKind, "keyed_pen", "pen", kSecret},
    row<group::GroupFile>("group_file", "group file", kPublic),
    row<group::Credential>("group_credential", "credential", kPublic),
    row<ring::PublishedRing>("published_ring", "published ring", kPublic),
    row<ssh::Signature>("ssh_ring", "ring signature by SSH keys", kSignature),
    row<polls::Poll>("paper_poll", "poll", kOfAnySuite),
    row<polls::Ballot>("paper_ballot", "ballot", kOfAnySuite),
    row<polls::Teller>("teller", "teller's file", kOfSecondSuite),
    row<polls::Envelope>("envelope", "ballot in its envelope", kPublic),
    row<polls::BundleFile>("bundle", "bundle", kOfSecondSuite),
};

static_assert(std::ranges::all_of(kKinds, [](const KindOfFile& row) {
  return static_cast<std::ptrdiff_t>(row.kind) == &row - kKinds.data() + 1;
}));

template <class Value>
const KindOfFile& find_kind(const Value& value, Value KindOfFile::*column) {
  const auto found = std::ranges::find(kKinds, value, column);
  if (found == kKinds.end()) throw_unsupported("kind of file");
  return *found;
}

bool comes_in(const KindOfFile& kind, Suite suite) {
  if (holds<ssh::Signature>(kind)) return suite == Suite::kEd25519;
  if (kind.role == kOfSecondSuite) return suite == Suite::kVole;
  const bool has_proof = kind.role == kSignature || kind.role == kOfAnySuite;
  return suite == Suite::kKkw || (suite == Suite::kVole && has_proof);
}

}  // namespace

std::span<const KindOfFile> all_kinds() { return kKinds; }

const KindOfFile& about(Kind kind) { return find_kind(kind, &KindOfFile::kind); }

const KindOfFile& about(Header header) {
  const KindOfFile& kind = about(header.kind);
  if (!comes_in(kind, header.suite))
    throw_unsupported("suite " + std::to_string(static_cast<int>(header.suite)));
  return kind;
}

const KindOfFile& kind_named(std::string_view name) { return find_kind(name, &KindOfFile::name); }

const KindOfFile& kind_of(ByteView binary) {
  Reader in(binary);
  return about(read_header(in));
}

void expect_kind(const Header& found, Kind expected) {
  if (about(found).kind == expected) return;
  throw_malformed("it is a " + std::string(about(found).description) + ", not a " +
                  std::string(about(expected).description));
}

void expect_signature(const KindOfFile& found) {
  if (found.role != kSignature)
    throw_malformed("it is a " + std::string(found.description) + ", not a signature");
}

void FileReader::inner_header(const Header& header) { expect_kind(read_header(in_), header.kind); }

AnyFile AnyFile::decode(ByteView binary) {
  Reader in(binary);
  FileReader from(in);
  const KindOfFile& kind = about(from.header());
  if (kind.role == kSecret) {
    throw_malformed("it is a " + std::string(kind.description) + ", which must stay private");
  }
  AnyFile file{from.header(), kind.read(from)};
  in.expect_end();
  return file;
}

Bytes AnyFile::encode() const {
  Writer out = start_file(header);
  BinaryWriter fields(out, header);
  write_to(fields);
  return out.finish();
}

}  // namespace oneof::formats
