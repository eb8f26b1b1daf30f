#include "api/handover.hpp"

#include "api/groups.hpp"
#include "api/internals.hpp"
#include "api/keys.hpp"
#include "core/base/text.hpp"
#include "formats/envelope.hpp"

namespace oneof {
namespace {

constexpr std::size_t kMaxReasonBytes = 1024;
constexpr std::size_t kMaxTimeBytes = 32;

void write_file_within(Writer& out, const std::string& file) {
  out.u32(file.size());
  out.bytes(bytes_of(file));
}

std::string_view file_within(Reader& in) {
  const ByteView file = in.take(in.u32());
  if (!file.empty() && !has_magic(file)) throw_malformed("a file within it is not in binary form");
  return text_of(file);
}

std::string read_member_name(Reader& in) {
  std::string name = in.text();
  if (!name.empty() && name != normalized_name(name))
    throw_malformed("a member's name is not in Unicode normal form C");
  return name;
}

std::vector<SecretKey> read_secret_keys(Reader& in, std::size_t count) {
  std::vector<SecretKey> keys;
  while (keys.size() < count) keys.push_back(wrap_key(in.value<ring::SecretKey>()));
  return keys;
}

RecordedOpening read_recorded_opening(Reader& in) {
  RecordedOpening opening{{in.value<ring::PublicKey>().bytes},
                          in.u32(),
                          {in.value<Digest>().bytes},
                          in.text(),
                          in.text()};
  check_text(opening.time, kMaxTimeBytes, "a time");
  check_reason(opening.reason);
  return opening;
}

void check_parts_belong(const Handover& handover, ThreadOptions options) {
  if (handover.manager.public_key() != handover.group.manager())
    throw_malformed("its key is not that of its group's manager");
  const auto record_of = [&](const PublicKey& tracing) {
    const std::optional<MemberRecord> found = record_with(handover.group, tracing);
    if (!found)
      throw_malformed("it has a tracing key or an opening of someone who never was a member");
    return *found;
  };
  for (const PublicKey& tracing : public_keys_of(handover.tracing.keys, options))
    record_of(tracing);
  for (const RecordedOpening& opening : handover.openings) {
    const MemberRecord signer = record_of(opening.tracing);
    const std::uint32_t last = signer.revoked != 0 ? signer.revoked - 1 : handover.group.roster();
    if (opening.roster < signer.joined || opening.roster > last)
      throw_malformed("it has an opening under a roster that its signer was not in");
  }
}

}  // namespace

void check_reason(std::string_view reason) {
  if (!reason.empty()) check_text(reason, kMaxReasonBytes, "a reason");
}

SecretBytes export_handover(const Handover& handover,
                            const std::optional<SecretBytes>& passphrase) {
  // A Writer is not wiped, so it gets only the public parts. The secrets are appended afterwards.
  Writer out;
  write_file_within(out, handover.group.encode(Encoding::kBinary));
  write_file_within(out, "");  // Release 0.2 had the seal here, apart from the group.
  for (const std::string& name : handover.names) out.text(name);
  out.u32(handover.openings.size());
  for (const RecordedOpening& opening : handover.openings) {
    out.bytes(opening.tracing.bytes);
    out.u32(opening.roster);
    out.bytes(opening.message.sha256);
    out.text(opening.time);
    out.text(opening.reason);
  }
  out.u32(handover.tracing.seeds.size());
  out.u32(handover.tracing.keys.size());
  const std::size_t secrets = 1 + handover.tracing.seeds.size() + handover.tracing.keys.size();
  SecretBytes contents(out.written().size() + secrets * ring::SecretKey::kSize);
  ByteSpan rest = put(put(contents, out.written()), Internals::of(handover.manager).key);
  for (const auto* keys : {&handover.tracing.seeds, &handover.tracing.keys}) {
    for (const SecretKey& key : *keys) rest = put(rest, Internals::of(key).key);
  }
  return formats::close_envelope(formats::kHandoverKind, contents, passphrase);
}

Handover import_handover(ByteView binary, const PassphraseSource& passphrase,
                         ThreadOptions options) {
  const SecretBytes contents = formats::open_envelope(formats::kHandoverKind, binary, passphrase);
  Reader in(contents);
  Group group = Group::decode(file_within(in), options);
  if (const auto file = file_within(in); !file.empty())
    group = group.with_seal(Seal::decode(file, group, options));
  std::vector<std::string> names(history_of(group).records.size());
  for (std::string& name : names) name = read_member_name(in);
  std::vector<RecordedOpening> openings;
  for (std::size_t left = in.u32(); left > 0; --left) openings.push_back(read_recorded_opening(in));
  const std::size_t seeds = in.u32();
  const std::size_t tracing_keys = in.u32();
  Handover handover{group,
                    wrap_key(in.value<ring::SecretKey>()),
                    {read_secret_keys(in, seeds), read_secret_keys(in, tracing_keys)},
                    std::move(names),
                    std::move(openings)};
  in.expect_end();
  check_parts_belong(handover, options);
  return handover;
}

}  // namespace oneof
