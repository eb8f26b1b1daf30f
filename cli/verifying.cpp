#include "cli/verifying.hpp"

#include <fmt/ranges.h>

#include <unistd.h>

#include <filesystem>
#include <set>

#include "api/letters.hpp"
#include "cli/batch.hpp"
#include "cli/lookup.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"

namespace oneof::cli {
namespace {

// A batch of one.
Batch verify_with_opening(const std::function<SignedMessage(std::size_t)>& load,
                          const Expected& expected, const Options& options) {
  Batch batch;
  try {
    const auto [signature, message] = load(0);
    batch.results.emplace_back(
        verify(*expected.opening, signature, std::get<Group>(expected.signers), message, options));
  } catch (const Error& error) {
    batch.results.emplace_back(error);
  }
  return batch;
}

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

void report_total(Report& report, std::size_t valid, const Batch& batch, const Options& options,
                  bool same_signer) {
  std::string total = fmt::format("{} of {} valid", valid, counted(batch.results.size(), "file"));
  if (same_signer) {
    if (batch.verdict == Verdict::kValid) total += ", all by one signer";
  } else if (options.scope || !batch.shared_tags.empty()) {
    // Without a scope, no count of tags says anything about the number of signers.
    total += fmt::format("; {} repeated", counted(batch.shared_tags.size(), "tag"));
  }
  const bool has_one_pen_name =
      batch.pen_names.size() == 1 && batch.pen_names.begin()->second.size() == valid;
  if (!same_signer && !batch.pen_names.empty())
    total += has_one_pen_name ? ", under one pen name" : ", but not shown to be from one source";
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

Outcome Loaded::outcome(std::size_t i, const Result& result, const Expected& expected) const {
  if (const auto* verdict = std::get_if<Verdict>(&result)) {
    return outcome_of(*verdict, signatures_[i].value().second, expected);
  }
  Failure failure = failure_of(std::get<Error>(result));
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

std::size_t report_each(Report& report, const Words& files, std::span<const Result> results,
                        const Loaded& loaded, const Expected& expected) {
  std::size_t valid = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Outcome outcome = loaded.outcome(i, results[i], expected);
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

std::function<SignedMessage(std::size_t)> message_loader(
    Session& session, const Words& files, const std::optional<std::string>& signature,
    Loaded& loaded) {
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
                  const Expected& expected, const Options& options, bool same_signer) {
  const bool is_alone = files.size() == 1;
  Loaded loaded(files.size());
  const auto load = message_loader(session, files, signature, loaded);
  const Batch batch = expected.opening ? verify_with_opening(load, expected, options)
                      : same_signer
                          ? verify_same_signer(files.size(), load, expected.signers, options)
                          : verify_many(files.size(), load, expected.signers, options);
  Report& report = session.report;
  if (is_alone) {
    report_alone(report, files[0], files[0], loaded.outcome(0, batch.results[0], expected));
  } else {
    const std::size_t valid = report_each(report, files, batch.results, loaded, expected);
    report_shared_tags(report, files, batch);
    report_pen_names(report, files, batch);
    report_total(report, valid, batch, options, same_signer);
  }
  if (batch.verdict == Verdict::kNotSameSigner) {
    report.fail(failure_of(
        batch.verdict, std::string("nothing shows that one member signed all: that takes one ") +
                           (options.scope ? "tag" : "pen name") + " on every file"));
  }
}

void verify_attached(Session& session, const std::string& file, const std::string& path,
                     const Expected& expected, const Options& options) {
  const storage::Output output = session.output(path);
  session.terminal.working_on("Verifying");
  const Signature signature = read_signature(file);
  const auto [verdict, message] = storage::naming_file(file, [&] {
    return expected.opening
               ? extract(*expected.opening, signature, std::get<Group>(expected.signers), options)
               : extract(signature, expected.signers, options);
  });
  if (verdict == Verdict::kValid) {
    write_message(session, output, message.value());
    session.report["path"] = output.path();
  }
  // Armor ignores the text around it, so the verdict must not name the file that holds it.
  report_alone(session.report, file,
               "the message extracted to " + (path == "-" ? "standard output" : path),
               outcome_of(verdict, facts_of(signature), expected));
}

}  // namespace oneof::cli
