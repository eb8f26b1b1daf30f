// The collector's and the tellers' commands, and the voter's check of the collector.
#include "cli/common/arrivals.hpp"
#include "cli/common/lookup.hpp"
#include "cli/poll/bundle_files.hpp"
#include "storage/spool.hpp"
#include "storage/wallet/votes.hpp"

namespace oneof::cli {
namespace {

struct PollCollect : AnyPoll {
  Words files;
  std::string output;
};

struct AnyBundle : AnyPoll {
  std::string bundle;
};

struct PollCheck : AnyBundle {
  std::string file;
};

struct PollUnwrap : AnyBundle {
  std::string published;
  bool never_unwrapped = false;
  std::string output;
};

void poll_collect(Session& session, const PollCollect& arguments) {
  const auto poll = session.read<Poll>(arguments.poll);
  check_ballot_paths(session, arguments.files);
  const storage::Output output = bundle_output(session, arguments.output);
  // A mailbox can only be read in its own order, and a bundle is written in another.
  storage::Spool spool(output.path());
  session.terminal.working_on("Looking for ballots");
  const Arrivals arrivals(arguments.files, {"ballot", poll.ring().size()}, "ballot", &spool);
  const Words& places = arrivals.places();
  const Progress progress = session.terminal.working_on("Collecting");
  const auto load = [&](std::size_t i) { return Ballot::decode(text_of(arrivals.spooled(i))); };
  const auto [bundle, results] =
      collect(poll, places.size(), load, {session.options.threads, progress});

  Report& report = session.report;
  report["rejected"] = Json::array();
  const auto taken = static_cast<std::size_t>(std::ranges::count_if(results, is_valid));
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!is_valid(results[i])) report_rejected(report, places[i], results[i]);
  }
  if (taken == 0 && !places.empty())
    return report.fail(
        failure_of(Verdict::kNoValidBallot, "nothing there is a ballot of this poll"));
  write_bundle(session, output, bundle);
  report_poll(session, poll);
  report_stages(report, poll, bundle);
  report["copies"] = taken - bundle.size();
  report.say(fmt::format("{} left out; {} rejected.", counted(taken - bundle.size(), "repeat"),
                         counted(places.size() - taken, "file")));
  report.note("Publish the bundle and its digest in one place that all voters see.");
}

void poll_check(Session& session, const PollCheck& arguments) {
  const auto poll = session.read<Poll>(arguments.poll);
  const auto ballot = session.read<Ballot>(arguments.file);
  const Bundle bundle = read_bundle(session, arguments.bundle);
  const Verdict verdict = check_collected(poll, bundle, ballot);
  report_poll(session, poll);
  report_stages(session.report, poll, bundle);
  if (verdict == Verdict::kValid) {
    return session.report.say(
        "Yours is in this bundle. Compare the bundle's digest with the published one.");
  }
  session.report.fail(
      verdict != Verdict::kBallotAbsent
          ? rejection_of(verdict)
          : failure_of(verdict, "yours is not in this bundle; tell the collector and the tellers"));
}

// If the wallet has another teller's key, the library says whose turn it is.
PublicKey own_teller_key(Session& session, const Poll& poll, const Teller& next) {
  std::vector<Teller> tellers = poll.tellers();
  tellers.insert(tellers.begin(), next);
  for (const Teller& teller : tellers) {
    const auto known = storage::find_known_key(session.wallet(), teller.key());
    if (known && known->is_own) return teller.key();
  }
  throw Error(
      ErrorCode::kNotAMember,
      "this wallet has no key of a teller of this poll; it is the turn of '" + next.name() + "'");
}

void poll_unwrap(Session& session, const PollUnwrap& arguments) {
  const auto poll = session.read<Poll>(arguments.poll);
  // Writing reads the input in the order of the output, which would show the shuffle to the host of
  // a shared folder. The wallet's disk is the one that the teller trusts already.
  session.wallet();
  const Bundle input = read_bundle(session, arguments.bundle, session.wallet_path());
  const PublicKey key =
      own_teller_key(session, poll, next_teller(poll, input, arguments.published));
  const storage::Output output = bundle_output(session, arguments.output);
  const SecretKey secret = session.unlocked_wallet().secret(key);
  const auto remember = [&](const std::string& digest) {
    session.vouching(ErrorCode::kMayHaveUnwrapped, arguments.never_unwrapped,
                     "Are you sure that no copy of this key has?", [&](bool has_never_unwrapped) {
                       storage::record_input(session.wallet(), poll, key, digest,
                                             has_never_unwrapped);
                     });
    session.terminal.working_on("Unwrapping");
  };
  const Progress progress = session.terminal.working_on("Unwrapping");
  const Bundle bundle = unwrap(secret, poll, input, arguments.published, remember,
                               {session.options.threads, progress});
  write_bundle(session, output, bundle);
  report_poll(session, poll);
  report_stages(session.report, poll, bundle);

  // The fewer envelopes are left, the less a shuffle hides.
  const std::vector<BundleStage> stages = bundle.stages();
  if (bundle.size() < stages[0].entries) {
    session.report.warn(fmt::format(
        "only {} of the {} published envelopes are left. A few may have been junk. If many are "
        "missing, someone may be trying to learn one person's vote, so do not pass this bundle on",
        bundle.size(), stages[0].entries));
  }
  const std::vector<Teller> tellers = poll.tellers();
  session.report.note(
      stages.size() > tellers.size()
          ? "You were the last teller. Publish this bundle, so that anyone can count it."
          : "Pass this bundle to the next teller, '" + tellers[stages.size() - 1].name() + "'.");
}

}  // namespace

Commands bundle_commands() {
  return {
      command(
          "poll collect", "Gather the envelopes or ballots that arrived into a bundle",
          "oneof poll collect motion.poll inbox.mbox -o motion.bundle",
          {poll_option(),
           {&PollCollect::files,
            {"FILE", "", "A ballot, or a folder, mail, mailbox or archive of them", Count::kSome}},
           {&PollCollect::output, {"-o,--output", "PATH", "The bundle"}}},
          poll_collect),
      command("poll check", "Check that your envelope is in the published bundle",
              "oneof poll check motion.poll motion.bundle my.envelope",
              {poll_option(),
               {&PollCheck::bundle, {"BUNDLE", "", "The bundle that the collector published"}},
               {&PollCheck::file, {"FILE", "", "The envelope or ballot that you sent"}}},
              poll_check),
      command("poll unwrap", "As a teller, take your layer off the envelopes and shuffle them",
              "oneof poll unwrap motion.poll motion.bundle --bundle DIGEST -o ana.bundle",
              {poll_option(),
               {&PollUnwrap::bundle,
                {"BUNDLE", "", "The published bundle, or that of the teller before you"}},
               {&PollUnwrap::published,
                {"--bundle", "DIGEST", "The digest that the collector published"}},
               {&PollUnwrap::never_unwrapped,
                {"--never-unwrapped", "",
                 "Confirm that no copy of your key has unwrapped a bundle of this poll"}},
               {&PollUnwrap::output, {"-o,--output", "PATH", "The bundle to pass on"}}},
              poll_unwrap),
  };
}

}  // namespace oneof::cli
