// A secret ballot of 10,000 through the command, and the memory that 100,000 envelopes take.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "api/polls.hpp"
#include "bench/measure.hpp"
#include "bench/processes.hpp"
#include "core/base/parallel.hpp"
#include "storage/files.hpp"
#include "storage/wallet/keys.hpp"

namespace oneof::bench {
namespace {

constexpr std::size_t kVoters = 10'000;

struct Cost {
  double milliseconds = 0;
  double peak_megabytes = 0;
};

// One wallet holds the keys of all three tellers.
class Election {
 public:
  Election() {
    storage::Wallet::create(path("wallet"), std::nullopt);
    storage::Wallet wallet(path("wallet"));
    wallet.unlock({});
    for (const char* name : {"Ana", "Ben", "Cy"}) {
      const SecretKey key = wallet.secret(storage::make_key(wallet, name).public_key);
      options_.tellers.push_back(Teller::create(key, name));
    }
    while (voters_.size() < kVoters) voters_.push_back(SecretKey::generate());
    ring_.emplace(public_keys_of(voters_, {}));
  }

  [[nodiscard]] std::string path(const std::string& name) const {
    return folder_.path + "/" + name;
  }

  // With tellers, against without. From the poll's file to the ballot's, on one thread.
  [[nodiscard]] double cost_of_voting(int repeats) const {
    const std::array files{Poll::create(*ring_, paper_).encode(Encoding::kBinary),
                           Poll::create(*ring_, paper_, options_).encode(Encoding::kBinary)};
    std::array<Samples, 2> voting, reading;
    for (int i = 0; i < 2 * repeats; ++i) {
      std::optional<Poll> poll;
      const auto sort = static_cast<std::size_t>(i % 2);
      reading[sort].time([&] { poll = Poll::decode(files[sort]); });
      voting[sort].time([&] {
        require_valid(
            !vote(voters_[0], poll.value(), Answers{}, {1}).encode(Encoding::kArmor).empty());
      });
    }
    fmt::print(
        "Voting with three tellers: {:.2f} times an open ballot, and {:.2f} with reading the "
        "poll\n",
        voting[1].median() / voting[0].median(),
        (voting[1].median() + reading[1].median()) / (voting[0].median() + reading[0].median()));
    return voting[1].median() / voting[0].median();
  }

  // A new poll, which has closed already. Only the inner functions vote in one.
  polls::Poll closed_poll() const {
    polls::Poll poll = Internals::of(Poll::create(*ring_, paper_, options_)).poll;
    poll.closes = now() - 1;
    const Bytes file = poll.encode();
    std::ofstream(path("poll")) << text_of(file);
    return formats::decode<polls::Poll>(file);
  }

  [[nodiscard]] polls::Ballot ballot_of(std::size_t voter, const polls::Poll& poll) const {
    return polls::cast_ballot(Internals::of(voters_[voter]).key, poll, {{voter % 2}, {voter % 7}},
                              {1});
  }

  // Each envelope in a file of its own, in the folder "inbox".
  void deliver(std::size_t count, const polls::Poll& poll,
               const std::function<polls::Ballot(std::size_t)>& ballot) const {
    std::filesystem::create_directory(path("inbox"));
    for_each_number(count, available_cores(), {}, [&](std::size_t i) {
      std::ofstream(path(fmt::format("inbox/{}", i)))
          << encoded(polls::Envelope::around(ballot(i), poll).encode(), Encoding::kArmor);
    });
  }

  void write_mailbox() const {
    std::ofstream mailbox(path("mailbox"));
    for (const storage::FolderEntry& entry : storage::entries_at(path("inbox"))) {
      mailbox
          << "From voter Mon Mar 17 10:00:00 2031\nFrom: voter@example.org\nSubject: My vote\n\n"
          << text_of(storage::read_file(entry.path)) << "\n";
    }
  }

  [[nodiscard]] Cost run(std::vector<std::string> words) const {
    words.insert(words.begin(), {command_path(), "--json", "--wallet", path("wallet"), "poll"});
    Cost cost;
    cost.milliseconds =
        milliseconds([&] { cost.peak_megabytes = peak_megabytes(words, folder_.path); });
    return cost;
  }

  // Removes its input, as do the turns, so that the disk holds little at any time.
  [[nodiscard]] Cost collect(const std::string& input) const {
    const Cost cost = run({"collect", path("poll"), path(input), "-o", path("0"), "--force"});
    std::filesystem::remove_all(path(input));
    return cost;
  }

  // The largest time and the largest peak of the three turns.
  [[nodiscard]] Cost unwrap_all() const {
    const storage::SeekableFile file = storage::open_seekable(path("0"));
    const std::string digest = Bundle::read(file.size, file.read_at).digest();
    Cost most;
    for (int turn = 0; turn < 3; ++turn) {
      const std::string input = path(std::to_string(turn));
      const Cost cost = run({"unwrap", path("poll"), input, "--bundle", digest, "-o",
                             path(std::to_string(turn + 1)), "--force"});
      std::filesystem::remove(input);
      most = {std::max(most.milliseconds, cost.milliseconds),
              std::max(most.peak_megabytes, cost.peak_megabytes)};
    }
    return most;
  }

  [[nodiscard]] Cost count() const { return run({"count", path("poll"), path("3")}); }

 private:
  ScratchFolder folder_;
  std::vector<SecretKey> voters_;
  std::optional<Ring> ring_;
  Paper paper_{{"Strike?", {"yes", "no"}}, {"Who?", {"A", "B", "C", "D", "E", "F", "G"}, 3}};
  PollOptions options_{.closes = "9999-01-01T00:00:00Z"};
};

// With all cores at work, as they are in a count.
double one_verification(const polls::Ballot& ballot, const polls::Poll& poll) {
  constexpr std::size_t kRepeats = 500;
  const double all = milliseconds([&] {
    for_each_number(kRepeats, available_cores(), {}, [&](std::size_t /*number*/) {
      require_valid(polls::verify(ballot, poll, {1}) == Verdict::kValid);
    });
  });
  return all / kRepeats;
}

}  // namespace

Json election_benchmark(int repeats) {
  const Election election;
  Json results{{"voting", election.cost_of_voting(repeats)}};
  polls::Poll poll = election.closed_poll();
  election.deliver(kVoters, poll, [&](std::size_t i) { return election.ballot_of(i, poll); });
  election.write_mailbox();
  std::vector<std::pair<std::string, Cost>> steps{
      {"collect a mailbox", election.collect("mailbox")},
      {"collect a folder", election.collect("inbox")},
      {"unwrap", election.unwrap_all()},
      {"count", election.count()}};
  const double counting = steps.back().second.milliseconds;
  results["count_against_verifying"] =
      counting / kVoters / one_verification(election.ballot_of(0, poll), poll);
  for (const auto& [step, cost] : steps) {
    fmt::print("{} envelopes, {}: {:.1f} s, or {:.3f} of the count; peak {:.0f} MB\n", kVoters,
               step, cost.milliseconds / 1000, cost.milliseconds / counting, cost.peak_megabytes);
    results[step] = {{"ms", cost.milliseconds}, {"peak_mb", cost.peak_megabytes}};
  }
  fmt::print("The count takes {:.2f} times one verification for each ballot\n",
             results["count_against_verifying"].get<double>());

  // So many true ballots would take an hour. All but one of these have a spoiled proof, which only
  // the count notices.
  poll = election.closed_poll();
  const polls::Ballot genuine = election.ballot_of(0, poll);
  election.deliver(10 * kVoters, poll, [&](std::size_t i) {
    polls::Ballot ballot = genuine;
    if (i != 0) std::get<vole::Proof>(ballot.proof.body).challenge = random_value<Digest>();
    return ballot;
  });
  steps = {{"collect", election.collect("inbox")},
           {"unwrap", election.unwrap_all()},
           {"count", election.count()}};
  for (const auto& [step, cost] : steps) {
    fmt::print("{} envelopes, {}: peak {:.0f} MB\n", 10 * kVoters, step, cost.peak_megabytes);
    results["large"][step] = cost.peak_megabytes;
  }
  return results;
}

}  // namespace oneof::bench
