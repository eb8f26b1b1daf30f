// What a client needs to word a verdict, and to refuse bad input before long work.
#pragma once

#include "core/base/bytes.hpp"
#include "oneof/oneof.hpp"

namespace oneof {

// No signature comes near this in any form, and many are read at once.
inline constexpr std::size_t kMaxSignatureBytes = std::size_t{16} << 20;
// Whether a file that starts like this may hold its message too, and so be larger.
bool may_be_attached(ByteView start);

enum class SignedFor : std::uint8_t { kKey, kRing, kGroup };

// What a signature says of itself. None of it counts until it is verified.
struct SignatureFacts {
  std::string_view kind;
  std::string_view description;  // Of the kind, as a person would say it.
  Suite suite = Suite::kKkw;
  bool is_compact = false;
  SignedFor signed_for = SignedFor::kKey;
  std::string id;  // Of the ring or group.
  std::optional<PublicKey> signer;
  std::uint32_t members = 1;
  std::optional<std::uint32_t> roster;
  std::optional<std::string> scope;
  std::optional<std::string> tag;
  std::optional<std::string> pen_name;
  bool is_cosignature = false;
  bool has_old_tag = false;
  bool has_message = false;  // Its file holds the message too.
};

SignatureFacts facts_of(const Signature& signature);
SignedFor signed_for(const Signers& signers);

Verdict verify_for(const Signature& signature, const Signers& signers, const Message& message,
                   const Options& options);

// Throws for an option that cannot apply to verifying that sort of signature.
void check_options(SignedFor signed_for, const Options& options);
// Throws unless a signature can have this scope.
void check_scope(std::string_view scope);

// The number of the roster that verifying with these options takes. It builds that roster, and
// throws if the group lacks it, if it does not match its members, or if the seal is a fork's.
std::uint32_t prepare_roster(const Group& group, const Options& options);

}  // namespace oneof
