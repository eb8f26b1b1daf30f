// Any file of ours, in any of its three forms.
#pragma once

#include <optional>
#include <variant>

#include "core/systems/circuit_proof.hpp"
#include "group/joining.hpp"
#include "group/opening.hpp"
#include "ring/plain.hpp"
#include "storage/key_ring.hpp"

namespace oneof::storage {

enum class Format : std::uint8_t { kArmor, kBinary, kJson };

// The binary form of a file, recognised by its content. Throws if it is no file of ours.
SecretBytes to_binary(SecretBytes file);
// The same for text from decode_text(), but gives nothing if it is neither armor nor JSON.
std::optional<SecretBytes> binary_in_text(std::string_view text);

SecretBytes to_format(ByteView binary, Format format);
// Throws for a file that would be too large to read back.
void check_readable_size(std::size_t bytes);

Kind kind_of(ByteView binary);

// The kinds that hold no secret in clear or under a passphrase.
using Document = std::variant<ring::PlainSignature, ring::Signature, group::Signature,
                              group::OpeningProof, group::GroupFile, group::JoinRequest,
                              group::Credential, KeyRingFile, systems::CircuitProof>;

Document decode_document(ByteView binary);

// Whether a file that starts like this is a wallet, a backup or a secret key.
bool holds_secrets(ByteView start);

}  // namespace oneof::storage
