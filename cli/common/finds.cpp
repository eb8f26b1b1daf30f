#include "cli/common/finds.hpp"

#include <fmt/format.h>

namespace oneof::cli {

std::optional<FoundBlock> Finds::next() {
  while (ready_.empty()) {
    std::optional<unpack::Walk::Step> step = walk_.next();
    if (!step) return std::nullopt;
    if (auto* leaf = std::get_if<unpack::Leaf>(&*step)) {
      if (leaves_since_find_) ++*leaves_since_find_;
      search(std::move(*leaf));
      continue;
    }
    const auto& end = std::get<unpack::EndOfContainer>(*step);
    in_mail_text_.clear();
    if (leaves_since_find_ && *leaves_since_find_ < end.leaves) continue;
    add(end.place, Error(ErrorCode::kMalformed,
                         fmt::format("{} holds no {}", end.is_mail ? "this mail" : "it", noun_)));
  }
  FoundBlock found = std::move(ready_.front());
  ready_.pop_front();
  return found;
}

void Finds::search(unpack::Leaf leaf) try {
  if (const auto* error = std::get_if<Error>(&leaf.contents)) return add(leaf.place, *error);
  auto& bytes = std::get<SecretBytes>(leaf.contents);
  const bool is_empty = bytes.empty();
  Findings findings = find_all(std::move(bytes), sought_);
  for (auto& [place, binary] : findings.blocks) {
    // A mail often has its body twice, as plain text and as HTML.
    const auto* found = std::get_if<SecretBytes>(&binary);
    if (leaf.is_mail_text && found != nullptr && !in_mail_text_.insert(*found).second) continue;
    add(place.empty() ? leaf.place : leaf.place + ": " + place, std::move(binary));
  }
  // Text without a ballot is normal in a mail, which is rejected at its end if it held none at all.
  // So is the poll, attached beside the ballot.
  if (!findings.blocks.empty() || leaf.is_mail_text) return;
  if (is_empty) throw_malformed("the file is empty");
  if (findings.other_kind.empty()) throw_malformed("it is not a oneof file, and shows no " + noun_);
  if (!leaf.is_in_mail)
    throw_malformed(fmt::format("it is a {}, not a {}", findings.other_kind, noun_));
} catch (const Error& error) {
  add(leaf.place, error);
}

void Finds::add(const std::string& place, std::variant<SecretBytes, Error> binary) {
  ready_.push_back({place, std::move(binary)});
  leaves_since_find_ = 0;
}

}  // namespace oneof::cli
