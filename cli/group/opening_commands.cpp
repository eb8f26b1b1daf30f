// Tracing group signatures, and the record of it.
#include "cli/group/managing.hpp"
#include "cli/verify/verifying.hpp"
#include "core/base/encoding.hpp"
#include "storage/wallet/openings.hpp"

namespace oneof::cli {
namespace {

struct Open : ManagedGroup, WithSuite, WithFormat {
  Words files;
  std::optional<std::string> signature;
  std::optional<std::string> proof;
  std::optional<std::string> reason;
};

struct GroupOpenings : ManagedGroup {
  bool no_names = false;
};

// The result of tracing one file. It is reported only after the wallet has recorded it.
struct Trace {
  std::optional<Failure> failure;
  std::optional<RecordedOpening> opening = {};
  std::optional<Opening> proof = {};
};

Json opening_fields(const storage::NamedOpening& opening, bool with_signer = true) {
  Json fields{{"roster", opening.roster},
              {"message_sha256", to_hex(opening.message.sha256)},
              {"time", opening.time},
              {"reason", opening.reason}};
  if (with_signer)
    fields.update({{"member", opening.name}, {"public_key", opening.member.to_string()}});
  return fields;
}

void group_openings(Session& session, const GroupOpenings& arguments) {
  storage::Wallet& wallet = session.wallet();
  session.report["openings"] = Json::array();
  for (const storage::NamedOpening& opening :
       storage::list_openings(wallet, storage::load_once_managed_group(wallet, arguments.group))) {
    session.report.append("openings", opening_fields(opening, !arguments.no_names));
    const std::string signer = opening.name.empty() ? opening.member.to_string() : opening.name;
    session.report.say(fmt::format("{} roster {} message {}{} ({})", opening.time, opening.roster,
                                   to_hex(opening.message.sha256),
                                   arguments.no_names ? "" : ": " + signer,
                                   opening.reason.empty() ? "no reason given" : opening.reason));
  }
}

// A problem with the file becomes its result. A problem with the wallet is thrown, and stops the
// command.
Trace trace_file(Session& session, const Open& arguments, const std::string& file,
                 const Group& group, const TracingKeySource& tracing_keys) {
  std::optional<SignedMessage> item;
  try {
    item = {read_signature(signature_path(arguments.signature, file)), session.hash_message(file)};
  } catch (const Error& error) {
    return {failure_of(error)};
  }
  session.terminal.working_on("Opening");
  const Tracing options{session.options.threads, arguments.suite.value_or(Suite::kKkw)};
  const auto [verdict, signer] =
      find_signer(item->signature, group, item->message, tracing_keys, options);
  if (verdict == Verdict::kWrongKind) {
    return {failure_of(verdict, fmt::format("it is a {}, which nobody can trace",
                                            item->signature.unverified_claims().description))};
  }
  if (verdict != Verdict::kValid) return {failure_of(verdict)};
  if (!signer) {
    return {
        failure_of(Error(ErrorCode::kNotFound,
                         "the wallet lacks the signer's tracing key; restore a backup that is "
                         "newer than their tracing seed, or take over a handover that has it"))};
  }
  Trace trace{
      {}, {{signer->tracing, signer->roster, item->message, "", arguments.reason.value_or("")}}};
  if (arguments.proof) trace.proof = prove_opening(item->signature, *signer, options);
  return trace;
}

void report_traces(Report& report, const Words& files, std::span<const Trace> traces,
                   std::span<const storage::NamedOpening> recorded) {
  const bool is_alone = files.size() == 1;
  std::size_t opened = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (const auto& failure = traces[i].failure) {
      report_result(report, files[i], {.summary = {}, .failure = failure});
      if (is_alone) return report.fail(*failure);
      report.say(fmt::format("NOT OPENED: {}: {}", files[i], failure->message));
      continue;
    }
    const storage::NamedOpening& opening = recorded[opened++];
    report_result(report, files[i],
                  {.fields = opening_fields(opening), .summary = {}, .failure = {}});
    if (is_alone) report.add_fields(opening_fields(opening));
    // The key comes first, so that a member's name or a file name cannot imitate it.
    report.say(fmt::format(
        "Signed under roster {} by {}{}{}", opening.roster, opening.member.to_string(),
        opening.name.empty() ? "" : ": " + opening.name, is_alone ? "" : " (" + files[i] + ")"));
  }
  if (opened == files.size()) return;
  report.fail(failure_of(Verdict::kNotAllValid,
                         fmt::format("{} of {} opened", opened, counted(files.size(), "file"))));
}

void open_signatures(Session& session, const Open& arguments) {
  only_with({"--suite", arguments.suite}, {"--proof", arguments.proof});
  const storage::StoredGroup stored = managed_group(session, arguments);
  const Words files = message_files(session, arguments.files);
  if (files.size() > 1 && (arguments.signature || arguments.proof))
    throw_usage("-s and --proof go with one FILE");
  check_reason(arguments.reason.value_or(""));
  std::optional<storage::Output> proof_output;
  if (files.size() == 1) session.input(signature_path(arguments.signature, files[0]));
  if (arguments.proof) proof_output = session.output(*arguments.proof);

  std::optional<TracingKeys> keys;
  const auto tracing_keys = [&]() -> const TracingKeys& {
    if (!keys) keys = tracing_keys_of(session, stored);
    return *keys;
  };
  std::vector<Trace> traces;
  std::vector<RecordedOpening> openings;
  for (const std::string& file : files) {
    traces.push_back(trace_file(session, arguments, file, stored.group, tracing_keys));
    if (const auto& opening = traces.back().opening) openings.push_back(*opening);
  }
  std::vector<storage::NamedOpening> recorded;
  if (!openings.empty()) recorded = storage::record_openings(session.wallet(), stored, openings);
  if (const auto& proof = traces[0].proof; proof && proof_output) {
    session.write_document(*proof_output, *proof, arguments.format);
    session.report["path"] = proof_output->path();
  }
  session.report["group_id"] = stored.group.id();
  report_traces(session.report, files, traces, recorded);
}

}  // namespace

Commands opening_commands() {
  return {
      command("group openings", "List the signatures that you have traced",
              "oneof group openings board",
              {managed_group_option(),
               {&GroupOpenings::no_names,
                {"--no-names", "", "Leave out who signed, as for an auditor"}}},
              group_openings),
      command(
          "open", "As a group's manager, trace signatures to their signers",
          "oneof open memo.pdf --group board --reason 'court order' --proof memo.opening",
          {{&Open::files, {"FILE", "", "The messages; - is standard input", Count::kSome}},
           {&Open::group, {"--group", "GROUP", managed_group_option().option.help}},
           {&Open::signature, signature_option()},
           {&Open::proof, {"--proof", "OUT", "Write a proof of the result that anyone can check"}},
           suite_option("The suite of that proof (default: kkw)"),
           {&Open::reason, {"--reason", "TEXT", "Why, for the wallet's record"}},
           format_option()},
          open_signatures),
  };
}

}  // namespace oneof::cli
