// The circuit that shows an entry to be in a public list (VOLE spec 8). It hashes nothing.
#pragma once

#include <mutex>

#include "core/circuit/builder.hpp"
#include "merkle/tree.hpp"

namespace oneof::merkle {

// The matrices into which a lookup packs a list. Packing a long list takes longer than the rest of
// a proof, so the owner of a list keeps them for the next one. Copies share them, on any thread.
class PackedList {
 public:
  using Matrices = std::vector<std::shared_ptr<const PackedMatrix>>;

  // What `pack` gave for this depth. It is called only if the depth is new.
  [[nodiscard]] Matrices matrices(std::uint32_t depth, const std::function<Matrices()>& pack) const;

 private:
  struct Kept {
    std::mutex mutex;
    std::optional<std::uint32_t> depth;
    Matrices matrices;
  };
  std::shared_ptr<Kept> kept_ = std::make_shared<Kept>();
};

// Lookup of the spec. Takes an index, lowest bit first, and outputs as many bits as
// `entry` has, which are all zero if it is the entry at that index.
//
// An entry has 256 bits or a multiple of that. `entries` holds at most 2^depth of them, joined, and
// need not outlive the call. The rest of the list is padding that nobody has keys for. With no
// entries at all the circuit has its usual shape, and is quick to build. `packed` must never
// serve two different lists.
void check_lookup(circuit::Builder& builder, circuit::Wires entry, std::uint32_t depth,
                  ByteView entries, const PackedList& packed = {});

// Select of both specs: the entry that the wires of `index` name, lowest bit first. `entries` is
// as above.
circuit::Wires select_entry(circuit::Builder& builder, circuit::Wires index,
                            std::uint32_t entry_bits, ByteView entries,
                            const PackedList& packed = {});

// The entry of that many bits that fills the list up to a power of two.
Bytes padding_entry(std::uint32_t entry_bits);

}  // namespace oneof::merkle
