// Polls, ballots and tallies.
#include "bindings/python/module.hpp"

namespace oneof::python {
namespace {

Poll create_poll(const Ring& voters, std::string_view question,
                 const std::vector<std::string>& choices, const nb::kwargs& keywords) {
  return run(options_of<PollOptions>(keywords),
             [&](auto& options) { return Poll::create(voters, question, choices, options); });
}

Ballot cast_vote(const SecretKey& key, const Poll& poll, std::string_view choice,
                 const nb::kwargs& keywords) {
  return run(options_of(keywords), [&](auto& options) { return vote(key, poll, choice, options); });
}

Tally count(const Poll& poll, const std::vector<Ballot>& ballots, const nb::kwargs& keywords) {
  const auto load = [&](std::size_t i) { return ballots[i]; };
  Tally tally = run(options_of<Counting>(keywords), [&](auto& options) {
    return count_ballots(poll, ballots.size(), load, options);
  });
  expect_valid_ballots(tally);
  return tally;
}

void check_box(const Tally& tally, std::string_view box) { expect_valid(tally.check_box(box)); }

std::string check_receipt(const Tally& tally, std::string_view receipt) {
  expect_valid(tally.check_receipt(receipt));
  return tally.choice_of(receipt).value();
}

}  // namespace

void add_polls(nb::module_& module) {
  file_class<Poll>(module, "Poll")
      .def_static("create", create_poll, "voters"_a, "question"_a, "choices"_a, "options"_a)
      .def_prop_ro("id", &Poll::id)
      .def_prop_ro("ring", &Poll::ring)
      .def_prop_ro("suite", [](const Poll& poll) { return stable_name(poll.suite()); })
      .def_prop_ro("question", &Poll::question)
      .def_prop_ro("choices", &Poll::choices);
  file_class<Ballot>(module, "Ballot").def_prop_ro("receipt", &Ballot::receipt);
  nb::class_<Tally>(module, "Tally", nb::is_final())
      .def_ro("counts", &Tally::counts)
      .def_ro("voters", &Tally::voters)
      .def_ro("void_voters", &Tally::void_voters)
      .def_ro("box", &Tally::box)
      .def_prop_ro("failures", [](const Tally& tally) { return failures_in(tally.results); })
      .def("check_box", check_box, "box"_a)
      .def("check_receipt", check_receipt, "receipt"_a);
  module.def("vote", cast_vote, "key"_a, "poll"_a, "choice"_a, "options"_a);
  module.def("count_ballots", count, "poll"_a, "ballots"_a, "options"_a);
}

}  // namespace oneof::python
