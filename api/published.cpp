#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "core/base/similar_text.hpp"

namespace oneof {
namespace {

const ring::History<ring::Listing>& history_of(const PublishedRing& list) {
  return Internals::of(list).file.history;
}

PublishedRing wrap_list(ring::PublishedRing file) {
  return Internals::share<PublishedRing>(std::make_shared<PublishedRingState>(std::move(file)));
}

std::vector<ring::Listing> checked_listings(const std::vector<Member>& members) {
  ring::check_member_count(members.size());
  if (members.empty()) throw_usage("a published ring needs at least one member");
  std::vector<ring::Listing> listings;
  listings.reserve(members.size());
  SimilarTexts names;
  for (const auto& [key, name] : members) {
    if (name.empty() || is_blank(normalized_name(name)))
      throw_usage("each member of a published ring needs a name, and " + key.to_string() +
                  " has none; write the name beside the key");
    if (const auto other = names.add(name, listings.size())) {
      throw_usage("two members have names that read the same: '" + members[*other].name +
                  "' and '" + name + "'; one person with two keys has two votes");
    }
    listings.push_back({{key.bytes}, normalized_name(name)});
  }
  std::ranges::sort(listings, {}, &ring::Listing::member);
  const auto twice = std::ranges::adjacent_find(listings, {}, &ring::Listing::member);
  if (twice != listings.end()) throw_usage("the key of '" + twice->name + "' is listed twice");
  return listings;
}

void check_is_no_former_key(const ring::Chain& history, const ring::PublicKey& key) {
  if (key == history.key()) return;
  if (key == history.founder ||
      std::ranges::count(history.key_changes, key, &ring::KeyChange::key) != 0)
    throw_usage("that key has signed this ring before, and a former publisher may have it");
}

PublishedRing with_roster(ring::PublishedRing file, const SecretKey& publisher,
                          const std::vector<Member>& members, const Publishing& options) {
  file.publish(checked_listings(members), Internals::of(publisher).key,
               Internals::of(options.new_key.value_or(publisher)).key, compute_of(options));
  return wrap_list(std::move(file));
}

}  // namespace

PublishedRingState::PublishedRingState(ring::PublishedRing from)
    : file(std::move(from)), losses(file.history.rosters_with_losses()) {
  for (std::uint32_t number = 1; number <= file.history.newest(); ++number)
    newest_with[ring::ring_id(file.history.rosters[number])] = number;
}

std::shared_ptr<const ring::Ring> PublishedRingState::ring(std::uint32_t number,
                                                           const Compute& compute) const {
  return rings_.get(file.history, number, [&] { return file.ring(number, compute); });
}

PublishedRing PublishedRing::create(std::string_view name, const SecretKey& publisher,
                                    const std::vector<Member>& members, ThreadOptions options) {
  return with_roster(ring::PublishedRing::found(name, {publisher.public_key().bytes}), publisher,
                     members, {options.threads});
}

PublishedRing publish(const PublishedRing& list, const SecretKey& publisher,
                      const std::vector<Member>& members, const Publishing& options) {
  if (publisher.public_key() != list.publisher())
    throw Error(ErrorCode::kNotManager, "that is not the key of this ring's publisher");
  if (options.new_key)
    check_is_no_former_key(history_of(list), {options.new_key->public_key().bytes});
  return with_roster(Internals::of(list).file, publisher, members, options);
}

PublishedRing PublishedRing::decode(std::string_view file, ThreadOptions options) {
  auto list = decoded<ring::PublishedRing>(file);
  list.check(compute_of(options));
  return wrap_list(std::move(list));
}

std::string PublishedRing::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).file.encode(), encoding);
}

std::string PublishedRing::id() const { return to_hex(history_of(*this).id); }

std::string PublishedRing::name() const { return history_of(*this).name; }

PublicKey PublishedRing::publisher() const { return {history_of(*this).key().bytes}; }

std::uint32_t PublishedRing::roster() const { return history_of(*this).newest(); }

void PublishedRing::check_id(std::string_view id) const {
  history_of(*this).check_has_id(pasted_digest(id, "an id"));
}

RingRoster PublishedRing::about(std::optional<std::uint32_t> number) const {
  const auto& history = history_of(*this);
  const std::uint32_t own = number.value_or(roster());
  const std::string id = to_hex(history.id_of(own));
  RingRoster found{own,
                   id,
                   to_hex(ring::ring_id(history.rosters[own])),
                   date_of(history, own).value(),
                   own == roster() ? std::nullopt : date_of(history, own + 1),
                   history.rosters[own].members};
  if (!Internals::of(*this).losses[own]) return found;
  const std::vector<std::uint32_t> removals = history.removals();
  for (std::size_t i = 0; i < removals.size(); ++i)
    found.left += static_cast<std::size_t>(removals[i] != 0 && history.records[i].is_in(own));
  return found;
}

std::vector<Member> PublishedRing::members(std::optional<std::uint32_t> number) const {
  history_of(*this).check_has(number.value_or(roster()));
  std::vector<Member> found;
  for (ring::Listing& listing : history_of(*this).entries(number.value_or(roster())))
    found.push_back({{listing.member.bytes}, std::move(listing.name)});
  return found;
}

Ring PublishedRing::ring(std::optional<std::uint32_t> number, ThreadOptions options) const {
  return Internals::wrap<Ring>(
      RingState{Internals::of(*this).ring(number.value_or(roster()), compute_of(options))});
}

std::optional<std::uint32_t> PublishedRing::roster_with(std::string_view ring_id) const {
  const auto& rosters = Internals::of(*this).newest_with;
  const auto found = rosters.find(ring::RingId::from(pasted_digest(ring_id, "a ring id")));
  return found == rosters.end() ? std::nullopt : std::optional(found->second);
}

void check_continues(const PublishedRing& offered, const PublishedRing& known) {
  ring::check_continues(history_of(offered), history_of(known));
}

}  // namespace oneof
