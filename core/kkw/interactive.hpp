// The five-round proof of section 2.2 of the paper, with cut-and-choose (circuit spec 5.2).
// It is proven zero-knowledge against an honest verifier only.
#pragma once

#include "core/base/channel.hpp"
#include "core/kkw/prover.hpp"

namespace oneof::kkw {

void prove_live(Channel& verifier, const Parameters& parameters, const circuit::Circuit& circuit,
                const circuit::Assignment& values, const Digest& session, const Compute& compute);

[[nodiscard]] bool verify_live(Channel& prover, const Parameters& parameters,
                               const circuit::Circuit& circuit, ByteView output,
                               const Compute& compute);

}  // namespace oneof::kkw
