#include "core/kkw/proof.hpp"

#include "core/hash/seed_tree.hpp"
#include "core/kkw/challenge.hpp"

namespace oneof::kkw {

void OpenedExecution::fields(Fields& list, const Parameters& parameters,
                             const circuit::Shape& shape) {
  list.base64("party_seeds", party_seeds, parameters.splits());
  list.base64("hidden_commitment", hidden_commitment);
  list.base64("blinder", blinder);
  list.bits("masked_witness", masked_witness, shape.witness_bits);
  list.bits("masked_gates", masked_gates, shape.gates);
  list.bits("corrections", corrections, shape.gates);
}

std::size_t OpenedExecution::size(const Parameters& parameters, const circuit::Shape& shape) {
  return (parameters.splits() + 2) * Seed::kSize + bytes_for(shape.witness_bits) +
         2 * bytes_for(shape.gates);
}

bool OpenedExecution::fits(const Parameters& parameters, const circuit::Shape& shape) const {
  return party_seeds.size() == parameters.splits() &&
         masked_witness.size() == bytes_for(shape.witness_bits) &&
         masked_gates.size() == bytes_for(shape.gates) &&
         corrections.size() == bytes_for(shape.gates);
}

void Proof::fields(Fields& list, const Parameters& parameters, const circuit::Shape& shape) {
  list.base64("salt", salt);
  list.base64("challenge", challenge);
  std::size_t nodes = 0;
  list.on_reading([&] {
    nodes = cover(parameters.executions, expand_challenge(parameters, challenge).executions).size();
  });
  list.base64("master_seeds", master_seeds, nodes);
  list.base64("online_hashes", online_hashes, nodes);
  list.list("openings", openings, parameters.opened,
            [&](Fields& item, OpenedExecution& opened) { opened.fields(item, parameters, shape); });
}

}  // namespace oneof::kkw
