#include "cli/group/credentials.hpp"

#include <filesystem>

#include "storage/disk.hpp"

namespace oneof::cli {

Bound<Delivering> slim_option() {
  return {&Delivering::slim,
          {"--slim", "", "Leave the group file out; the member gets it as anyone does"}};
}

Bound<Delivering> codes_option() {
  return {&Delivering::codes,
          {"--codes", "FOLDER", "Write each code to a file in FOLDER, and print none"}};
}

void deliver(Session& session, const Delivering& arguments, const Group& group,
             const Enrolled& member, const Delivery& to, bool is_reissued) {
  const Issued issued = issue_credential(group, member.member, member.tracing_key,
                                         {session.options.threads, arguments.slim});
  constexpr auto kOwner = storage::Output::Readers::kOwner;
  session.write_document(to.credential, issued.credential, arguments.format, kOwner);
  const std::string code = issued.code.to_string();
  if (to.code) session.write(*to.code, bytes_of(code + "\n"), kOwner);
  session.report.append("credentials",
                        {{"member", member.name},
                         {"public_key", member.member.to_string()},
                         {"path", to.credential.path()},
                         {to.code ? "code_path" : "code", to.code ? to.code->path() : code},
                         {"reissued", is_reissued}});
  session.report.say(fmt::format("Credential for {} ({}): {}", member.name,
                                 member.member.to_string(), to.credential.path()));
  session.report.say("  One-time code: " + (to.code ? "in " + to.code->path() : code));
}

void note_code_channel(Session& session) {
  session.report.note(
      "Send each code apart from its credential, by a confidential channel: whoever has "
      "both can recognise that member's signatures.");
}

Deliveries::Deliveries(Session& session, const Delivering& arguments,
                       const storage::StoredGroup& stored)
    : session_(session),
      arguments_(arguments),
      stored_(stored),
      left_over_(storage::load_unfinished(session.wallet(), stored)) {}

void Deliveries::add(const Member& member, const std::string& path, const std::string& place) try {
  storage::Unfinished files;
  const auto output = [&](const std::string& shown, const std::string& absolute) {
    files.emplace(absolute, member.key);
    return session_.output_at(shown, absolute, left_over_.contains({absolute, member.key}));
  };
  Delivery delivery{output(path + ".credential", place + ".credential"), {}};
  if (arguments_.codes) {
    const std::filesystem::path name = std::filesystem::path(path).filename() += ".code";
    const std::string code_path = *arguments_.codes / name;
    storage::make_parent_folders(code_path);
    const std::string code_place = storage::resolved(*arguments_.codes) / name;
    if (!code_places_.insert(code_place).second)
      throw_usage("another request has the same file name, so both codes would go to " + code_path);
    delivery.code = output(code_path, code_place);
  }
  members_.push_back(member);
  deliveries_.push_back(std::move(delivery));
  files_.merge(files);
} catch (const Error& error) {
  if (error.code() != ErrorCode::kOutputExists) throw;
  throw Error(error.code(),
              error.what() + std::string("; add --force to issue it again under a new code"));
}

void Deliveries::begin() { storage::mark_unfinished(session_.wallet(), stored_, files_); }

void Deliveries::finish(const Group& group, std::span<const Enrolled> enrolled,
                        std::uint32_t previous_roster) {
  const Progress progress = session_.terminal.working_on("Writing the credentials");
  storage::GatheredSyncs syncs;
  for (std::size_t i = 0; i < deliveries_.size(); ++i) {
    if (progress) progress(i, deliveries_.size());
    deliver(session_, arguments_, group, enrolled[i], deliveries_[i],
            enrolled[i].joined <= previous_roster);
  }
  syncs.finish();
  if (const auto failure = storage::take_sync_failure()) session_.report.warn(*failure);
  note_code_channel(session_);
  session_.report.deliver();
  try {
    storage::mark_finished(session_.wallet(), stored_, files_);
  } catch (const Error& error) {
    // The work succeeded and was reported, so this failure is only worth a note.
    session_.report.note(
        fmt::format("warning: the wallet could not record that these credentials were written "
                    "({}), so the same command would replace them without --force",
                    error.what()));
  }
}

}  // namespace oneof::cli
