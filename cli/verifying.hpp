// The ways of verifying that `oneof verify` chooses among, and their reports.
#pragma once

#include "api/batches.hpp"
#include "cli/session.hpp"
#include "cli/verdicts.hpp"

namespace oneof::cli {

// Keeps what it takes to word the result of each signature of a batch. Several threads may load
// different ones at once.
class Loaded {
 public:
  explicit Loaded(std::size_t count) : signatures_(count) {}

  void keep(std::size_t i, const std::string& path, const Signature& signature) {
    signatures_[i] = {path, facts_of(signature)};
  }
  [[nodiscard]] Outcome outcome(std::size_t i, const Result& result,
                                const Expected& expected) const;

 private:
  std::vector<std::optional<std::pair<std::string, SignatureFacts>>> signatures_;
};

// Each message once. `verify ballots/*` names the signatures too, and a file named twice has not
// voted twice.
Words message_files(Session& session, Words files);
// Reads each of `files` with the signature beside it, or with `signature`, for a batch.
std::function<SignedMessage(std::size_t)> message_loader(
    Session& session, const Words& files, const std::optional<std::string>& signature,
    Loaded& loaded);

void report_result(Report& report, const std::string& file, const Outcome& outcome);
// Returns how many are valid.
std::size_t report_each(Report& report, const Words& files, std::span<const Result> results,
                        const Loaded& loaded, const Expected& expected);
void report_shared_tags(Report& report, const Words& files, const Batch& batch);

// Each of `files` against the signature beside it, or against `signature`.
void verify_files(Session& session, const Words& files, const std::optional<std::string>& signature,
                  const Expected& expected, const Options& options, bool same_signer);
// The message inside `file`, which it writes to `path` if it is valid.
void verify_attached(Session& session, const std::string& file, const std::string& path,
                     const Expected& expected, const Options& options);
// Counts the co-signers of `file`. Each of `signatures` may hold several blocks.
void verify_cosigners(Session& session, const std::string& file, const Words& signatures,
                      std::size_t at_least, const Expected& expected, const Options& options);

}  // namespace oneof::cli
