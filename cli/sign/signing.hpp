// From files to their signatures, whatever the kind.
#pragma once

#include "cli/common/secret_export.hpp"
#include "cli/common/signing_key.hpp"

namespace oneof::cli {

struct Signing : WithSuite, WithFormat, WithFilePassphrase {
  Words files;
  bool attach = false;
  bool own_pen = false;
  std::optional<std::string> output;
};

Bound<Signing> attach_option();
Bound<Signing> own_pen_option();
Bound<Signing> signature_output_option();

// A pen that was read from its file, with those of the candidates that own it.
struct OwnedPen {
  Pen pen;
  Candidates owners;
};
// Reads the file now. The function that it returns unlocks the wallet, and then the pen.
std::function<OwnedPen()> pen_in_file(Session& session, const std::string& path,
                                      const WithFilePassphrase& arguments,
                                      const Candidates& candidates);

using SignMessage = std::function<Signature(const Message&)>;

struct Signer {
  // Gets the secrets. It is called after all other checks, so that the user does not type a
  // passphrase for a command that will fail.
  std::function<SignMessage()> unlock;
  std::string note = {};  // What such a signature gives away.
};

// Signs each file. `prepare` looks up the ring and the key; it is called after the files are
// registered as inputs.
void sign_files(Session& session, const Signing& arguments, const std::function<Signer()>& prepare);

}  // namespace oneof::cli
