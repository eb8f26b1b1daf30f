// All that a manager has of one group, and the file that carries it to their heir (spec 10).
#pragma once

#include "api/opening.hpp"
#include "core/base/callbacks.hpp"

namespace oneof {

// One entry of the record of openings.
struct RecordedOpening {
  PublicKey tracing;  // Of the signer.
  std::uint32_t roster = 0;
  Message message;
  std::string time;  // UTC, as in RFC 3339.
  std::string reason;
};

// Throws unless it is empty, or text that the record can hold.
void check_reason(std::string_view reason);

struct Handover {
  Group group;
  SecretKey manager;
  TracingSecrets tracing;
  std::vector<std::string> names;  // In the order of the group's records. Empty if unknown.
  std::vector<RecordedOpening> openings;
};

// The binary form of its file: in clear if there is no passphrase.
SecretBytes export_handover(const Handover& handover, const std::optional<SecretBytes>& passphrase);
// Throws unless all its parts belong to its group.
Handover import_handover(ByteView binary, const PassphraseSource& passphrase,
                         ThreadOptions options);

}  // namespace oneof
