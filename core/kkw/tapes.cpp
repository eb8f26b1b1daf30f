#include "core/kkw/tapes.hpp"

#include <cstring>

namespace oneof::kkw {

Parties::Parties(const Setting& setting)
    : setting_(setting),
      forest_(setting.domain, StreamUse::kPartyTree, setting.parameters.parties, kCapacity),
      seed_messages_(setting.parameters.parties, Seed::kSize + 4),
      scratch_(setting.parameters.parties),
      commitments_(kCapacity, setting.parameters.parties * Digest::kSize) {}

void Parties::grow(std::span<const Execution> executions) {
  const std::size_t parties = setting_.parameters.parties;
  // Spec 4.2: the party trees.
  forest_.clear();
  for (const Execution& execution : executions) {
    if (execution.opening == nullptr) {
      forest_.plant(execution.index, *execution.master_seed);
    } else {
      forest_.plant(execution.index, cover(parties, {&execution.hidden_party, 1}),
                    execution.opening->party_seeds);
    }
  }
  forest_.grow();

  // Spec 4.3: com[j][i].
  for (std::size_t slot = 0; slot < executions.size(); ++slot) {
    const Execution& execution = executions[slot];
    const auto seeds = forest_.leaves(slot);
    for (std::size_t party = 0; party < parties; ++party) {
      // Unlike put(), these copies need no call.
      std::uint8_t* const message = seed_messages_[party].data();
      std::memcpy(message, seeds[party].data(), Seed::kSize);
      std::memcpy(message + Seed::kSize, big_endian<4>(execution.index << 16 | party).data(), 4);
    }
    setting_.domain.hash(HashUse::kSeed, seed_messages_, scratch_);
    if (execution.opening != nullptr) {
      scratch_[execution.hidden_party] = execution.opening->hidden_commitment;
    }
    put(commitments_[slot], bytes_of(scratch_));
  }
}

Digest Parties::commitment(std::size_t slot, std::size_t party) {
  return Reader(commitments_[slot].subspan(party * Digest::kSize)).value<Digest>();
}

void Parties::digest(std::span<Digest> out) const {
  setting_.domain.hash(HashUse::kParties, commitments_, out);
}

Tapes::Tapes(const Setting& setting)
    : setting_(setting),
      size_(round_up(setting.witness_bytes() + 2 * setting.gate_bytes(), 32)),
      parties_(setting),
      rows_(size_),
      counters_(setting.parameters.parties),
      digests_(kernels::kSliceBits) {}

void Tapes::deal(std::span<const Execution> executions, const Lanes& lanes) {
  executions_ = executions;
  lanes_ = lanes;
  for (std::size_t first = 0; first < executions.size(); first += Parties::kCapacity) {
    const std::size_t count = std::min(Parties::kCapacity, executions.size() - first);
    parties_.grow(executions.subspan(first, count));
    parties_.digest(std::span(digests_).subspan(first, count));
    for (std::size_t i = 0; i < count; ++i) fold(first + i, parties_.seeds().leaves(i));
  }
}

Tape Tapes::operator[](std::size_t instance) {
  const ByteSpan row = rows_[instance];
  const std::size_t witness = setting_.witness_bytes();
  const std::size_t gates = setting_.gate_bytes();
  return {row.first(witness), row.subspan(witness, gates), row.subspan(witness + gates, gates)};
}

void Tapes::fold(std::size_t slot, std::span<const Seed> seeds) {
  const Execution& execution = executions_[slot];
  const Kernels& kernels = setting_.domain.kernels();
  setting_.domain.set_counters(counters_, StreamUse::kTape, execution.index, 0);
  const auto row = [&](std::size_t lane) { return rows_[lanes_.instance(lane, slot)]; };
  const ByteSpan total = row(Lanes::kTotal);
  kernels::Folds folds{size_, total.data(), lanes_.splits()};
  for (std::size_t split = 0; split < lanes_.splits(); ++split) {
    folds.splits[split] = row(Lanes::of_split(split)).data();
  }
  kernels.aes->fold({bytes_of(seeds).data(), bytes_of(counters_).data(), seeds.size()}, folds);

  // The hidden party's tape is meaningless. Where it went into clear(d), adding the total cancels
  // it and leaves the fold of set(d).
  if (execution.opening == nullptr) return;
  for (std::size_t split = 0; split < lanes_.splits(); ++split) {
    const ByteSpan share = row(Lanes::of_split(split));
    if (is_in_clear(execution.hidden_party, split)) kernels.add(share, total, share);
  }
}

}  // namespace oneof::kkw
