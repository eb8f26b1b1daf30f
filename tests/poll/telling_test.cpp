// What dishonest collectors and tellers can and cannot do. They are played with the inner
// functions, which do whatever they are told.
#include "poll/telling.hpp"

#include "api/polls.hpp"
#include "tests/refusal.hpp"
#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

using Entries = std::vector<Bytes>;

// Four voters say yes, yes, no and no. The first three keys are also the tellers'.
struct Election {
  Election() {
    for (std::size_t i = 0; i < 4; ++i) {
      ballots.push_back(polls::cast_ballot(known.keys[i], poll, {{i / 2}}, {}));
      envelopes.push_back(polls::Envelope::around(ballots[i], poll).layers);
    }
  }

  [[nodiscard]] polls::Poll new_poll() const {
    polls::Poll draft{.voters = std::make_shared<const ring::Ring>(known.ring),
                      .paper = {{"Friday?", {"yes", "no"}}},
                      .closes = now() + 3600};
    for (const char* name : {"Ana", "Ben", "Cy"})
      draft.tellers.push_back(polls::Teller::sign(known.keys[draft.tellers.size()], name, {}));
    return polls::Poll::create(draft);
  }

  static polls::Bundle stage_after(const polls::BundleHead& head, const Entries& entries) {
    std::vector<std::optional<Digest>> digests(entries.size());
    std::ranges::transform(entries, digests.begin(), sha256);
    return polls::sorted_set_of(head, digests, [entries](std::size_t i) { return entries[i]; });
  }

  static Entries entries_of(const polls::Bundle& bundle) {
    Entries entries;
    while (entries.size() < bundle.digests.size()) entries.push_back(bundle.entry(entries.size()));
    return entries;
  }

  static Bytes file_of(const polls::Bundle& bundle) {
    Writer file;
    bundle.write([&](ByteView piece) { file.bytes(piece); }, 2, {});
    return file.finish();
  }

  [[nodiscard]] polls::Bundle published(const Entries& entries) const {
    return stage_after({poll.id, {}, {}}, entries);
  }

  [[nodiscard]] polls::Bundle honest_turn(const polls::Bundle& input) const {
    return polls::take_turn(known.keys[input.head.turns()], poll,
                            std::make_shared<const polls::Bundle>(input), {}, {});
  }

  // The teller passes on whatever `change` makes of the true result, and signs that.
  [[nodiscard]] polls::Bundle dishonest_turn(const polls::Bundle& input,
                                             const std::function<void(Entries&)>& change) const {
    Entries entries = entries_of(honest_turn(input));
    change(entries);
    polls::Bundle output = stage_after(input.head, entries);
    const std::size_t place = input.head.turns();
    output.head.proofs.push_back(polls::turn_statement(poll, output.head, place)
                                     .prove(BitString(known.keys[place]), {}, {}));
    return output;
  }

  // The remaining tellers are honest.
  [[nodiscard]] Tally count(polls::Bundle bundle) const {
    while (bundle.head.turns() < 3) bundle = honest_turn(bundle);
    return count_bundle(Internals::wrap<Poll>(PollState{poll}),
                        Bundle::decode(text_of(file_of(bundle))));
  }

  [[nodiscard]] std::size_t failed_receipts(const Tally& tally) const {
    return static_cast<std::size_t>(std::ranges::count_if(ballots, [&](const auto& ballot) {
      return tally.check_receipt(to_hex(ballot.receipt())) != Verdict::kValid;
    }));
  }

  const KnownRing known{4};
  const polls::Poll poll = new_poll();
  std::vector<polls::Ballot> ballots;
  Entries envelopes;
};

TEST_CASE_FIXTURE(Election, "poll: no bundle depends on who sent what, or when") {
  Entries arrived = envelopes;
  std::ranges::sort(arrived);
  const Bytes first = file_of(published(arrived));
  while (std::ranges::next_permutation(arrived).found) {
    Entries with_copy = arrived;
    with_copy.push_back(arrived[0]);
    CHECK(file_of(published(with_copy)) == first);
  }
  // The same ballots in other envelopes, which stand in another order, end as the same entries.
  Entries others;
  for (const polls::Ballot& ballot : ballots)
    others.push_back(polls::Envelope::around(ballot, poll).layers);
  const auto opened = [&](const Entries& entries) {
    return entries_of(honest_turn(honest_turn(honest_turn(published(entries)))));
  };
  CHECK(opened(envelopes) == opened(others));
  const Tally tally = count(published(envelopes));
  CHECK((tally.counts == std::vector<std::size_t>{2, 2} && failed_receipts(tally) == 0));
}

TEST_CASE_FIXTURE(Election, "poll: a collector with all tellers but one can read nothing") {
  for (std::size_t honest = 0; honest < 3; ++honest) {
    Bytes layers = envelopes[0];
    for (std::size_t place = 0; place < honest; ++place) {
      layers = polls::without_layer(layers, polls::recipient_for(known.keys[place]), poll.id, place)
                   .value_or(Bytes());
    }
    CHECK(layers.size() == polls::layers_size(poll, honest));
    CHECK(text_of(layers).find(text_of(ballots[0].vote.tag)) == std::string::npos);
    for (std::size_t other = 0; other < 3; ++other)
      CHECK(polls::recipient_for(known.keys[other]).decrypt(layers).has_value() ==
            (other == honest));
  }
  // They can single a voter out only by throwing the others away, whose receipts then fail.
  const Tally tally =
      count(dishonest_turn(published(envelopes), [](Entries& entries) { entries.resize(1); }));
  CHECK(failed_receipts(tally) == 3);
}

TEST_CASE_FIXTURE(Election, "poll: a decoy poll, or another place, gets no envelope opened") {
  const polls::Poll decoy = new_poll();
  const auto input =
      std::make_shared<const polls::Bundle>(stage_after({decoy.id, {}, {}}, envelopes));
  CHECK(polls::take_turn(known.keys[0], decoy, input, {}, {}).digests.empty());
  CHECK_FALSE(polls::without_layer(envelopes[0], polls::recipient_for(known.keys[0]), poll.id, 1));
  CHECK_REFUSAL(kInvalidBundle, "another poll", polls::check_chain(input->head, poll, {}));
}

TEST_CASE_FIXTURE(Election, "poll: a copied, altered or marked envelope changes no other vote") {
  Entries entries = envelopes;
  // The first teller knows whose envelope this is, and wraps its inside again to make it stand out.
  const Bytes inside =
      polls::without_layer(envelopes[0], polls::recipient_for(known.keys[0]), poll.id, 0)
          .value_or(Bytes());
  for (const Bytes& contents : {inside, Bytes(inside.size() + 1)}) {
    const SecretBytes again = polls::with_layer(contents, poll, 0);
    entries.emplace_back(again.begin(), again.end());
  }
  for (const std::size_t at : {std::size_t{0}, std::size_t{31}, std::size_t{40}, inside.size()})
    entries.emplace_back(envelopes[1])[at] ^= 0x80;
  entries.emplace_back(1);
  CHECK(entries_of(honest_turn(published(entries))) ==
        entries_of(honest_turn(published(envelopes))));
  CHECK(failed_receipts(count(published(entries))) == 0);
}

TEST_CASE_FIXTURE(Election, "poll: a teller who drops, doubles or alters entries is found out") {
  polls::Bundle input = published(envelopes);
  for (std::size_t place = 0; place < 3; ++place, input = honest_turn(input)) {
    const auto count_after = [&](const auto& change) {
      return count(dishonest_turn(input, change));
    };
    CHECK(failed_receipts(count_after([](Entries& all) { all.pop_back(); })) == 1);
    CHECK(failed_receipts(count_after([](Entries& all) { all[0] = all[1]; })) == 1);
    const Tally altered = count_after([](Entries& all) { all[0].back() ^= 1; });
    CHECK((failed_receipts(altered) == 1 && altered.voters == 3));
    CHECK_REFUSAL(kInvalidBundle, "more entries",
                  count_after([](Entries& all) { all.emplace_back(9); }));
  }
}

TEST_CASE_FIXTURE(Election, "poll: a chain holds only as each teller signed it, in their turn") {
  const polls::Bundle last = honest_turn(honest_turn(honest_turn(published(envelopes))));
  polls::check_chain(last.head, poll, {});
  const auto check_after = [&](const std::string& words, const auto& change) {
    polls::BundleHead head = last.head;
    change(head);
    CHECK_REFUSAL(kInvalidBundle, words, polls::check_chain(head, poll, {}));
  };
  for (std::size_t stage = 0; stage < 4; ++stage) {
    check_after("signed it", [&](auto& head) { head.stages[stage].digest = {}; });
    check_after("signed it", [&](auto& head) { --head.stages[stage].entries; });
  }
  check_after("'Ben'", [](auto& head) { std::swap(head.proofs[1], head.proofs[2]); });
  check_after("more turns", [](auto& head) { head.proofs.push_back(head.proofs[2]); });
  // The first teller cannot later claim another published bundle for the same result.
  check_after("'Ben'", [&](auto& head) {
    head.stages[0].digest = {};
    head.proofs[0] = polls::turn_statement(poll, head, 0).prove(BitString(known.keys[0]), {}, {});
  });
}

TEST_CASE_FIXTURE(Election, "poll: a bundle that is cut short, lengthened or changed is refused") {
  const polls::Bundle bundle = published({Bytes{1}, Bytes{2, 3}, Bytes{4}});
  const Bytes file = file_of(bundle);
  const auto is_refused = [](ByteView bytes) {
    return error_of([&] { Bundle::decode(text_of(bytes), {1}); }) &&
           error_of([&] { formats::decode<polls::BundleFile>(bytes); });
  };
  CHECK(Bundle::decode(text_of(file)).size() == 3);
  for (std::size_t i = 0; i < file.size(); ++i) {
    Bytes changed = file;
    changed[i] ^= 1;
    CHECK(is_refused(changed));
    CHECK(is_refused(ByteView(file).first(i)));
  }
  Bytes longer = file;
  longer.push_back(0);
  CHECK(is_refused(longer));

  // Each of these has the digest of just what it holds.
  const auto file_with = [&](const Entries& entries, std::size_t stages = 1) {
    std::vector<Digest> digests(entries.size());
    std::ranges::transform(entries, digests.begin(), sha256);
    const polls::BundleHead head{
        poll.id, std::vector(stages, polls::stage_of(poll.id, 0, digests)), {}};
    return encode_file(polls::BundleFile::kHeader, polls::BundleFile{head, entries});
  };
  const Entries sorted = entries_of(bundle);
  CHECK(file_with(sorted) == file);
  for (const Entries& entries : {Entries{sorted[1], sorted[0]}, Entries(2, sorted[0]), Entries(1)})
    CHECK(is_refused(file_with(entries)));
  CHECK_REFUSAL(kMalformed, "too many", Bundle::decode(text_of(file_with({}, 18))));
  Bytes huge = file;
  huge[file.size() - 20] = 1;
  CHECK_ERROR(kOverLimit, Bundle::decode(text_of(huge)));
  huge = file;
  huge[file.size() - 16] = 2;
  CHECK_ERROR(kOverLimit, Bundle::decode(text_of(huge)));
}

TEST_CASE_FIXTURE(Election,
                  "poll: a file that changes after it was read is not opened or counted") {
  Bytes file = file_of(honest_turn(honest_turn(honest_turn(published(envelopes)))));
  const Bundle bundle = Bundle::read(file.size(), [&](std::uint64_t offset, ByteSpan buffer) {
    put(buffer, ByteView(file).subspan(offset, buffer.size()));
  });
  file.back() ^= 1;
  CHECK_REFUSAL(kMissingInput, "changed",
                count_bundle(Internals::wrap<Poll>(PollState{poll}), bundle));
}

TEST_CASE("poll: a ballot of release 0.2 that hashes a level counts only as an old tag" *
          doctest::test_suite("repetitive")) {
  const ring::SecretKey key = ring::generate_key();
  const auto ring_of = [&](std::size_t strangers) {
    auto keys = Random(1).values<ring::PublicKey>(strangers);
    keys.push_back(ring::public_key_of(key));
    return std::make_shared<const ring::Ring>(std::move(keys), Compute{});
  };
  polls::Poll poll;
  poll.suite = Suite::kKkw;
  poll.voters = ring_of(1);
  poll.paper = {{"Strike?", {"yes", "no"}}};
  // This release casts no such ballot, so a small one is proven again for the large ring.
  polls::Ballot old = polls::cast_ballot(key, poll, {{0}}, {});
  poll.voters = ring_of(65'536);
  old.ring = poll.voters->summary();
  old.cap_height = ring::max_cap_height(old.ring, poll.suite);
  old.proof = polls::statement_of(old, *poll.voters)
                  .prove(ring::witness_of(key, *poll.voters, old.cap_height), {}, {});
  const Ballot ballot = wrap_ballot(std::move(old));
  const auto load = [&](std::size_t /*index*/) -> const Ballot& { return ballot; };
  CHECK(std::get<Verdict>(tally_of(poll, 1, load, {}).results[0]) == Verdict::kOldTag);
  CHECK(tally_of(poll, 1, load, {.old_tags = true}).voters == 1);
}

}  // namespace
}  // namespace oneof::testing
