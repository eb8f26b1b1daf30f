// Pens and attached messages, as a keystore and its user handle them.
#pragma once

#include "core/base/callbacks.hpp"
#include "oneof/letters.hpp"

namespace oneof {

extern const std::size_t kAttachedMessageLimit;

// As extract(), and the opening must hold too.
Extracted extract(const Opening& opening, const Signature& signature, const Group& group,
                  const Options& options);

// The binary form of a pen's file: in clear if there is no passphrase.
SecretBytes export_pen(const Pen& pen, const std::optional<SecretBytes>& passphrase);
Pen import_pen(ByteView binary, const PassphraseSource& passphrase);

[[nodiscard]] bool belongs_to(const Pen& pen, const SecretKey& key);
// Throws for a pen that someone else could have made, unless the user says that it is their own.
void check_origin_of(const Pen& pen, bool is_own);
// Throws if the pen was made for another ring, unless that is allowed.
void check_ring_of(const Pen& pen, const Ring& ring, OtherRing other_ring);

}  // namespace oneof
