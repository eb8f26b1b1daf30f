// Polls, ballots and tallies.
#include "bindings/c/sequences.hpp"

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_poll_create(const oneof_ring* voters, const char* question, size_t size,
                               const oneof_list* choices, const oneof_options* options,
                               oneof_poll** poll) {
  return give(poll, [&] {
    return Poll::create(value_of(voters), view_of(question, size), texts_in(choices),
                        options_of<PollOptions>(options));
  });
}

oneof_status oneof_poll_create_with_paper(const oneof_ring* voters, const char* paper, size_t size,
                                          const oneof_list* tellers, const char* closes,
                                          size_t closes_size, const oneof_options* options,
                                          oneof_poll** poll) {
  return give(poll, [&] {
    auto typed = options_of<PollOptions>(options);
    typed.tellers = values_in<oneof_teller>(tellers);
    if (const auto time = view_of(closes, closes_size); !time.empty()) typed.closes = time;
    return Poll::create(value_of(voters), parse_paper(view_of(paper, size)), typed);
  });
}

oneof_status oneof_teller_create(const oneof_secret_key* key, const char* name, size_t size,
                                 const oneof_options* options, oneof_teller** teller) {
  return give(teller, [&] {
    return Teller::create(value_of(key), view_of(name, size), options_of(options));
  });
}

oneof_status oneof_teller_decode(const void* file, size_t size, oneof_teller** teller) {
  return give(teller, [&] { return Teller::decode(view_of(file, size)); });
}

oneof_status oneof_poll_describe(const oneof_poll* poll, oneof_bytes** json) {
  return give(json, [&] { return value_of(poll).to_json(); });
}

oneof_status oneof_poll_decode(const void* file, size_t size, oneof_poll** poll) {
  return give(poll, [&] { return Poll::decode(view_of(file, size)); });
}

oneof_status oneof_poll_get_id(const oneof_poll* poll, oneof_bytes** id) {
  return give(id, [&] { return value_of(poll).id(); });
}

oneof_status oneof_poll_get_ring(const oneof_poll* poll, oneof_ring** voters) {
  return give(voters, [&] { return value_of(poll).ring(); });
}

oneof_status oneof_poll_get_suite(const oneof_poll* poll, int* suite) {
  return give_number(suite, [&] { return value_of(poll).suite(); });
}

oneof_status oneof_poll_get_question(const oneof_poll* poll, oneof_bytes** question) {
  return give(question, [&] { return value_of(poll).question(); });
}

oneof_status oneof_poll_get_choices(const oneof_poll* poll, oneof_list** choices) {
  return give(choices, [&] { return value_of(poll).choices(); });
}

oneof_status oneof_vote(const oneof_secret_key* key, const oneof_poll* poll, const char* choice,
                        size_t size, const oneof_options* options, oneof_ballot** ballot) {
  return give(ballot, [&] {
    return vote(value_of(key), value_of(poll), view_of(choice, size), options_of(options));
  });
}

oneof_status oneof_vote_on_paper(const oneof_secret_key* key, const oneof_poll* poll,
                                 const oneof_list* answers, const oneof_options* options,
                                 oneof_ballot** ballot) {
  return give(ballot, [&] {
    Answers texts(value_of(answers).items.size());
    for (std::size_t i = 0; i < texts.size(); ++i)
      texts[i] = texts_in(static_cast<const oneof_list*>(oneof_list_at(answers, i)));
    return vote(value_of(key), value_of(poll), texts, options_of(options));
  });
}

oneof_status oneof_ballot_decode(const void* file, size_t size, oneof_ballot** ballot) {
  return give(ballot, [&] { return Ballot::decode(view_of(file, size)); });
}

oneof_status oneof_ballot_get_receipt(const oneof_ballot* ballot, oneof_bytes** receipt) {
  return give(receipt, [&] { return value_of(ballot).receipt(); });
}

oneof_status oneof_count_ballots(const oneof_poll* poll, const oneof_list* ballots,
                                 const oneof_options* options, oneof_tally** tally) {
  return give_judged(tally, [&] {
    const auto all = sequence_of<oneof_ballot>(ballots);
    return count_ballots(value_of(poll), all.count, all.load, options_of<Counting>(options));
  });
}

oneof_status oneof_verify_ballot(const oneof_poll* poll, const oneof_ballot* ballot,
                                 const oneof_options* options, oneof_bytes** vote) {
  return give(vote, [&] {
    VerifiedBallot found =
        verify_ballot(value_of(poll), value_of(ballot), options_of<Counting>(options));
    expect_valid(found.verdict);
    return std::move(found.vote);
  });
}

oneof_status oneof_count_votes(const oneof_poll* poll, const oneof_list* votes,
                               oneof_tally** tally) {
  return give_judged(tally, [&] { return count_votes(value_of(poll), texts_in(votes)); });
}

oneof_status oneof_tally_describe(const oneof_tally* tally, oneof_bytes** json) {
  return give(json, [&] { return value_of(tally).questions_to_json(); });
}

oneof_status oneof_tally_get_count(const oneof_tally* tally, size_t choice, size_t* count) {
  return give_number(count, [&] {
    if (choice >= value_of(tally).counts.size())
      misuse("the poll has no such choice, or several questions");
    return value_of(tally).counts[choice];
  });
}

oneof_status oneof_tally_get_voters(const oneof_tally* tally, size_t* voters) {
  return give_number(voters, [&] { return value_of(tally).voters; });
}

oneof_status oneof_tally_get_void_voters(const oneof_tally* tally, size_t* voters) {
  return give_number(voters, [&] { return value_of(tally).void_voters; });
}

oneof_status oneof_tally_get_box(const oneof_tally* tally, oneof_bytes** box) {
  return give(box, [&] { return value_of(tally).box; });
}

oneof_status oneof_tally_check_ballot(const oneof_tally* tally, size_t index) {
  return guarded([&] { expect_valid(value_of(tally).results, index); });
}

oneof_status oneof_tally_check_box(const oneof_tally* tally, const char* box, size_t size) {
  return guarded([&] { expect_valid(value_of(tally).check_box(view_of(box, size))); });
}

oneof_status oneof_tally_check_receipt(const oneof_tally* tally, const char* receipt, size_t size) {
  return guarded([&] { expect_valid(value_of(tally).check_receipt(view_of(receipt, size))); });
}

oneof_status oneof_tally_get_choice(const oneof_tally* tally, const char* receipt, size_t size,
                                    oneof_bytes** choice) {
  return give(choice, [&] {
    expect_valid(value_of(tally).check_receipt(view_of(receipt, size)));
    return value_of(tally).choice_of(view_of(receipt, size)).value();
  });
}

}  // extern "C"
