#include "poll/ballot.hpp"

namespace oneof::polls {
namespace {

// What a blank ballot of a simple poll has in place of a choice.
constexpr std::uint16_t kBlank = 0xFFFF;
// One bit for each of the most choices that a poll can have.
constexpr std::size_t kMaxAnswerBytes = 125;

Kind ballot_kind_of(const Poll& poll) {
  return poll.is_simple() ? Ballot::kSimpleKind : Ballot::kKind;
}

Bytes simple_answer(std::size_t choice) {
  const auto bytes = big_endian<2>(choice);
  return {bytes.begin(), bytes.end()};
}

Bytes answer_for(const Poll& poll, const Marks& marks) {
  if (!poll.is_simple()) return marks_to_bits(poll.paper, marks);
  return simple_answer(marks[0].empty() ? kBlank : marks[0][0]);
}

Transcript& add_answer(Transcript& transcript, Kind kind, const Vote& vote) {
  if (kind == Ballot::kSimpleKind) return transcript.add("choice", Reader(vote.answer).u16());
  return transcript.add("marks", vote.answer);
}

Digest receipt_for(Kind kind, const PollId& poll, const Vote& vote) {
  Transcript receipt("receipt");
  return add_answer(receipt.add("poll", poll).add("tag", vote.tag), kind, vote).finish();
}

// Never that of a scope: anyone can be talked into signing under a scope.
lowmc::Block ballot_tag_input(const PollId& poll) {
  return Transcript("ballot").add("poll", poll).finish<lowmc::Block>();
}

ring::MemberRelation relation_of(const Ballot& ballot) {
  return {ballot.header(),
          ballot.ring,
          ballot.cap_height,
          ring::tag_link(ballot_tag_input(ballot.poll)),
          {ballot.vote.tag.begin(), ballot.vote.tag.end()}};
}

// With neither a tag nor a proof.
Ballot unsigned_ballot(const Poll& poll, const Marks& marks) {
  const ring::Summary& voters = poll.voters->summary();
  return {ballot_kind_of(poll),
          voters,
          ring::cap_height_for(voters, ring::form_for_tags(voters, poll.suite)),
          poll.id,
          {{}, answer_for(poll, marks)},
          systems::SuiteProof::of(poll.suite)};
}

}  // namespace

Digest Ballot::receipt() const { return receipt_for(kind, poll, vote); }

void Ballot::fields(Fields& list) {
  list.on_reading([&] { kind = list.header().kind; });
  ring::ring_fields(list, ring);
  ring::cap_height_field(list, cap_height, ring);
  list.hex("poll_id", poll);
  if (kind == kSimpleKind) {
    std::uint16_t choice = list.is_reading() ? 0 : Reader(vote.answer).u16();
    list.u16("choice", choice);
    list.on_reading([&] { vote.answer = simple_answer(choice); });
  } else {
    list.counted_bytes("marks", vote.answer);
    list.on_reading([&] {
      if (vote.answer.size() > kMaxAnswerBytes) throw_malformed("it has more marks than any poll");
    });
  }
  list.hex("tag", vote.tag);
  proof.fields(list, [&] { return relation_of(*this).shape(); });
}

std::optional<Marks> marks_of(const Vote& vote, const Poll& poll) {
  if (!poll.is_simple()) return marks_from_bits(poll.paper, vote.answer);
  const std::size_t choice = Reader(vote.answer).u16();
  if (choice == kBlank) return Marks(1);
  if (choice >= poll.paper[0].choices.size()) return std::nullopt;
  return Marks{{choice}};
}

systems::Statement statement_of(const Ballot& ballot, const ring::Ring& ring) {
  return relation_of(ballot).statement(ring, [&](Transcript& digest) {
    add_answer(digest.add("poll", ballot.poll), ballot.kind, ballot.vote);
  });
}

Ballot cast_ballot(const ring::SecretKey& key, const Poll& poll, const Marks& marks,
                   const Compute& compute, const Entropy& entropy) {
  const ring::Ring& voters = *poll.voters;
  Ballot ballot = unsigned_ballot(poll, marks);
  ballot.vote.tag = ring::tag_of(key, ballot_tag_input(poll.id));
  ballot.proof = statement_of(ballot, voters)
                     .prove(ring::witness_of(key, voters, ballot.cap_height), entropy, compute);
  return ballot;
}

// A ballot of another suite or cap height would stand out, and so is refused.
Verdict verify(const Ballot& ballot, const Poll& poll, const Compute& compute) {
  if (ballot.poll != poll.id) return Verdict::kWrongPoll;
  if (ballot.kind != ballot_kind_of(poll)) return Verdict::kWrongKind;
  if (ballot.proof.suite() != poll.suite) return Verdict::kWrongSuite;
  if (ballot.ring != poll.voters->summary()) return Verdict::kWrongRing;
  if (ballot.cap_height != ring::max_cap_height(ballot.ring, poll.suite))
    return Verdict::kNotCompact;
  if (!marks_of(ballot.vote, poll)) return Verdict::kWrongChoice;
  if (!statement_of(ballot, *poll.voters).is_proven_by(ballot.proof, compute))
    return Verdict::kInvalidProof;
  return Verdict::kValid;
}

std::size_t ballot_size(const Poll& poll) {
  const Ballot blank = unsigned_ballot(poll, Marks(poll.paper.size()));
  // An empty proof has some of a proof's fields, so they are taken off again.
  Writer empty_proof;
  write_fields(empty_proof, blank.proof, std::function<circuit::Shape()>());
  return blank.encode().size() - empty_proof.written().size() +
         systems::vole_proof_size(relation_of(blank).shape());
}

Digest receipt_of(const Poll& poll, const Vote& vote) {
  return receipt_for(ballot_kind_of(poll), poll.id, vote);
}

Digest box_of(const PollId& poll, std::span<const Vote> votes) {
  Writer ballots;
  for (const Vote& vote : votes) {
    ballots.bytes(vote.tag);
    ballots.bytes(vote.answer);
  }
  return Transcript("box").add("poll", poll).add("ballots", ballots.written()).finish();
}

}  // namespace oneof::polls
