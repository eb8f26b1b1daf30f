#include "group/group_file.hpp"

#include "ring/plain.hpp"

namespace oneof::group {
namespace {

void check_seal_count(std::size_t count) {
  if (count > kMaxSeals) throw Error(ErrorCode::kOverLimit, "a group file has at most 16 seals");
}

void history_fields(Fields& list, History& history, Kind kind) {
  list.key(kind == GroupFile::kKind ? "founder" : "manager", history.founder);
  list.on_reading([&] { history.id = group_id(history.founder); });
  history.fields(list, kind == GroupFile::kKind);
}

// The manager signs all of the file up to the proof. A history without days is signed as the old
// kind, so that its old proof holds when a seal is added.
systems::Statement statement_of(const History& history) {
  const Header header{history.days.empty() ? GroupFile::kOldKind : GroupFile::kKind};
  Writer body = start_file(header);
  BinaryWriter fields(body, header);
  history_fields(fields, for_writing(history), header.kind);
  return ring::key_statement(header, history.key(), sha256(body.written()));
}

}  // namespace

GroupFile GroupFile::sign(History history, const ring::SecretKey& manager, const Compute& compute) {
  systems::SuiteProof proof =
      statement_of(history).prove(BitString(manager), random_value<Entropy>(), compute);
  return {std::move(history), std::move(proof)};
}

void GroupFile::check_signature(const Compute& compute) const {
  if (!statement_of(history).is_proven_by(proof, compute)) {
    throw Error(ErrorCode::kInvalidRoster,
                "the manager's signature on the roster is not valid: it is damaged or forged");
  }
  history.check_key_changes(kKind, compute);
  for (const Seal& seal : seals) seal.check(history, compute);
}

void GroupFile::merge(const Seal& seal) {
  const auto covers = [](const Seal& larger, const Seal& smaller) {
    return std::ranges::includes(larger.signatures, smaller.signatures);
  };
  if (std::ranges::any_of(seals, [&](const Seal& kept) { return covers(kept, seal); })) return;
  std::erase_if(seals, [&](const Seal& kept) { return covers(seal, kept); });
  seals.push_back(seal);
  check_seal_count(seals.size());
}

void GroupFile::fields_of_kind(Fields& list, Kind own_kind) {
  history_fields(list, history, own_kind);
  list.derived([&](Fields& shown) { header_of(history, history.newest()).fields(shown); });
  proof.fields(list, ring::key_proof_shape);
  if (own_kind == kOldKind) return;
  list.derived([&](Fields& shown) {
    ring::PublicKey manager = history.key();
    shown.key("manager", manager);
  });
  const std::size_t count = list.length_of("seals", seals.size());
  check_seal_count(count);
  list.list("seals", seals, count, [](Fields& item, Seal& seal) { seal.fields(item); });
  if (kind() != own_kind) throw_malformed("it has neither a day nor a seal");
}

}  // namespace oneof::group
