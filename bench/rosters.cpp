// Published rings of many members and many rosters.
#include <fmt/format.h>

#include "bench/measure.hpp"
#include "oneof/oneof.hpp"

namespace oneof::bench {
namespace {

struct ListTimes {
  double verifying;
  double publishing;  // One more roster.
  double against_ring_file;
};

// Each roster after the first hires one member. On one thread, from the file to the verdict.
ListTimes measure_list(std::size_t size, std::size_t rosters, int repeats) {
  const SecretKey publisher = SecretKey::generate();
  const SecretKey signer = SecretKey::generate();
  std::vector<Member> members{{signer.public_key(), "The signer"}};
  const auto hire = [&] {
    members.push_back(
        {SecretKey::generate().public_key(), fmt::format("Member {}", members.size())});
  };
  while (members.size() + rosters <= size) hire();
  PublishedRing list = PublishedRing::create("staff", publisher, members);
  while (list.roster() < rosters) {
    hire();
    list = publish(list, publisher, members);
  }
  const std::string list_file = list.encode(Encoding::kBinary);
  const std::string ring_file = list.ring().encode(Encoding::kBinary);
  const Signature signature = sign(signer, list, {}, {.suite = Suite::kVole});
  const Signature plain = sign_plain(publisher, {});
  hire();

  Samples as_list, as_ring_file, as_plain, publishing;
  const auto check = [](const Signature& given, const Verifier& verifier) {
    require_valid(verify(given, verifier, {}) == Verdict::kValid);
  };
  for (int i = 0; i < repeats; ++i) {
    as_list.time([&] {
      check(signature, {PublishedRing::decode(list_file, {1}), {.threads = 1}});
    });
    as_ring_file.time([&] {
      check(signature, {Ring::decode(ring_file, nullptr, {1}), {.threads = 1}});
    });
    as_plain.time([&] { check(plain, {publisher.public_key(), {.threads = 1}}); });
    publishing.time(
        [&] { require_valid(publish(list, publisher, members, {1}).roster() == rosters + 1); });
  }
  return {as_list.median(), publishing.median(),
          as_list.median() / (as_ring_file.median() + as_plain.median())};
}

}  // namespace

Json published_benchmark(int repeats) {
  const ListTimes usual = measure_list(10'000, 100, repeats);
  fmt::print(
      "A list of 10000 with 100 rosters: verifying {:.1f} ms, or {:.2f} times a ring file and a "
      "plain signature; publishing {:.1f} ms\n",
      usual.verifying, usual.against_ring_file, usual.publishing);
  Json results{{"verify_ms", usual.verifying},
               {"publish_ms", usual.publishing},
               {"against_ring_file", usual.against_ring_file}};
  const auto compare = [&](const char* what, const ListTimes& larger) {
    const double verifying = larger.verifying / usual.verifying;
    const double publishing = larger.publishing / usual.publishing;
    fmt::print("Ten times the {}: verifying takes {:.1f} times as long, and publishing {:.1f}\n",
               what, verifying, publishing);
    results[what] = {{"verify", verifying}, {"publish", publishing}};
  };
  compare("members", measure_list(100'000, 100, repeats));
  compare("rosters", measure_list(10'000, 1'000, repeats));
  return results;
}

}  // namespace oneof::bench
