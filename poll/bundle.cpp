#include "poll/bundle.hpp"

#include "core/base/parallel.hpp"

namespace oneof::polls {
namespace {

constexpr std::size_t kLengthBytes = 4;

void check_entry_count(std::size_t count) {
  if (count > kMaxEntries)
    throw Error(ErrorCode::kOverLimit, "a bundle has at most 2,097,152 entries");
}

void check_entry_size(std::size_t size) {
  if (size > kMaxEntryBytes) throw Error(ErrorCode::kOverLimit, "an entry has at most 16 MiB");
  if (size == 0) throw_malformed("it has an empty entry");
}

void check_entries(const BundleHead& head, std::span<const Digest> digests) {
  if (std::ranges::adjacent_find(digests, std::greater_equal()) != digests.end())
    throw_malformed("its entries are damaged, repeated or out of order");
  if (stage_of(head.poll, head.turns(), digests) != head.stages.back())
    throw_malformed("its entries do not give its digest, so it is damaged");
}

// Where each entry's length stands, and then where the file ends.
std::vector<std::uint64_t> offsets_in(const ReadAt& read, std::uint64_t start,
                                      std::uint64_t file_size, std::size_t count) {
  std::vector<std::uint64_t> offsets{start};
  while (offsets.size() <= count && offsets.back() + kLengthBytes <= file_size) {
    std::array<std::uint8_t, kLengthBytes> length{};
    read(offsets.back(), length);
    const std::size_t size = Reader(length).u32();
    check_entry_size(size);
    offsets.push_back(offsets.back() + kLengthBytes + size);
  }
  if (offsets.size() <= count || offsets.back() > file_size) throw_malformed("it is cut short");
  if (offsets.back() < file_size) throw_malformed("it has bytes after its end");
  return offsets;
}

}  // namespace

void BundleHead::fields(Fields& list) {
  list.hex("poll_id", poll);
  const std::size_t count = list.length_of("stages", stages.size());
  list.on_reading([&] {
    if (count == 0 || count > kMaxTellers + 1) throw_malformed("it has no stage, or too many");
  });
  list.list("stages", stages, count, [](Fields& item, Stage& stage) {
    item.hex("digest", stage.digest);
    item.u32("entries", stage.entries);
    item.on_reading([&] { check_entry_count(stage.entries); });
  });
  list.list("turns", proofs, count - 1, [](Fields& item, systems::SuiteProof& proof) {
    proof.fields(item, ring::key_proof_shape);
  });
  list.derived([&](Fields& shown) { shown.hex("digest", stages.back().digest); });
}

Stage stage_of(const PollId& poll, std::size_t turns, std::span<const Digest> digests) {
  return {Transcript("bundle")
              .add("poll", poll)
              .add("turns", turns)
              .add("entries", bytes_of(digests))
              .finish(),
          static_cast<std::uint32_t>(digests.size())};
}

void BundleFile::fields(Fields& list) {
  head.fields(list);
  std::vector<Digest> digests;
  list.list("entries", entries, head.stages.back().entries, [&](Fields& item, Bytes& entry) {
    item.counted_bytes(Fields::kItem, entry);
    item.on_reading([&] {
      check_entry_size(entry.size());
      digests.push_back(sha256(entry));
    });
  });
  list.on_reading([&] { check_entries(head, digests); });
}

Bundle Bundle::in_file(BundleHead head, std::uint64_t start, std::uint64_t file_size, ReadAt read,
                       unsigned threads, const Progress& progress) {
  const std::size_t count = head.stages.back().entries;
  auto fetch = [offsets = offsets_in(read, start, file_size, count),
                read = std::move(read)](std::size_t i) {
    Bytes entry(static_cast<std::size_t>(offsets[i + 1] - offsets[i]) - kLengthBytes);
    read(offsets[i] + kLengthBytes, entry);
    return entry;
  };
  std::vector<Digest> digests(count);
  for_each_number(count, threads, progress, [&](std::size_t i) { digests[i] = sha256(fetch(i)); });
  check_entries(head, digests);
  return {std::move(head), std::move(digests), std::move(fetch)};
}

Bytes Bundle::entry(std::size_t index) const {
  Bytes bytes = fetch(index);
  if (sha256(bytes) != digests[index])
    throw Error(ErrorCode::kMissingInput, "a file changed while it was read; try again");
  return bytes;
}

void Bundle::write(const std::function<void(ByteView)>& append, unsigned threads,
                   const Progress& progress) const {
  append(encode_file(BundleFile::kHeader, head));
  // Fetching may mean decrypting, so the threads share a run of entries before it is written.
  const std::size_t run_size = std::size_t{32} * threads;
  for (std::size_t first = 0; first < digests.size(); first += run_size) {
    if (progress) progress(first, digests.size());
    std::vector<Bytes> run(std::min(run_size, digests.size() - first));
    for_each_number(run.size(), threads, {}, [&](std::size_t i) { run[i] = entry(first + i); });
    for (const Bytes& bytes : run) {
      append(big_endian<kLengthBytes>(bytes.size()));
      append(bytes);
    }
  }
}

Bundle sorted_set_of(BundleHead head, std::span<const std::optional<Digest>> digests,
                     std::function<Bytes(std::size_t)> source) {
  // It tells which entry came from which, so it is wiped.
  SecretVector<std::size_t> places;
  for (std::size_t i = 0; i < digests.size(); ++i) {
    if (digests[i]) places.push_back(i);
  }
  const auto digest_at = [&](std::size_t place) { return digests[place].value(); };
  std::ranges::sort(places, {}, digest_at);
  const auto is_copy = [&](std::size_t a, std::size_t b) { return digests[a] == digests[b]; };
  places.erase(std::unique(places.begin(), places.end(), is_copy), places.end());
  check_entry_count(places.size());
  std::vector<Digest> sorted(places.size());
  std::ranges::transform(places, sorted.begin(), digest_at);
  head.stages.push_back(stage_of(head.poll, head.stages.size(), sorted));
  return {std::move(head), std::move(sorted),
          [source = std::move(source), places = std::move(places)](std::size_t i) {
            return source(places[i]);
          }};
}

}  // namespace oneof::polls
