// A bundle: a poll's envelopes or ballots as a sorted set, with the tellers' signed account of how
// it came from the published one (spec 13.6).
#pragma once

#include "core/base/callbacks.hpp"
#include "poll/poll.hpp"

namespace oneof::polls {

// Twice the largest ring, which leaves room for junk.
inline constexpr std::size_t kMaxEntries = 2 * ring::kMaxMembers;
inline constexpr std::size_t kMaxEntryBytes = std::size_t{16} << 20;

// A bundle as it was published, or as a teller passed it on.
struct Stage {
  Digest digest;
  std::uint32_t entries = 0;

  friend bool operator==(const Stage&, const Stage&) = default;
};

// All of a bundle but its entries.
struct BundleHead {
  PollId poll;
  std::vector<Stage> stages;                // The last is this bundle's own.
  std::vector<systems::SuiteProof> proofs;  // One by each teller who has had their turn.

  [[nodiscard]] std::size_t turns() const { return proofs.size(); }
  void fields(Fields& list);
};

// `digests` are those of the entries, in ascending order.
Stage stage_of(const PollId& poll, std::size_t turns, std::span<const Digest> digests);

// A whole bundle in memory, for turning one form of it into another.
struct BundleFile {
  static constexpr Kind kKind{33};
  static constexpr Header kHeader{kKind, Suite::kVole};

  BundleHead head;
  std::vector<Bytes> entries;

  void fields(Fields& list);
};

// Fills a buffer from that offset of a file. Several threads may call it.
using ReadAt = std::function<void(std::uint64_t, ByteSpan)>;

// A bundle may be larger than memory, so it keeps only a digest of each entry, and fetches the
// entry when that is needed.
struct Bundle {
  BundleHead head;
  std::vector<Digest> digests;
  std::function<Bytes(std::size_t)> fetch;  // Several threads may call it.

  // The entries of a binary file, which start at `start`. Reads them all, to check their digest.
  static Bundle in_file(BundleHead head, std::uint64_t start, std::uint64_t file_size, ReadAt read,
                        unsigned threads, const Progress& progress);

  // Throws if the entry is no longer the one whose digest was taken.
  [[nodiscard]] Bytes entry(std::size_t index) const;
  // The binary form, piece by piece.
  void write(const std::function<void(ByteView)>& append, unsigned threads,
             const Progress& progress) const;
};

// Adds a stage to `head`, with each of the entries that have these digests once. They are sorted by
// their digests, so nothing is left of the order that they came in. `source` gives the entry for a
// place in `digests`, whenever the bundle fetches it.
Bundle sorted_set_of(BundleHead head, std::span<const std::optional<Digest>> digests,
                     std::function<Bytes(std::size_t)> source);

}  // namespace oneof::polls
