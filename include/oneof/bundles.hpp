/// From the voters to the count: the collector makes a bundle and publishes it, each teller unwraps
/// it in turn, and anyone counts the last one.
#pragma once

#include "oneof/polls.hpp"

namespace oneof {

struct BundleOptions {
  unsigned threads = 0;
  /// Told how many of the entries are done, perhaps on several threads at once.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress = {};
};

/// A bundle as it was published, or as a teller passed it on.
struct BundleStage {
  std::string digest;  ///< In hexadecimal.
  std::size_t entries = 0;
};

/// A poll's envelopes or ballots as a sorted set, with no name, time or order of arrival. It may be
/// larger than memory, so it keeps the source of its entries and fetches each when it is needed.
class ONEOF_EXPORT Bundle {
 public:
  /// A file of up to 256 MiB, in any form.
  static Bundle decode(std::string_view file, ThreadOptions options = {});
  [[nodiscard]] std::string encode(Encoding encoding) const;

  /// A binary file of any size. `read_at` fills a buffer from an offset, or throws. It is called on
  /// several threads, for as long as this bundle or one unwrapped from it lives. The order of
  /// those calls shows a teller's shuffle, so a teller must read from a disk that nobody else sees.
  static Bundle read(std::uint64_t size,
                     const std::function<void(std::uint64_t, std::span<std::uint8_t>)>& read_at,
                     const BundleOptions& options = {});
  /// The binary form, piece by piece.
  void write(const std::function<void(std::span<const std::uint8_t>)>& append,
             const BundleOptions& options = {}) const;

  [[nodiscard]] std::string digest() const;  ///< In hexadecimal.
  [[nodiscard]] std::size_t size() const;
  /// One of its size() entries, once no envelope is around it. Throws if that is no ballot.
  [[nodiscard]] Ballot ballot(std::size_t index) const;
  /// The published bundle, and then what each teller made of it. The last is this one. They are
  /// only claims until one of the functions below has taken the bundle.
  [[nodiscard]] std::vector<BundleStage> stages() const;

 private:
  friend struct Internals;
  Bundle() = default;
  std::shared_ptr<const struct BundleState> state_;
};

struct Collected {
  Bundle bundle;
  std::vector<Result> results;  ///< For each file: kValid if it is in the bundle.
};

/// Leaves out what is for another poll, and in a poll with tellers what is not an envelope. Copies
/// count once. The bundle keeps `load`, and calls it again whenever it needs an entry.
[[nodiscard]] ONEOF_EXPORT Collected collect(const Poll& poll, std::size_t count,
                                             const Loader<Ballot>& load,
                                             const BundleOptions& options = {});

/// For a voter: kValid if the published bundle has this ballot, and otherwise kBallotAbsent.
/// Compare the bundle's digest with the announced one too.
[[nodiscard]] ONEOF_EXPORT Verdict check_collected(const Poll& poll, const Bundle& bundle,
                                                   const Ballot& ballot);

/// The teller whose turn it is. Throws unless the poll has closed, the bundle comes from the one
/// with the `published` digest, and the earlier tellers have signed it.
[[nodiscard]] ONEOF_EXPORT Teller next_teller(const Poll& poll, const Bundle& bundle,
                                              std::string_view published);

/// A teller opens ONE input for each poll, since two that differ in one envelope would show that
/// vote. This gets the input's digest after all checks, and before anything is decrypted. It must
/// store that for good, and throw if it has stored another for this poll and key.
using RememberInput = std::function<void(const std::string& digest)>;

/// Checks as next_teller() does, takes off this teller's layer, drops what does not open, and
/// shuffles the rest. Throws kOutOfTurn if it is another teller's turn.
[[nodiscard]] ONEOF_EXPORT Bundle unwrap(const SecretKey& key, const Poll& poll,
                                         const Bundle& bundle, std::string_view published,
                                         const RememberInput& remember,
                                         const BundleOptions& options = {});

/// Throws kInvalidBundle unless each teller has signed their turn, and kOutOfTurn if one has yet to
/// take it. No bundle stands for loose ballots, which get kUsage in a poll with tellers.
ONEOF_EXPORT void check_is_countable(const Poll& poll, const std::optional<Bundle>& bundle,
                                     ThreadOptions options = {});

/// As count_ballots(), after check_is_countable().
[[nodiscard]] ONEOF_EXPORT Tally count_bundle(const Poll& poll, const Bundle& bundle,
                                              const BundleOptions& options = {});

}  // namespace oneof
