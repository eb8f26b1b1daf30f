#include "merkle/lookup.hpp"

#include <stdexcept>

#include "core/hash/transcript.hpp"
#include "merkle/one_hot.hpp"

namespace oneof::merkle {
namespace {

// Enough rows to repay the tables of a matrix product, and few enough to stay in the cache.
constexpr std::uint32_t kCandidatesAtOnce = 4;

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

// Sets each candidate to the entry that `low` marks in its run of low.count entries. The entries
// are public, so this is linear.
void choose_in_runs(circuit::Builder& builder, circuit::Wires candidates, circuit::Wires low,
                    ByteView entries, ByteView padding) {
  const std::size_t candidate_bytes = candidates.count / 8;
  // The wires of `low` add up to the constant 1, so a choice among equal entries is a constant.
  if (entries.empty())
    return builder.set_constant(candidates, padded_to(candidate_bytes, {}, padding));

  Bytes padded;
  if (entries.size() < low.count * candidate_bytes) {
    padded = padded_to(low.count * candidate_bytes, entries, padding);
    entries = padded;
  }
  const auto entry_bits = static_cast<std::uint32_t>(8 * padding.size());
  builder.set_constant(candidates, Bytes(candidate_bytes));
  builder.add_product(
      candidates,
      PackedMatrix::from_columns(entry_bits, low.count, entries, *Kernels::best().slices), low);
}

}  // namespace

circuit::Wires select_entry(circuit::Builder& builder, circuit::Wires index,
                            std::uint32_t entry_bits, ByteView entries) {
  const std::uint32_t high_bits = high_index_bits(index.count, entry_bits);
  const circuit::Wires low = one_hot(builder, index.part(0, index.count - high_bits));

  // The low bits leave one candidate for each value of the high bits.
  const Bytes padding = padding_entry(entry_bits);
  const circuit::Wires candidates = builder.fresh(entry_bits << high_bits);
  const std::uint32_t step = std::min(kCandidatesAtOnce * entry_bits, candidates.count);
  for (std::uint32_t first = 0; first < candidates.count; first += step) {
    const ByteView some =
        entries.first(std::min(entries.size(), std::size_t{step} / 8 * low.count));
    choose_in_runs(builder, candidates.part(first, step), low, some, padding);
    entries = entries.subspan(some.size());
  }
  if (high_bits == 0) return candidates;

  const circuit::Wires high = one_hot(builder, index.part(index.count - high_bits, high_bits));
  const circuit::Wires chosen = builder.fresh(entry_bits);
  builder.set_weighted_sums(chosen, high, candidates);
  return chosen;
}

void check_lookup(circuit::Builder& builder, circuit::Wires entry, std::uint32_t depth,
                  ByteView entries) {
  const std::size_t entry_bytes = entry.count / 8;
  if (entry.count == 0 || entry.count % lowmc::kBlockBits != 0 || depth > kMaxDepth ||
      entries.size() % entry_bytes != 0 || entries.size() > entry_bytes << depth) {
    throw std::logic_error("these entries do not fit the lookup");
  }
  const circuit::Wires index = builder.input(depth);
  builder.output(builder.sum(entry, select_entry(builder, index, entry.count, entries)));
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
