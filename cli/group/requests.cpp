#include "cli/group/requests.hpp"

#include <filesystem>
#include <set>

#include "api/signatures.hpp"
#include "cli/common/batch.hpp"
#include "storage/disk.hpp"

namespace oneof::cli {
namespace {

namespace fs = std::filesystem;

// What an earlier run or a file manager leaves in a folder, such as a bin of deleted requests.
bool is_litter(const fs::path& below) {
  const auto is_hidden = [](const fs::path& part) { return part.native().starts_with('.'); };
  return std::any_of(below.begin(), below.end(), is_hidden) || below.filename() == "Thumbs.db" ||
         below.extension() == ".credential" || below.extension() == ".code";
}

void add_requests(std::vector<Request>& requests, const std::string& path) {
  if (path == "-")
    throw_usage("a request must be a file, since its credential is written beside it");
  if (std::error_code ignored; !fs::is_directory(path, ignored)) {
    const fs::path folder = storage::resolved(storage::folder_of(path));
    return requests.push_back({path, folder / fs::path(path).filename(), true});
  }
  const fs::path folder = storage::resolved(path);
  for (storage::FolderEntry& entry : storage::entries_at(path)) {
    const fs::path below = fs::path(entry.path).lexically_relative(path);
    if (!is_litter(below)) requests.push_back({entry.path, folder / below, false, entry.error});
  }
}

JoinRequest load_request(const Request& request) {
  if (request.error) throw Error(*request.error);
  if (std::error_code ignored;
      !request.is_named && !fs::is_regular_file(fs::symlink_status(request.path, ignored)))
    throw Error(ErrorCode::kMissingInput, "it is a link, a pipe or a device, and was not read");
  return JoinRequest::decode(text_of(storage::read_file(request.path, kMaxSignatureBytes)));
}

}  // namespace

std::vector<Request> read_requests(Session& session, const Words& paths, const Group& group,
                                   bool readmit) {
  std::vector<Request> requests;
  for (const std::string& path : paths) add_requests(requests, path);
  // Take each request once, because a second credential would replace the first and make its code
  // useless. Also skip the credentials, which `admit requests/*` names on a second run.
  std::set<std::string> credentials;
  std::erase_if(requests, [&](const Request& request) {
    return !credentials.insert(request.place + ".credential").second;
  });
  std::erase_if(requests,
                [&](const Request& request) { return credentials.contains(request.place); });
  if (requests.empty()) throw Error(ErrorCode::kMissingInput, "there is no request in that folder");

  const Progress progress = session.terminal.working_on("Checking the requests");
  const auto load = for_batch(progress, requests.size(),
                              [&](std::size_t i) { return load_request(requests[i]); });
  const auto checked =
      check_requests(requests.size(), load, group, {session.options.threads, readmit});
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (const auto* error = std::get_if<Error>(&checked[i])) {
      const std::string advice =
          error->code() == ErrorCode::kRevoked ? "; to admit it again, add --readmit" : "";
      requests[i].error = Error(error->code(), error->what() + advice);
    } else {
      requests[i].applicant = std::get<Applicant>(checked[i]);
      session.input(requests[i].path);
    }
  }
  return requests;
}

void report_rejected(Session& session, std::span<const Request> requests) {
  constexpr std::size_t kMostListed = 20;
  const Request* fatal = nullptr;
  std::size_t rejected = 0;
  for (const Request& request : requests) {
    if (!request.error) continue;
    if (fatal == nullptr && request.is_named) fatal = &request;
    const Failure failure = failure_of(*request.error);
    session.report.append("rejected", {{"file", request.path}, {"error", json_of(failure)}});
    if (++rejected <= kMostListed)
      session.report.say("REJECTED: " + request.path + ": " + failure.message);
  }
  const std::string summary = fmt::format("{} rejected, out of {}", counted(rejected, "file"),
                                          counted(requests.size(), "file"));
  if (rejected == requests.size() && fatal == nullptr) {
    // What stopped a genuine request says more than any junk beside it.
    const auto is_genuine = [](const Request& request) { return !request.applicant.name.empty(); };
    fatal = &*std::ranges::max_element(requests, {}, is_genuine);
  }
  if (fatal != nullptr) {
    const Error& error = fatal->error.value();
    throw Error(error.code(), fmt::format("{}: {}. Nobody was admitted; {}", fatal->path,
                                          message_of(error), summary));
  }
  if (rejected != 0)
    session.report.warn(summary + (rejected > kMostListed ? "; --json lists all" : ""));
}

}  // namespace oneof::cli
