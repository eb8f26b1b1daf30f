// From files to their signatures, whatever the kind.
#pragma once

#include "api/choosing.hpp"
#include "cli/secret_export.hpp"

namespace oneof::cli {

struct Signing : WithSuite, WithFormat, WithFilePassphrase {
  Words files;
  bool attach = false;
  std::optional<std::string> output;
};

Bound<Signing> attach_option();
Bound<Signing> signature_output_option();

struct WithOwnPen {
  bool own_pen = false;
};
Bound<WithOwnPen> own_pen_option();

// Reads the file now. The function that it returns unlocks the wallet and then the pen.
std::function<Pen()> pen_in_file(Session& session, const std::string& path,
                                 const WithFilePassphrase& arguments, bool is_own);
Candidates owners_of(Session& session, const Pen& pen, const Candidates& candidates);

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
