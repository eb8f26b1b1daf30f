// Files of any kind: recognising, describing and converting them, and wrapping a backup.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "core/base/callbacks.hpp"
#include "core/base/packaging.hpp"
#include "oneof/oneof.hpp"

namespace oneof {

// The largest file that we read. The second limit is for backups, circuits and circuit proofs.
extern const std::size_t kFileLimit;
extern const std::size_t kBulkyFileLimit;

// The binary form of a file, recognised by its content. Throws if it is no file of ours. If a
// `kind` is named, as JSON names it, then blocks of other kinds around that one do no harm.
SecretBytes binary_of(SecretBytes file, std::string_view kind = {});
// The same for any kind, but a ring in text form counts too, without its names.
SecretBytes binary_or_ring_of(SecretBytes file, const Warn& warn, ThreadOptions options);
SecretBytes in_encoding(ByteView binary, Encoding encoding);

// Tells mail and archives from other files, by their first 32 KiB.
Packaging packaging_of(std::string_view start);

// What is being collected: ballots or signatures, for a ring of at most so many members.
struct Sought {
  std::string_view kind;  // As JSON names it.
  std::size_t members;
};

struct FoundBlock {
  std::string place;  // Where it is in its file. Empty if it is the only block there.
  std::variant<SecretBytes, Error> binary;
};

struct Findings {
  std::vector<FoundBlock> blocks;  // All but those that are plainly of another kind.
  std::string_view other_kind;     // The description of one of those, if there was any.
};

// Every block in `file`. One that is too large for the ring is refused without being parsed. Throws
// for a file that cannot be searched, such as an office document.
Findings find_all(SecretBytes file, const Sought& sought);

struct FileKind {
  std::string_view name;
  std::string_view description;  // As a person would say it.
  bool is_signature = false;
};
FileKind kind_of(ByteView binary);

// Whether a file that starts like this, in any form, claims to be a bundle.
bool may_be_bundle(ByteView start);
// Whether a file that starts like this is a wallet, a backup or a secret key, of oneof or of SSH.
bool holds_secrets(ByteView start);
// Throws unless the file is well formed and may be passed on.
void check_public_file(ByteView binary);
// What a file claims, without its proof and long lists. Of a secret, only whether it is encrypted.
nlohmann::json outline_of(ByteView binary);

// In ASCII, so that no terminal acts on it. Bytes that are not UTF-8 become U+FFFD.
std::string json_text_of(const nlohmann::json& value);

// The binary form of a backup: in clear if there is no passphrase.
SecretBytes wrap_backup(ByteView contents, const std::optional<SecretBytes>& passphrase);
SecretBytes unwrap_backup(ByteView binary, const PassphraseSource& passphrase);

}  // namespace oneof
