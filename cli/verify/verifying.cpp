#include "cli/verify/verifying.hpp"

#include <fmt/ranges.h>

#include <unistd.h>

#include <filesystem>
#include <set>

#include "cli/common/batch.hpp"
#include "cli/common/lookup.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"

namespace oneof::cli {
namespace {

void report_alone(Report& report, const std::string& file, const std::string& subject,
                  const Outcome& outcome) {
  report_result(report, file, outcome);
  report.add_fields(outcome.fields);
  report["shared_tags"] = Json::array();
  if (outcome.failure) return report.fail(*outcome.failure);
  report.say(fmt::format("Valid: {} was {}", subject, outcome.summary));
}

void report_pen_names(Report& report, const Words& files, const Batch& batch) {
  report["pen_names"] = Json::array();
  std::vector<bool> has_name(files.size());
  for (const auto& [name, numbers] : batch.pen_names) {
    Words bearing;
    for (const std::size_t i : numbers) {
      bearing.push_back(files[i]);
      has_name[i] = true;
    }
    report["pen_names"].push_back({{"pen_name", name}, {"files", bearing}});
    report.say(fmt::format("Pen name {}: {}", name, fmt::join(bearing, ", ")));
  }
  Words nameless;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!has_name[i] && is_valid(batch.results[i])) nameless.push_back(files[i]);
  }
  if (!batch.pen_names.empty() && !nameless.empty())
    report.say(fmt::format("No pen name: {}", fmt::join(nameless, ", ")));
}

void report_total(Report& report, std::size_t valid, const Batch& batch, const Expected& expected) {
  std::string total = fmt::format("{} of {} valid", valid, counted(batch.results.size(), "file"));
  if (expected.is_same_signer) {
    if (batch.verdict == Verdict::kValid) {
      report["common_members"] = batch.common_members;
      total += ", all by one signer among " + counted(batch.common_members, "member");
    }
  } else if (expected.has_scope || !batch.shared_tags.empty()) {
    // Without a scope, no count of tags says anything about the number of signers.
    total += fmt::format("; {} repeated", counted(batch.shared_tags.size(), "tag"));
  } else if (!batch.pen_names.empty()) {
    const bool has_one_name = batch.pen_names.begin()->second.size() == valid;
    total += has_one_name ? ", under one pen name" : ", but not shown to be from one source";
  }
  if (batch.verdict == Verdict::kValid) return report.say(total + ".");
  if (batch.verdict != Verdict::kNotSameSigner) report.fail(failure_of(batch.verdict, total));
}

// Standard output may be a terminal or a JSON string, where a stranger's bytes must stay text.
void write_message(Session& session, const storage::Output& output, const std::string& message) {
  if (output.path() == "-" && session.report.is_json()) {
    if (!is_utf8(message))
      throw_usage("the message is not text, so JSON cannot hold it; extract it to a file");
  } else if (output.path() == "-" && isatty(STDOUT_FILENO) != 0) {
    for (std::string_view rest = message; !rest.empty();)
      session.report.say("> " + std::string(take_line(rest)));
    return;
  }
  session.write(output, bytes_of(message));
}

}  // namespace

Outcome Loaded::outcome(std::size_t i, const Batch& batch, const Expected& expected) const {
  if (const auto& shown = batch.shown[i]) return valid_outcome(*shown, expected);
  if (const auto* verdict = std::get_if<Verdict>(&batch.results[i]))
    return refused_outcome(*verdict, signatures_[i].value().second, expected);
  Failure failure = failure_of(std::get<Error>(batch.results[i]));
  if (signatures_[i])
    failure.message = storage::shown_name(signatures_[i]->first) + ": " + failure.message;
  return {.summary = {}, .failure = failure};
}

void report_result(Report& report, const std::string& file, const Outcome& outcome) {
  if (!report.is_json()) return;
  Json& result = report["results"].emplace_back(outcome.fields);
  result["file"] = file;
  result["ok"] = !outcome.failure;
  if (outcome.failure) result["error"] = json_of(*outcome.failure);
}

std::size_t report_each(Report& report, const Words& files, const Batch& batch,
                        const Loaded& loaded, const Expected& expected) {
  std::size_t valid = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Outcome outcome = loaded.outcome(i, batch, expected);
    report_result(report, files[i], outcome);
    // The verdict comes first, so that no file name can fake it.
    report.say(outcome.failure
                   ? fmt::format("NOT VALID: {}: {}", files[i], outcome.failure->message)
                   : fmt::format("Valid: {} was {}", files[i], outcome.summary));
    if (!outcome.failure) ++valid;
  }
  return valid;
}

void report_shared_tags(Report& report, const Words& files, const Batch& batch) {
  report["shared_tags"] = Json::array();
  for (const auto& [tag, numbers] : batch.shared_tags) {
    Words sharing;
    for (const std::size_t i : numbers) sharing.push_back(files[i]);
    report["shared_tags"].push_back({{"tag", tag}, {"files", sharing}});
    report.say(fmt::format("SAME SIGNER: {} (tag {})", fmt::join(sharing, ", "), tag));
  }
}

Words message_files(Session& session, Words files) {
  const auto plain_path = [](const std::string& file) {
    return std::filesystem::path(file).lexically_normal().string();
  };
  std::set<std::string> taken;
  for (const std::string& file : files) taken.insert(plain_path(session.input(file) + ".oneof"));
  std::erase_if(files,
                [&](const std::string& file) { return !taken.insert(plain_path(file)).second; });
  if (files.empty()) throw_usage("FILE is missing");
  return files;
}

Loader<SignedMessage> message_loader(Session& session, const Words& files,
                                     const std::optional<std::string>& signature, Loaded& loaded) {
  const Progress progress = session.terminal.working_on("Verifying");
  return for_batch(progress, files.size(), [&files, signature, &loaded, progress](std::size_t i) {
    const std::string path = signature_path(signature, files[i]);
    SignedMessage item{read_signature(path),
                       storage::hash_message(files[i], files.size() == 1 ? progress : Progress())};
    loaded.keep(i, path, item.signature);
    return item;
  });
}

void verify_files(Session& session, const Words& files, const std::optional<std::string>& signature,
                  const Expected& expected, const CheckBatch& check) {
  Loaded loaded(files.size());
  const Batch batch = check(files.size(), message_loader(session, files, signature, loaded));
  Report& report = session.report;
  if (files.size() == 1) {
    report_alone(report, files[0], files[0], loaded.outcome(0, batch, expected));
  } else {
    const std::size_t valid = report_each(report, files, batch, loaded, expected);
    report_shared_tags(report, files, batch);
    report_pen_names(report, files, batch);
    report_total(report, valid, batch, expected);
  }
  if (batch.verdict == Verdict::kNotSameSigner) {
    report.fail(failure_of(
        batch.verdict,
        std::string(
            "nothing shows that one member signed all these files, which would need the same ") +
            (expected.has_scope ? "tag" : "pen name") + " on every file"));
  }
}

void verify_attached(Session& session, const std::string& file, const std::string& path,
                     const Expected& expected, const Verifier& verifier) {
  const storage::Output output = session.output(path);
  session.terminal.working_on("Verifying");
  const Signature signature = read_signature(file);
  const Extracted extracted =
      storage::naming_file(file, [&] { return extract(signature, verifier); });
  if (extracted.message) {
    write_message(session, output, *extracted.message);
    session.report["path"] = output.path();
  }
  // The verdict names the extracted message, and not the file, because any text around the armor is
  // not signed.
  report_alone(session.report, file,
               "the message extracted to " + (path == "-" ? "standard output" : path),
               extracted.shown
                   ? valid_outcome(*extracted.shown, expected)
                   : refused_outcome(extracted.verdict, signature.unverified_claims(), expected));
}

}  // namespace oneof::cli
