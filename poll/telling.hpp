// A teller's turn, and the check of all turns so far (spec 13.7).
#pragma once

#include "poll/bundle.hpp"

namespace oneof::polls {

// What the teller at `place` signs: every stage up to the one that they made.
systems::Statement turn_statement(const Poll& poll, const BundleHead& head, std::size_t place);

// Throws unless the bundle is this poll's, and each turn so far is signed by its teller.
void check_chain(const BundleHead& head, const Poll& poll, const Compute& compute);

// Takes the next layer off each entry of `input`, drops what does not open, and signs the result.
// The caller has checked the chain, and that it is the turn of `key`.
Bundle take_turn(const ring::SecretKey& key, const Poll& poll,
                 const std::shared_ptr<const Bundle>& input, const Compute& compute,
                 const Progress& progress);

}  // namespace oneof::polls
