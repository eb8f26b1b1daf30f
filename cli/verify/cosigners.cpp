// `oneof verify --at-least`.
#include "cli/common/arrivals.hpp"
#include "cli/common/batch.hpp"
#include "cli/common/lookup.hpp"
#include "cli/verify/verifying.hpp"

namespace oneof::cli {

void verify_cosigners(Session& session, const std::string& file, const Words& signatures,
                      std::size_t at_least, const RingSigners& ring, const CosignerDemands& demands,
                      Expected expected) {
  expected.is_cosignature = true;
  const Message message = session.hash_message(file);
  // A ring id does not tell the ring's size, and the rosters of a list have many.
  const auto* keys = std::get_if<Ring>(&ring);
  session.terminal.working_on("Looking for co-signatures");
  Arrivals arrivals(signatures, {"cosignature", keys != nullptr ? keys->size() : UINT32_MAX},
                    "signature");
  const Words& names = arrivals.places();
  const Progress progress = session.terminal.working_on("Verifying");
  Loaded loaded(names.size());
  const auto load = for_batch(progress, names.size(), [&](std::size_t i) {
    Signature signature = Signature::decode(text_of(arrivals.take(i)));
    loaded.keep(i, names[i], signature);
    return signature;
  });
  const Batch batch = verify_cosigned(names.size(), load, ring, message, at_least, demands);

  Report& report = session.report;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Outcome outcome = loaded.outcome(i, batch, expected);
    report_result(report, names[i], outcome);
    if (outcome.failure)
      report.say(fmt::format("NOT COUNTED: {}: {}", names[i], outcome.failure->message));
  }
  report_shared_tags(report, names, batch);
  report["ring_id"] = expected.ring_id;
  std::string place = "of the ring " + expected.ring_id;
  if (expected.list) {
    const RingRoster roster = expected.list->about(expected.roster);
    report.add_fields(
        {{"list_id", expected.list->id()}, {"roster", roster.number}, {"date", roster.date}});
    place = place_in_list(expected.list->id(), roster.number, roster.date);
  }
  report["signers"] = batch.signers;
  const std::string signers = counted(batch.signers, "member") + " " + place;
  if (batch.verdict == Verdict::kValid)
    return report.say(fmt::format("Valid: {} was co-signed by {}", file, signers));
  report.fail(failure_of(
      batch.verdict, fmt::format("{} co-signed, and --at-least demands {}", signers, at_least)));
}

}  // namespace oneof::cli
