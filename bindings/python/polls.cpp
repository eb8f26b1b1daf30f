// Polls, ballots and tallies.
#include "bindings/python/module.hpp"

namespace oneof::python {
namespace {

Poll create_poll(const Ring& voters, std::string_view question,
                 const std::vector<std::string>& choices, const nb::kwargs& keywords) {
  return run(options_of<PollOptions>(keywords),
             [&](auto& options) { return Poll::create(voters, question, choices, options); });
}

Poll create_with_paper(const Ring& voters, nb::handle paper, const std::vector<Teller>& tellers,
                       const std::optional<std::string>& closes, const nb::kwargs& keywords) {
  const nb::object text = nb::isinstance<nb::dict>(paper)
                              ? nb::module_::import_("json").attr("dumps")(paper)
                              : nb::borrow(paper);
  const Borrowed file(text);
  return run(
      options_of<PollOptions>(keywords, {.tellers = tellers, .closes = closes}),
      [&](auto& options) { return Poll::create(voters, parse_paper(file.view()), options); });
}

Teller create_teller(const SecretKey& key, std::string_view name, const nb::kwargs& keywords) {
  return run(options_of(keywords),
             [&](auto& options) { return Teller::create(key, name, options); });
}

Ballot cast_vote(const SecretKey& key, const Poll& poll,
                 const std::variant<std::string_view, Answers>& choice,
                 const nb::kwargs& keywords) {
  return run(options_of(keywords), [&](auto& options) {
    return std::visit([&](auto& given) { return vote(key, poll, given, options); }, choice);
  });
}

Tally count_in_bundle(const Poll& poll, const Bundle& bundle, const nb::kwargs& keywords) {
  Interrupts interrupts;
  Tally tally = run(interrupts.watching(options_of<BundleOptions>(keywords)),
                    [&](auto& options) { return count_bundle(poll, bundle, options); });
  expect_valid_ballots(tally);
  return tally;
}

Tally count(const Poll& poll, const std::vector<Ballot>& ballots, const nb::kwargs& keywords) {
  Interrupts interrupts;
  const auto load = interrupts.loader_of(ballots);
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

Answers answers_of(const Tally& tally, std::string_view receipt) {
  expect_valid(tally.check_receipt(receipt));
  return tally.answers_of(receipt).value();
}

}  // namespace

void add_polls(nb::module_& module) {
  file_class<Teller>(module, "Teller")
      .def_static("create", create_teller, "key"_a, "name"_a, "options"_a)
      .def_prop_ro("name", &Teller::name)
      .def_prop_ro("key", &Teller::key);
  file_class<Poll>(module, "Poll")
      .def_static("create", create_poll, "voters"_a, "question"_a, "choices"_a, "options"_a)
      .def_static("create_with_paper", create_with_paper, "voters"_a, "paper"_a, nb::kw_only(),
                  "tellers"_a = nb::tuple(), "closes"_a = nb::none(), "options"_a)
      .def_prop_ro(
          "questions",
          [](const Poll& poll) { return nb::object(from_json(poll.to_json())["questions"]); })
      .def_prop_ro("tellers", &Poll::tellers)
      .def_prop_ro("closes", &Poll::closes)
      .def_prop_ro("id", &Poll::id)
      .def_prop_ro("ring", &Poll::ring)
      .def_prop_ro("suite", [](const Poll& poll) { return stable_name(poll.suite()); })
      .def_prop_ro("question", &Poll::question)
      .def_prop_ro("choices", &Poll::choices);
  file_class<Ballot>(module, "Ballot").def_prop_ro("receipt", &Ballot::receipt);
  nb::class_<Tally>(module, "Tally", nb::is_final())
      .def_prop_ro("questions",
                   [](const Tally& tally) { return from_json(tally.questions_to_json()); })
      .def_ro("counts", &Tally::counts)
      .def_ro("voters", &Tally::voters)
      .def_ro("void_voters", &Tally::void_voters)
      .def_ro("box", &Tally::box)
      .def_prop_ro("failures", [](const Tally& tally) { return failures_in(tally.results); })
      .def("answers_of", answers_of, "receipt"_a)
      .def("check_box", check_box, "box"_a)
      .def("check_receipt", check_receipt, "receipt"_a);
  module.def("vote", cast_vote, "key"_a, "poll"_a, "choice"_a, "options"_a);
  module.def("count_ballots", count, "poll"_a, "ballots"_a, "options"_a);
  module.def("count_bundle", count_in_bundle, "poll"_a, "bundle"_a, "options"_a);
}

}  // namespace oneof::python
