#include "storage/wallet/votes.hpp"

#include "core/base/failure.hpp"

namespace oneof::storage {

// The notes have one line for each poll and key, which ends with the receipt.
void record_vote(Wallet& wallet, const Poll& poll, const PublicKey& voter, const Ballot& ballot,
                 EarlierBallot earlier) {
  const std::string subject = "ballot " + poll.id() + " " + voter.to_string() + " ";
  const std::string line = subject + ballot.receipt() + "\n";
  if (wallet.private_notes().find(line) != std::string::npos) return;
  wallet.write([&] {
    std::string notes = wallet.private_notes();
    if (const std::size_t at = notes.find(subject); at != std::string::npos) {
      if (earlier != EarlierBallot::kNeverSent && notes.compare(at, line.size(), line) != 0) {
        throw MendableError(ErrorCode::kAlreadyVoted, Trouble::kAlreadyVoted,
                            "you have already made a ballot for another choice in this poll, and "
                            "if both arrive, neither counts");
      }
      notes.erase(at, line.size());
    }
    wallet.set_private_notes(notes + line);
  });
}

}  // namespace oneof::storage
