#include "core/base/encoding.hpp"
#include "core/base/header.hpp"
#include "core/systems/circuit_proof.hpp"
#include "ring/keys.hpp"
#include "storage/json.hpp"
#include "storage/json_form.hpp"

namespace oneof::storage {
namespace {

[[noreturn]] void refuse_field(const std::string& name, const char* problem) {
  throw_malformed("its JSON field \"" + name + "\" " + problem);
}

// A value with the name of its field, whose type is checked on use.
class Field {
 public:
  Field(const Json& value, std::string name) : value_(&value), name_(std::move(name)) {}

  Field operator[](const char* name) const {
    require(value_->is_object(), "must be an object");
    const auto found = value_->find(name);
    if (found == value_->end()) refuse_field(name, "is missing");
    return {*found, name};
  }

  [[nodiscard]] std::size_t size() const {
    require(value_->is_array(), "must be an array");
    return value_->size();
  }
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < size(); ++i) visit(Field((*value_)[i], name_));
  }

  [[nodiscard]] const std::string& text() const {
    require(value_->is_string(), "must be a string");
    return value_->get_ref<const std::string&>();
  }
  [[nodiscard]] std::uint32_t number(std::uint32_t max = UINT32_MAX) const {
    require(value_->is_number_unsigned(), "must be a number");
    require(value_->get<std::uint64_t>() <= max, "is too large");
    return value_->get<std::uint32_t>();
  }
  [[nodiscard]] Digest hex() const {
    Digest bytes;
    require(from_hex(text(), bytes), "must be 64 hexadecimal digits");
    return bytes;
  }
  [[nodiscard]] ring::PublicKey key() const {
    const auto key = ring::public_key_from_text(text());
    if (!key) refuse_field(name_, "must be a public key");
    return *key;
  }
  [[nodiscard]] SecretBytes base64() const {
    auto bytes = from_base64_var(text());
    if (!bytes) refuse_field(name_, "must be base64");
    return std::move(*bytes);
  }

 private:
  void require(bool holds, const char* problem) const {
    if (!holds) refuse_field(name_, problem);
  }

  const Json* value_;
  std::string name_;
};

void write_summary(Writer& out, const Field& summary) {
  out.u32(summary["members"].number());
  out.bytes(summary["root"].hex());
  out.bytes(summary["contents"].hex());
}

void write_entry(Writer& out, const Field& entry) {
  out.bytes(entry["tracing"].key());
  out.bytes(entry["member"].key());
}

void write_membership(Writer& out, const Field& file, const Field& summary) {
  write_summary(out, summary);
  out.u8(static_cast<std::uint8_t>(file["cap_height"].number(UINT8_MAX)));
  out.bytes(file["message_sha256"].hex());
}

void write_history(Writer& out, const Field& file) {
  out.bytes(file["manager"].key());
  out.text(file["name"].text());
  out.u32(file["rosters"].size());
  out.u32(file["records"].size());
  file["rosters"].for_each([&](const Field& summary) { write_summary(out, summary); });
  file["records"].for_each([&](const Field& record) {
    write_entry(out, record);
    out.u32(record["joined"].number());
    out.u32(record["revoked"].number());
  });
}

void write_proof(Writer& out, const Field& proof) {
  for (const char* part : {"salt", "challenge", "master_seeds", "online_hashes"}) {
    out.bytes(proof[part].base64());
  }
  proof["openings"].for_each([&](const Field& opening) {
    for (const char* part : {"party_seeds", "hidden_commitment", "blinder", "masked_witness",
                             "masked_gates", "corrections"}) {
      out.bytes(opening[part].base64());
    }
  });
}

void write_circuit_proof(Writer& out, const Field& file) {
  out.bytes(file["circuit_id"].hex());
  for (const char* count : {"witness_bits", "gates", "output_bits"}) out.u32(file[count].number());
  if (file["system"].text() == "kkw") {
    out.u8(systems::kKkwSystem);
    for (const char* count : {"parties", "executions", "opened"})
      out.u16(file[count].number(UINT16_MAX));
    return write_proof(out, file["proof"]);
  }
  if (file["system"].text() != "zkboo") throw_unsupported("proof system");
  out.u8(systems::kZkbooSystem);
  out.u16(file["repetitions"].number(UINT16_MAX));
  for (const char* part : {"salt", "challenge", "responses"})
    out.bytes(file["proof"][part].base64());
}

Kind read_kind(const Field& file) {
  if (file["format"].text() != "oneof") refuse_field("format", "must be \"oneof\"");
  const std::uint32_t version = file["version"].number();
  if (version > kFormatVersion) throw_unsupported("format version " + std::to_string(version));
  if (file["suite"].text() != kSuiteName) throw_unsupported("suite");
  return kind_named(file["kind"].text());
}

// Lays the fields out as the binary form has them; its decoder checks the rest.
Bytes binary_of(const Field& file) {
  const Kind kind = read_kind(file);
  Writer out = start_file(kind);
  switch (kind) {
    case Kind::kPlain:
      out.bytes(file["signer"].key());
      out.bytes(file["message_sha256"].hex());
      break;
    case Kind::kRing: write_membership(out, file, file["ring"]); break;
    case Kind::kScopedRing:
      write_membership(out, file, file["ring"]);
      out.text(file["scope"].text());
      out.bytes(file["tag"].hex());
      break;
    case Kind::kGroup:
      out.bytes(file["group_id"].hex());
      out.u32(file["roster"]["number"].number());
      out.bytes(file["roster"]["previous"].hex());
      write_membership(out, file, file["roster"]);
      out.bytes(file["tag_salt"].hex());
      out.bytes(file["tag"].hex());
      break;
    case Kind::kOpening:
      out.bytes(file["signature_sha256"].hex());
      write_entry(out, file["entry"]);
      break;
    case Kind::kRoster: write_history(out, file); break;
    case Kind::kJoinRequest:
      out.bytes(file["group_id"].hex());
      out.bytes(file["member"].key());
      out.text(file["name"].text());
      break;
    case Kind::kCredential:
      out.bytes(file["sealed"].base64());
      out.bytes(start_file(Kind::kRoster).written());
      write_history(out, file);
      break;
    case Kind::kKeyRing:
      write_summary(out, file["ring"]);
      file["keys"].for_each([&](const Field& key) { out.bytes(key.key()); });
      file["names"].for_each([&](const Field& name) { out.text(name.text()); });
      return out.finish();
    case Kind::kCircuitProof: write_circuit_proof(out, file); return out.finish();
    case Kind::kSecretKey:
    case Kind::kBackup: refuse_field("kind", "names a file that has no JSON form");
  }
  write_proof(out, file["proof"]);
  return out.finish();
}

}  // namespace

Bytes from_json_form(std::string_view text) {
  const Json given = parse_json(text);
  Bytes binary = binary_of({given, "format"});
  const Json canonical = to_json(binary, Detail::kWhole);
  for (const auto& [name, value] : given.items()) {
    const auto found = canonical.find(name);
    if (found == canonical.end()) refuse_field(name.substr(0, 64), "is unknown");
    if (*found != value) refuse_field(name, "does not agree with the rest of the file");
  }
  for (const auto& [name, value] : canonical.items()) {
    if (!given.contains(name)) refuse_field(name, "is missing");
  }
  return binary;
}

}  // namespace oneof::storage
