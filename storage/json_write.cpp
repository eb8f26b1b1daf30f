#include "core/base/encoding.hpp"
#include "storage/document.hpp"
#include "storage/json.hpp"
#include "storage/json_form.hpp"

namespace oneof::storage {
namespace {

std::string base64(ByteView bytes) { return std::string(text_of(to_base64_var(bytes))); }

// Adds the fields of each kind to an object.
class FieldWriter {
 public:
  FieldWriter(Json& out, Detail detail) : out_(out), whole_(detail == Detail::kWhole) {}

  void operator()(const ring::PlainSignature& signature) const {
    out_["signer"] = ring::to_text(signature.signer);
    out_["message_sha256"] = to_hex(signature.message);
    add_proof(signature.proof);
  }

  void operator()(const ring::Signature& signature) const {
    add_ring(signature.ring);
    out_["cap_height"] = signature.cap_height;
    out_["message_sha256"] = to_hex(signature.message);
    if (signature.scope) {
      out_["scope"] = *signature.scope;
      out_["tag"] = to_hex(signature.tag);
    }
    add_proof(signature.proof);
  }

  void operator()(const group::Signature& signature) const {
    add_roster(signature.roster);
    out_["cap_height"] = signature.cap_height;
    out_["message_sha256"] = to_hex(signature.message);
    out_["tag_salt"] = to_hex(signature.tag_salt);
    out_["tag"] = to_hex(signature.tag);
    add_proof(signature.proof);
  }

  void operator()(const group::OpeningProof& opening) const {
    out_["signature_sha256"] = to_hex(opening.signature);
    out_["entry"] = json_of(opening.entry);
    add_proof(opening.proof);
  }

  void operator()(const group::GroupFile& file) const {
    const group::History& history = file.history;
    out_["name"] = history.name;
    out_["manager"] = ring::to_text(history.manager);
    add_roster(history.header(history.newest()));
    add_proof(file.proof);
    if (!whole_) return;
    Json& rosters = out_["rosters"] = Json::array();
    for (const ring::Summary& summary : history.rosters) rosters.push_back(json_of(summary));
    Json& records = out_["records"] = Json::array();
    for (const group::Record& record : history.records) {
      Json& added = records.emplace_back(json_of(record.entry));
      added["joined"] = record.joined;
      added["revoked"] = record.revoked;
    }
  }

  void operator()(const group::JoinRequest& request) const {
    out_["group_id"] = to_hex(request.group);
    out_["member"] = ring::to_text(request.member);
    out_["name"] = request.name;
    add_proof(request.proof);
  }

  void operator()(const group::Credential& credential) const {
    if (whole_) out_["sealed"] = base64(credential.sealed);
    (*this)(credential.group);
  }

  void operator()(const KeyRingFile& file) const {
    add_ring(file.summary);
    if (!whole_) return;
    Json& keys = out_["keys"] = Json::array();
    for (const ring::PublicKey& key : file.members.keys) keys.push_back(ring::to_text(key));
    out_["names"] = file.members.names;
  }

  void operator()(const systems::CircuitProof& file) const {
    out_["circuit_id"] = to_hex(file.circuit_id);
    out_["witness_bits"] = file.shape.witness_bits;
    out_["gates"] = file.shape.gates;
    out_["output_bits"] = file.shape.output_bits;
    out_["system"] = file.system();
    if (const auto* kkw = std::get_if<systems::KkwProof>(&file.body)) {
      out_["parties"] = kkw->parameters.parties;
      out_["executions"] = kkw->parameters.executions;
      out_["opened"] = kkw->parameters.opened;
      return add_proof(kkw->proof);
    }
    const auto& proof = std::get<zkboo::Proof>(file.body);
    out_["repetitions"] = proof.responses.size();
    if (!whole_) return;
    Writer responses;
    proof.write_responses(responses);
    out_["proof"]["salt"] = base64(proof.salt);
    out_["proof"]["challenge"] = base64(proof.challenge);
    out_["proof"]["responses"] = base64(responses.written());
  }

 private:
  static Json json_of(const ring::Summary& summary) {
    Json object;
    object["members"] = summary.members;
    object["root"] = to_hex(summary.root);
    object["contents"] = to_hex(summary.contents);
    return object;
  }

  static Json json_of(const group::Entry& entry) {
    Json object;
    object["tracing"] = ring::to_text(entry.tracing);
    object["member"] = ring::to_text(entry.member);
    return object;
  }

  void add_ring(const ring::Summary& summary) const {
    Json& ring = out_["ring"] = json_of(summary);
    ring["id"] = to_hex(ring::ring_id(summary));
  }

  void add_roster(const group::RosterHeader& header) const {
    out_["group_id"] = to_hex(header.group);
    Json& roster = out_["roster"] = json_of(header.summary);
    roster["id"] = to_hex(header.id());
    roster["number"] = header.number;
    roster["previous"] = to_hex(header.previous);
  }

  void add_proof(const kkw::Proof& proof) const {
    if (!whole_) return;
    Json& object = out_["proof"];
    object["salt"] = base64(proof.salt);
    object["challenge"] = base64(proof.challenge);
    object["master_seeds"] = base64(bytes_of(proof.master_seeds));
    object["online_hashes"] = base64(bytes_of(proof.online_hashes));
    for (const kkw::OpenedExecution& opening : proof.openings) {
      Json& added = object["openings"].emplace_back();
      added["party_seeds"] = base64(bytes_of(opening.party_seeds));
      added["hidden_commitment"] = base64(opening.hidden_commitment);
      added["blinder"] = base64(opening.blinder);
      added["masked_witness"] = base64(opening.masked_witness);
      added["masked_gates"] = base64(opening.masked_gates);
      added["corrections"] = base64(opening.corrections);
    }
  }

  Json& out_;
  bool whole_;
};

}  // namespace

Json to_json(ByteView binary, Detail detail) {
  Json object;
  object["format"] = "oneof";
  object["version"] = kFormatVersion;
  object["suite"] = kSuiteName;
  object["kind"] = name_of(kind_of(binary));
  std::visit(FieldWriter(object, detail), decode_document(binary));
  return object;
}

std::string to_json_form(ByteView binary) { return dump_json(to_json(binary, Detail::kWhole), 1); }

}  // namespace oneof::storage
