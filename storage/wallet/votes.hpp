// The wallet's memory of what its owner did in polls. It needs the wallet unlocked.
#pragma once

#include "oneof/polls.hpp"
#include "storage/wallet/wallet.hpp"

namespace oneof::storage {

// Call it before the ballot is written anywhere. Throws kAlreadyVoted if this key has made a
// different ballot, or any envelope, unless the voter vouches that they never sent that.
void record_vote(Wallet& wallet, const Poll& poll, const SecretKey& voter, const Ballot& ballot,
                 bool was_never_sent);

// Call it before a teller decrypts anything. Throws kAlreadyUnwrapped if this key has unwrapped
// another input. Throws kMayHaveUnwrapped if the wallet cannot know that, unless the teller vouches
// for it.
void record_input(Wallet& wallet, const Poll& poll, const PublicKey& teller,
                  const std::string& digest, bool has_never_unwrapped);

}  // namespace oneof::storage
