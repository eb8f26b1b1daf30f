#include "cli/common/arrivals.hpp"

#include <fmt/format.h>

namespace oneof::cli {
namespace {

// Such as a full disk under the spool, which is no fault of the file at hand.
bool is_own_failure(const Error& error) {
  return error.code() == ErrorCode::kDiskFull || error.code() == ErrorCode::kSystem;
}

}  // namespace

Arrivals::Arrivals(const std::vector<std::string>& paths, const Sought& sought, std::string noun,
                   storage::Spool* spool)
    : sought_(sought), noun_(std::move(noun)), spool_(spool) {
  for (const std::string& path : paths) {
    try {
      list_all_at(path);
    } catch (const Error& error) {
      // If the only path is unreadable, fail rather than count nothing. One path among many may be
      // a stranger's file that a glob named, so it is rejected alone.
      if (paths.size() == 1 || is_own_failure(error)) throw;
      reject(path, error);
    }
  }
}

void Arrivals::list_all_at(const std::string& path) {
  // Read only the pipes that the shell passes. A pipe in a folder may be a stranger's, and never
  // end.
  const bool is_from_shell = path == "-" || path.starts_with("/dev/") || path.starts_with("/proc/");
  if (is_from_shell && storage::is_pipe_or_device(path))
    return list({path, std::make_shared<const SecretBytes>(storage::read_file(path, kFileLimit))});
  for (storage::FolderEntry& entry : storage::entries_at(path)) {
    if (entry.error) {
      reject(entry.path, *entry.error);
    } else {
      list({std::move(entry.path), nullptr});
    }
  }
}

void Arrivals::list(File file) {
  // Limit the rejections that we list, so that a file full of scraps cannot cost far more memory
  // than its size. Ballots after the limit still count.
  constexpr std::size_t kMaxRejectionsListed = 10'000;
  std::size_t rejections = 0;
  const std::unique_ptr<Finds> finds = open(file);
  while (const std::optional<FoundBlock> found = finds->next()) {
    const auto* error = std::get_if<Error>(&found->binary);
    if (error == nullptr) {
      places_.push_back(found->place);
      if (spool_ != nullptr) spool_->add(std::get<SecretBytes>(found->binary));
    } else if (++rejections <= kMaxRejectionsListed) {
      reject(found->place, *error);
    }
  }
  if (rejections > kMaxRejectionsListed) {
    reject(file.path, Error(ErrorCode::kOverLimit,
                            fmt::format("{} more parts of it cannot be counted, too many to list",
                                        rejections - kMaxRejectionsListed)));
  }
  file.end = places_.size();
  files_.push_back(std::move(file));
}

void Arrivals::reject(const std::string& place, const Error& error) {
  rejected_.emplace(places_.size(), error);
  places_.push_back(place);
  if (spool_ != nullptr) spool_->add({});
}

void Arrivals::check_not_rejected(std::size_t number) const {
  if (const auto found = rejected_.find(number); found != rejected_.end())
    throw Error(found->second);
}

Bytes Arrivals::spooled(std::size_t number) const {
  check_not_rejected(number);
  return spool_->piece(number);
}

std::unique_ptr<Finds> Arrivals::open(const File& file) const {
  const auto finds_in = [&](std::variant<unpack::Input, Error> contents) {
    return std::make_unique<Finds>(unpack::Part{file.path, std::move(contents)}, sought_, noun_);
  };
  try {
    return finds_in(file.piped ? unpack::Input(*file.piped)
                               : unpack::Input(storage::open_regular_file(file.path)));
  } catch (const Error& error) {
    return finds_in(error);
  }
}

SecretBytes Arrivals::take(std::size_t number) {
  check_not_rejected(number);
  const std::scoped_lock lock(mutex_);
  for (; next_number_ <= number; ++next_number_) {
    if (!rejected_.contains(next_number_))
      read_ahead_.emplace(next_number_, read_again(next_number_));
  }
  std::variant<SecretBytes, Error> item = std::move(read_ahead_.at(number));
  read_ahead_.erase(number);
  if (const auto* error = std::get_if<Error>(&item)) throw Error(*error);
  return std::get<SecretBytes>(std::move(item));
}

std::variant<SecretBytes, Error> Arrivals::read_again(std::size_t number) {
  for (; files_[file_number_].end <= number; ++file_number_) finds_.reset();
  if (!finds_) finds_ = open(files_[file_number_]);
  while (std::optional<FoundBlock> found = finds_->next()) {
    if (std::holds_alternative<Error>(found->binary)) continue;
    if (found->place == places_[number]) return std::move(found->binary);
  }
  return Error(ErrorCode::kMissingInput, "the file changed while it was read; count again");
}

}  // namespace oneof::cli
