// The ways of verifying that `oneof verify` chooses among, and their reports.
#pragma once

#include "cli/common/session.hpp"
#include "cli/common/verdicts.hpp"

namespace oneof::cli {

// Remembers each signature's path and claims, which the report needs for a refusal. Several threads
// may load different signatures at once.
class Loaded {
 public:
  explicit Loaded(std::size_t count) : signatures_(count) {}

  void keep(std::size_t i, const std::string& path, const Signature& signature) {
    signatures_[i] = {path, signature.unverified_claims()};
  }
  [[nodiscard]] Outcome outcome(std::size_t i, const Batch& batch, const Expected& expected) const;

 private:
  std::vector<std::optional<std::pair<std::string, Facts>>> signatures_;
};

// Removes repeats and signature files from the list of messages. `verify ballots/*` names the
// signatures too, and a file that is named twice must not look like a repeated tag.
Words message_files(Session& session, Words files);
// Reads each of `files` with the signature beside it, or with `signature`, for a batch.
Loader<SignedMessage> message_loader(Session& session, const Words& files,
                                     const std::optional<std::string>& signature, Loaded& loaded);

void report_result(Report& report, const std::string& file, const Outcome& outcome);
// Returns how many are valid.
std::size_t report_each(Report& report, const Words& files, const Batch& batch,
                        const Loaded& loaded, const Expected& expected);
void report_shared_tags(Report& report, const Words& files, const Batch& batch);

// Each of `files` against the signature beside it, or against `signature`. `check` is verify_many()
// or verify_same_signer().
using CheckBatch = std::function<Batch(std::size_t, const Loader<SignedMessage>&)>;
void verify_files(Session& session, const Words& files, const std::optional<std::string>& signature,
                  const Expected& expected, const CheckBatch& check);
// The message inside `file`, which it writes to `path` if it is valid.
void verify_attached(Session& session, const std::string& file, const std::string& path,
                     const Expected& expected, const Verifier& verifier);
// Counts the co-signers of `file`. Each of `signatures` may hold several blocks.
void verify_cosigners(Session& session, const std::string& file, const Words& signatures,
                      std::size_t at_least, const RingSigners& ring, const CosignerDemands& demands,
                      Expected expected);

}  // namespace oneof::cli
