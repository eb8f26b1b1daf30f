// The wallet's memory of its owner's ballots. It needs the wallet unlocked.
#pragma once

#include "oneof/polls.hpp"
#include "storage/wallet/wallet.hpp"

namespace oneof::storage {

enum class EarlierBallot : std::uint8_t { kMayHaveBeenSent, kNeverSent };

// Call it before the ballot is written anywhere. Throws kAlreadyVoted if this key has made a ballot
// for another choice, since the two would void each other.
void record_vote(Wallet& wallet, const Poll& poll, const PublicKey& voter, const Ballot& ballot,
                 EarlierBallot earlier);

}  // namespace oneof::storage
