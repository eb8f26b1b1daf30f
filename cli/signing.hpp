// From files to their signatures, whatever the kind.
#pragma once

#include "cli/secret_export.hpp"

namespace oneof::cli {

struct Signing : WithSuite, WithFormat, WithFilePassphrase {
  Words files;
  bool attach = false;
  std::optional<std::string> output;
};

Bound<Signing> attach_option();
Bound<Signing> signature_output_option();

using SignMessage = std::function<Signature(const Message&, const Options&)>;

struct Signer {
  // Gets the secrets. All that needs none is checked first, so that a mistake costs no passphrase.
  std::function<SignMessage()> unlock;
  std::string note = {};  // What such a signature gives away.
};

// `prepare` looks up the ring and the key, once the files count as inputs.
void sign_files(Session& session, const Signing& arguments, Options options,
                const std::function<Signer()>& prepare);

}  // namespace oneof::cli
