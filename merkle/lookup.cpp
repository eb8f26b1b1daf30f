#include "merkle/lookup.hpp"

#include <stdexcept>

#include "core/hash/transcript.hpp"
#include "merkle/one_hot.hpp"

namespace oneof::merkle {
namespace {

// Enough rows to repay the tables of a matrix product, and few enough to stay in the cache.
constexpr std::uint32_t kCandidateWires = 4096;

// How many index bits get a one-hot vector of their own. Two short vectors need a further gate for
// each bit of the entry, so they pay from a depth of 9 for 256 bits and of 10 for 512.
std::uint32_t high_index_bits(std::uint32_t depth, std::uint32_t entry_bits) {
  const std::uint32_t high = depth / 2;
  const std::size_t with_two = one_hot_gates(depth - high) + one_hot_gates(high) + entry_bits;
  return with_two < one_hot_gates(depth) ? high : 0;
}

// `entries`, filled up to `size` bytes.
Bytes padded_to(std::size_t size, ByteView entries, ByteView padding) {
  Bytes padded(size);
  for (ByteSpan rest = put(padded, entries); !rest.empty();) rest = put(rest, padding);
  return padded;
}

// The list is cut into runs of `run` entries, and each entry into parts of `width` bits. There is a
// matrix for each part. It has a column for each place in a run, and `width` rows for each run that
// is not all padding.
PackedList::Matrices pack(ByteView entries, ByteView padding, std::uint32_t run,
                          std::uint32_t width) {
  const auto entry_bits = static_cast<std::uint32_t>(8 * padding.size());
  const std::size_t run_bytes = run * padding.size();
  const auto runs = static_cast<std::uint32_t>(divide_up(entries.size(), run_bytes));
  std::vector<std::shared_ptr<PackedMatrix>> parts(runs == 0 ? 0 : entry_bits / width);
  for (auto& part : parts) part = std::make_shared<PackedMatrix>(runs * width, run);
  const Bytes last = padded_to(run_bytes, entries.last(entries.size() % run_bytes), padding);
  for (std::size_t i = 0; i < runs; ++i) {
    const ByteView rest = entries.subspan(i * run_bytes);
    const PackedMatrix whole = PackedMatrix::from_columns(
        entry_bits, run, rest.size() < run_bytes ? last : rest.first(run_bytes),
        *Kernels::best().slices);
    for (std::size_t part = 0; part < parts.size(); ++part)
      parts[part]->copy_rows(i * width, whole, part * width, width);
  }
  return {parts.begin(), parts.end()};
}

}  // namespace

PackedList::Matrices PackedList::matrices(std::uint32_t depth,
                                          const std::function<Matrices()>& pack) const {
  const std::scoped_lock lock(kept_->mutex);
  if (kept_->depth != depth) kept_->matrices = pack();
  kept_->depth = depth;
  return kept_->matrices;
}

circuit::Wires select_entry(circuit::Builder& builder, circuit::Wires index,
                            std::uint32_t entry_bits, ByteView entries, const PackedList& packed) {
  const std::uint32_t high_bits = high_index_bits(index.count, entry_bits);
  const circuit::Wires low = one_hot(builder, index.part(0, index.count - high_bits));
  const circuit::Wires high =
      high_bits == 0 ? circuit::Wires()
                     : one_hot(builder, index.part(index.count - high_bits, high_bits));

  const Bytes padding = padding_entry(entry_bits);
  const std::uint32_t width =
      std::clamp<std::uint32_t>(kCandidateWires >> high_bits, 8, lowmc::kBlockBits);
  const PackedList::Matrices parts =
      packed.matrices(index.count, [&] { return pack(entries, padding, low.count, width); });
  const std::uint32_t real_rows = parts.empty() ? 0 : parts[0]->view().rows;

  const circuit::Wires chosen = builder.fresh(entry_bits);
  for (std::uint32_t first = 0; first < entry_bits; first += width) {
    // The low bits leave one candidate in each run. The entries are public, so this is linear. The
    // wires of `low` add up to the constant 1, so in a run of padding the candidate is a constant.
    const circuit::Builder::Scratch scratch(builder);
    const circuit::Wires part = chosen.part(first, width);
    const circuit::Wires candidates = high_bits == 0 ? part : builder.fresh(width << high_bits);
    builder.set_constant(candidates, padded_to(candidates.count / 8, Bytes(real_rows / 8),
                                               ByteView(padding).subspan(first / 8, width / 8)));
    if (real_rows != 0)
      builder.add_product(candidates.part(0, real_rows), parts[first / width], low);
    // The high bits choose among the candidates.
    if (high_bits != 0) builder.set_weighted_sums(part, high, candidates);
  }
  return chosen;
}

void check_lookup(circuit::Builder& builder, circuit::Wires entry, std::uint32_t depth,
                  ByteView entries, const PackedList& packed) {
  const std::size_t entry_bytes = entry.count / 8;
  if (entry.count == 0 || entry.count % lowmc::kBlockBits != 0 || depth > kMaxDepth ||
      entries.size() % entry_bytes != 0 || entries.size() > entry_bytes << depth) {
    throw std::logic_error("these entries do not fit the lookup");
  }
  const circuit::Wires index = builder.input(depth);
  builder.output(builder.sum(entry, select_entry(builder, index, entry.count, entries, packed)));
}

Bytes padding_entry(std::uint32_t entry_bits) {
  Bytes entry;
  for (std::uint32_t part = 0; part < entry_bits / lowmc::kBlockBits; ++part) {
    const Digest value = Transcript("lookup padding").add("part", part).finish();
    entry.insert(entry.end(), value.begin(), value.end());
  }
  return entry;
}

}  // namespace oneof::merkle
