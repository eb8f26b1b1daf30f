// Counting a large poll from files, against one verification for each ballot.
#include "oneof/polls.hpp"

#include <fmt/format.h>

#include <fstream>

#include "bench/measure.hpp"
#include "core/base/random.hpp"
#include "storage/files.hpp"

namespace oneof::bench {

Json ballot_benchmark(int repeats) {
  constexpr std::size_t kBallots = 16;
  struct Case {
    Poll poll;
    Ballot ballot;
    Samples each = {};
  };
  const auto case_of = [](std::size_t voters) {
    const SecretKey key = SecretKey::generate();
    std::vector<PublicKey> keys(voters);
    for (PublicKey& other : keys) fill_random(other.bytes);
    keys[0] = key.public_key();
    const Poll poll = Poll::create(Ring(keys), "Friday?", {"yes", "no"});
    return Case{poll, vote(key, poll, "yes")};
  };
  std::array cases{case_of(1024), case_of(1U << 18)};
  for (int i = 0; i < repeats; ++i) {
    for (Case& one : cases) {
      const auto load = [&](std::size_t /*index*/) { return one.ballot; };
      const auto count = [&](std::size_t ballots) {
        return milliseconds([&] {
          const Tally tally = count_ballots(one.poll, ballots, load, {.threads = 1});
          require_valid(tally.voters == 1);
        });
      };
      one.each.add((count(2 * kBallots) - count(kBallots)) / kBallots);
    }
  }
  const double small = cases[0].each.median();
  const double large = cases[1].each.median();
  fmt::print(
      "One more ballot in a count: {:.2f} ms for 1,024 voters, and {:.2f} times that for 2^18\n",
      small, large / small);
  return {{"of_1024_ms", small}, {"of_262144_ms", large}};
}

Json poll_benchmark(int repeats) {
  constexpr std::size_t kVoters = 10'000;
  std::vector<SecretKey> voters;
  std::vector<PublicKey> public_keys;
  voters.reserve(kVoters);
  public_keys.reserve(kVoters);
  for (std::size_t i = 0; i < kVoters; ++i)
    public_keys.push_back(voters.emplace_back(SecretKey::generate()).public_key());
  const Poll poll = Poll::create(Ring(public_keys), "Friday?", {"yes", "no"});

  const ScratchFolder folder;
  const auto path_of = [&](std::size_t i) { return fmt::format("{}/{}", folder.path, i); };
  Counting options{.threads = 1};
  Samples alone;
  for (std::size_t i = 0; i < kVoters; ++i) {
    const Ballot ballot = vote(voters[i], poll, i % 2 == 0 ? "yes" : "no");
    std::ofstream(path_of(i)) << ballot.encode(Encoding::kArmor);
    if (i >= static_cast<std::size_t>(repeats)) continue;
    const auto in_memory = [&](std::size_t /*index*/) -> const Ballot& { return ballot; };
    alone.time([&] { require_valid(count_ballots(poll, 1, in_memory, options).voters == 1); });
  }

  const auto load = [&](std::size_t i) {
    return Ballot::decode(text_of(storage::read_file(path_of(i))));
  };
  const auto count = [&] {
    require_valid(count_ballots(poll, kVoters, load, options).voters == kVoters);
  };
  reset_peak_memory();
  const double one_thread = milliseconds(count);
  options.threads = 2;
  const double speed_up = one_thread / milliseconds(count);
  const double cost = one_thread / kVoters / alone.median();
  const double peak = peak_memory_megabytes();
  fmt::print(
      "{} ballots: {:.1f} s, or {:.2f} times one verification ({:.2f} ms) each; "
      "{:.2f} times as fast on two threads; peak {:.0f} MB\n",
      kVoters, one_thread / 1000, cost, alone.median(), speed_up, peak);
  return {{"ballots", kVoters},
          {"count_ms", one_thread},
          {"verify_ms", alone.median()},
          {"two_threads", speed_up},
          {"peak_mb", peak}};
}

}  // namespace oneof::bench
