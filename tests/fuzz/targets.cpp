#include "tests/fuzz/targets.hpp"

#include <sys/socket.h>

#include <numeric>

#include "api/groups.hpp"
#include "api/handover.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text_file.hpp"
#include "core/circuit/bristol.hpp"
#include "core/garble/protocol.hpp"
#include "core/kkw/interactive.hpp"
#include "core/systems/circuit_proof.hpp"
#include "core/systems/live.hpp"
#include "formats/armor.hpp"
#include "formats/attached.hpp"
#include "formats/document.hpp"
#include "formats/envelope.hpp"
#include "formats/json.hpp"
#include "formats/json_form.hpp"
#include "formats/ring_file.hpp"
#include "group/joining.hpp"
#include "group/manager.hpp"
#include "group/opening.hpp"
#include "group/seal.hpp"
#include "net/tcp.hpp"
#include "oneof/oneof.hpp"
#include "poll/envelope.hpp"
#include "poll/telling.hpp"
#include "ring/plain.hpp"
#include "ring/published.hpp"
#include "ssh/private_key.hpp"
#include "storage/wallet/backup.hpp"
#include "storage/wallet/groups.hpp"
#include "storage/wallet/keys.hpp"
#include "storage/wallet/rings.hpp"
#include "storage/wallet/schema.hpp"
#include "tests/ssh/sample.h"
#include "unpack/walk.hpp"

namespace oneof::testing {
namespace {

using Seeds = std::vector<Bytes>;

constexpr std::string_view kFashion =
    "6 11\n2 2 2\n1 2\n\n2 1 0 2 4 AND\n1 1 1 5 EQ\n4 2 0 1 2 3 6 7 MAND\n1 1 4 8 INV\n"
    "2 1 6 8 9 XOR\n1 1 7 10 EQW\n";

void expect(bool holds) {
  if (!holds) throw std::logic_error("accepted input broke its property");
}

Bytes owned(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

struct Samples {
  Samples() {
    const Compute one{1};
    const group::DealtGroup dealt = group::deal_group("board", 3, one);
    const group::Roster roster = group::roster_of(dealt.file.history, 1, one);
    const ring::SecretKey& key = dealt.member_keys[0];
    const ring::Ring ring(ring::public_keys_of(dealt.member_keys, one), one);
    const auto traced =
        group::sign({dealt.tracing_keys[0], key}, roster, {}, ring::Form::kCompact, one);
    signatures = {
        ring::sign_plain(key, {}, Suite::kKkw, one).encode(), traced.encode(),
        ring::sign(key, ring, {}, ring::Form::kCompact, one).encode(),
        ring::sign_in_scope(key, ring, {}, "poll", Suite::kKkw, one).encode(),
        group::prove_opening(traced, roster.entries()[0], dealt.tracing_keys[0], Suite::kKkw, one)
            .encode()};
    for (const Bytes& file :
         {ring::sign_plain(key, {}, Suite::kVole, one).encode(),
          ring::sign_in_scope(key, ring, {}, "poll", Suite::kVole, one).encode(),
          group::sign({dealt.tracing_keys[0], key}, roster, {}, ring::Form::kVole, one).encode(),
          group::prove_opening(traced, roster.entries()[0], dealt.tracing_keys[0], Suite::kVole,
                               one)
              .encode()}) {
      signatures.push_back(file);
    }
    signatures.push_back(
        owned(bytes_of(sign(SshKey::decode(SAMPLE_SSH_KEY), SshRing::decode(SAMPLE_SSH_LIST), {})
                           .encode(Encoding::kBinary))));
    const ring::Pen pen = ring::Pen::create(key, ring);
    pen_file = owned(formats::export_pen(pen, std::nullopt));
    const polls::Poll poll =
        polls::Poll::create({.voters = std::make_shared<const ring::Ring>(ring),
                             .paper = {{"Friday?", {"yes", "no"}}}});
    hold_election(poll, key);
    const Bytes claim = ring::claim_pen_name(key, pen, {}, Suite::kVole, one).encode();
    letters_and_polls = {ring::sign_with_pen(key, pen, ring, {}, ring::Form::kVole, one).encode(),
                         claim,
                         ring::cosign(key, ring, {}, Suite::kVole, one).encode(),
                         formats::AttachedSignature{claim, Bytes{'a'}}.encode(),
                         poll.encode(),
                         polls::cast_ballot(key, poll, {{1}}, one).encode()};
    group_file = dealt.file.encode();
    const Dealt board = deal("board", 2);
    const Group sealed = board.group.with_seal(seal(board.group, board.manager, {}, 0, {}).seal);
    const Renewed renewed = renew(sealed, board.manager);
    const Group resealed =
        renewed.group.with_seal(seal(renewed.group, renewed.manager, {}, 0, {}).seal);
    const PublicKey member = board.member_keys[0].public_key();
    const PublishedRing list =
        publish(PublishedRing::create("staff", board.manager, {{member, "Ana"}}), board.manager,
                {{member, "Ana Li"}}, {.new_key = renewed.manager});
    histories = {owned(bytes_of(list.encode(Encoding::kBinary))),
                 owned(bytes_of(resealed.encode(Encoding::kBinary)))};
    request = group::JoinRequest::sign(roster.header().group, key, "Ana", one).encode();
    credential = group::Credential::issue({}, {}, dealt.file).encode();
    slim_credential = group::SlimCredential::issue({}, {}, roster.header().mark()).encode();
    group_seal =
        group::Seal::sign(dealt.file.history, {Digest(), sha256(claim)}, dealt.manager, one)
            .encode();
    members = {{ring.keys().begin(), ring.keys().end()}, {"Ana", "", "Ode, \"Ben\" #2"}};
    key_ring = formats::KeyRingFile{ring.summary(), members}.encode();

    systems::CircuitStatement statement(circuit::parse_bristol(kFashion), {{}, {}});
    const circuit::Assignment values = circuit::evaluate(statement.circuit, zeros(4), one.kernels);
    statement.output = owned(values.output);
    circuit_proofs = {systems::prove_with_kkw(statement, values, kkw::kSound128[4], one).encode(),
                      systems::prove_with_zkboo(statement, values, 2, one).encode(),
                      systems::prove_with_vole(statement, values, one).encode()};
  }

  void hold_election(polls::Poll draft, const ring::SecretKey& key) {
    const Compute one{1};
    draft.paper.push_back({"Who?", {"a", "b", "c"}, 2});
    draft.tellers = {polls::Teller::sign(key, "Ana", one)};
    draft.closes = now() + 3600;
    const polls::Poll poll = polls::Poll::create(draft);
    const polls::Ballot ballot = polls::cast_ballot(key, poll, {{1}, {0, 2}}, one);
    const polls::Envelope envelope = polls::Envelope::around(ballot, poll);
    elections = {poll.encode(), poll.tellers[0].encode(), ballot.encode(), envelope.encode()};
    const std::vector<Bytes> entries{envelope.layers, Bytes{1}};
    const std::vector<std::optional<Digest>> digests{sha256(entries[0]), sha256(entries[1])};
    const auto published = std::make_shared<const polls::Bundle>(polls::sorted_set_of(
        {poll.id, {}, {}}, digests, [entries](std::size_t i) { return entries[i]; }));
    for (const polls::Bundle& bundle :
         {*published, polls::take_turn(key, poll, published, one, {})}) {
      Writer file;
      bundle.write([&](ByteView piece) { file.bytes(piece); }, 1, {});
      bundles.push_back(file.finish());
    }
  }

  static BitString zeros(std::size_t count) {
    BitString bits;
    bits.append(Bytes(bytes_for(count)), 0, count);
    return bits;
  }

  Seeds signatures;
  Seeds letters_and_polls;
  Seeds circuit_proofs;
  Seeds histories;
  Seeds elections;
  Seeds bundles;
  Bytes pen_file;
  Bytes group_file;
  Bytes request;
  Bytes credential;
  Bytes slim_credential;
  Bytes group_seal;
  Bytes key_ring;
  formats::KeyList members;
};

const Samples& samples() {
  static const Samples made;
  return made;
}

Seeds in_format(Encoding format, const Seeds& binaries) {
  Seeds seeds;
  for (const Bytes& binary : binaries) seeds.push_back(owned(formats::to_encoding(binary, format)));
  return seeds;
}

void parse_binary(ByteView file) {
  expect(std::ranges::equal(formats::AnyFile::decode(file).encode(), file));
}

// What `inspect` calls the file, or nothing if it refuses it.
std::string inspected_kind(ByteView file) {
  try {
    const auto outline = inspect(text_of(file));
    return outline ? nlohmann::json::parse(*outline).at("kind").get<std::string>() : "";
  } catch (const Error&) {
    return {};
  }
}

void parse_and_inspect(ByteView file) {
  const std::string kind = inspected_kind(file);
  parse_binary(file);
  expect(kind == formats::kind_of(file).name);
}

// A fuzzer cannot sign, so this does what a reader does after the signature has passed.
void parse_history(ByteView file) {
  parse_binary(file);
  const auto walk = [](const auto& history) {
    expect(history.rosters_with_losses().size() == history.rosters.size());
    const std::uint32_t middle = history.newest() / 2;
    auto earlier = history.until(middle);
    earlier.link();
    expect(earlier.id_of(middle) == history.id_of(middle));
  };
  if (formats::holds<group::GroupFile>(formats::kind_of(file)))
    return walk(formats::decode<group::GroupFile>(file).history);
  walk(formats::decode<ring::PublishedRing>(file).history);
}

// Text is read tolerantly, so here it is the bytes inside that must come back.
void parse_armor(ByteView file) {
  const auto binary = formats::from_armor(text_of(decode_text({file.begin(), file.end()})));
  if (!binary) throw_malformed("no armor");
  expect(formats::from_armor(text_of(formats::to_armor(*binary))) == binary);
}

void parse_json(ByteView file) {
  const Bytes binary = formats::from_json_form(text_of(file));
  expect(formats::parse_json(formats::to_json_form(binary)) == formats::parse_json(text_of(file)));
}

void parse_ring_file(ByteView file) {
  const auto parse = [](ByteView bytes) {
    return formats::parse_ring_file({bytes.begin(), bytes.end()}, [](const std::string&) {});
  };
  const std::string kind = inspected_kind(file);
  const formats::NamedList members = parse(file);
  if (!members.carrier.empty()) return parse_binary(members.carrier);
  expect(kind == "key_ring");
  if (has_magic(file)) parse_binary(file);
  const std::string text = formats::format_ring_file(members, {});
  try {
    expect(parse(bytes_of(text)).keys == members.keys);
  } catch (const Error&) {
    expect(false);
  }
}

Seeds ring_file_seeds() {
  const std::vector<ring::PublicKey>& keys = samples().members.keys;
  const std::string sheet =
      "Staff\r\nName;Key\r\n\"A\nB\";\"" + ring::to_text(keys[0]) + "\"\r\n;\r\n";
  Bytes wide{0xFF, 0xFE};
  for (const std::uint8_t byte : bytes_of(sheet)) wide.insert(wide.end(), {byte, 0});
  return {samples().key_ring, owned(bytes_of(sheet)), wide,
          owned(bytes_of(formats::format_ring_file(samples().members, {})))};
}

// Whatever is found in a mailbox must be a file of ours. One that is not well formed is refused.
void parse_arrival(ByteView file) {
  unpack::Walk walk({"box", unpack::Input(SecretBytes(file.begin(), file.end()))});
  while (auto step = walk.next()) {
    auto* leaf = std::get_if<unpack::Leaf>(&*step);
    auto* bytes = leaf != nullptr ? std::get_if<SecretBytes>(&leaf->contents) : nullptr;
    if (bytes == nullptr) continue;
    for (const FoundBlock& block : find_all(std::move(*bytes), {"ballot", 3}).blocks) {
      if (const auto* error = std::get_if<Error>(&block.binary)) throw Error(*error);
      parse_binary(std::get<SecretBytes>(block.binary));
    }
  }
}

Seeds arrival_seeds() {
  const Bytes& ballot = samples().letters_and_polls.back();
  const std::string armor(text_of(formats::to_armor(ballot)));
  const auto mail = [](const std::string& type, const std::string& body) {
    return "From ana\nFrom: ana\nContent-Type: text/" + type + "\n\n" + body + "\n";
  };
  const std::string mailbox = mail("html", "<p>&quot;Hi&#33;</p>" + armor) +
                              mail("plain; format=flowed", "> Hi \n> you\n" + armor);
  const std::string joined = formats::to_json_form(ballot) + armor + std::string(text_of(ballot));
  return {owned(bytes_of(mailbox)), owned(bytes_of(joined))};
}

// A fuzzer seldom mends a checksum, so a bare SQLite file stands for the contents of a backup.
void parse_backup(ByteView file) {
  const std::string inspected = inspected_kind(file);
  if (!has_magic(file)) {
    storage::Wallet wallet(storage::Database::in_memory(file));
    storage::check_wallet(wallet, {1});
    return;
  }
  if (!formats::holds_secrets(file)) throw_malformed("no file of that kind has an envelope");
  const Kind kind = formats::kind_of(file).kind;
  const SecretBytes contents = formats::open_envelope(
      kind, file, []() -> SecretBytes { throw Error(ErrorCode::kPassphraseNeeded, "none"); });
  expect(std::ranges::equal(formats::close_envelope(kind, contents, std::nullopt), file));
  expect(inspected == formats::kind_of(file).name);
}

Seeds backup_seeds() {
  storage::Database database = storage::new_wallet_database();
  const EncryptionKey key;
  database.change("INSERT INTO lock VALUES (1, NULL, ?, ?)", key,
                  encrypt(key, {}, bytes_of(std::string_view("oneof wallet"))));
  storage::Wallet wallet(std::move(database));
  wallet.unlock({});
  storage::add_key(wallet, "me", SecretKey::generate());
  storage::create_ring(wallet, "staff",
                       read_ring_file({samples().key_ring.begin(), samples().key_ring.end()}, {}));
  storage::store_group(wallet, read_group(samples().group_file, {}));
  return {owned(wallet.database().image()), owned(formats::export_key({{}, "me"}, std::nullopt)),
          owned(formats::export_key({{}, "me"}, SecretBytes{'x'})), samples().pen_file};
}

// The contents of one, since a fuzzer seldom mends its checksum.
void parse_handover(ByteView contents) {
  const Handover handover = import_handover(
      formats::close_envelope(formats::kHandoverKind, contents, std::nullopt), {}, {1});
  expect(import_handover(export_handover(handover, std::nullopt), {}, {1}).names == handover.names);
}

Seeds handover_seeds() {
  const Dealt dealt = deal("board", 2);
  const Handover handover{
      dealt.group.with_seal(seal(dealt.group, dealt.manager, {}, 0, {}).seal),
      dealt.manager,
      {{SecretKey::generate()}, dealt.tracing_keys},
      {"Ana", ""},
      {{dealt.tracing_keys[0].public_key(), 1, {}, "2031-01-01T00:00:00Z", "why"}}};
  return {owned(
      formats::open_envelope(formats::kHandoverKind, export_handover(handover, std::nullopt), {}))};
}

// A Bristol file has no encoder; what is accepted must run, and give the outputs that it declared.
void parse_circuit(ByteView file) {
  if (has_magic(file)) return parse_binary(file);
  const circuit::Program program = circuit::parse_bristol(text_of(file));
  const circuit::Circuit built = program.build(circuit::PublicInputs(program.input_bits.size()));
  expect(built.shape.output_bits ==
         std::accumulate(program.output_bits.begin(), program.output_bits.end(), 0U));
  if (built.wire_count < 10'000)
    circuit::evaluate(built, Samples::zeros(built.shape.witness_bits), Kernels::best());
}

// Cuts the input into messages of the sizes wanted, which gets a fuzzer past the framing.
class Playback final : public Channel {
 public:
  explicit Playback(ByteView bytes) : rest_(bytes) {}
  void send(ByteView /*message*/) override {}
  Bytes receive(std::size_t size) override {
    Bytes message(size);
    const ByteView available = rest_.first(std::min(size, rest_.size()));
    put(message, available);
    rest_ = rest_.subspan(available.size());
    return message;
  }

 private:
  ByteView rest_;
};

// The first byte picks a role. No recording may convince a verifier, whose coins are fresh.
void parse_live(ByteView file) {
  static const circuit::Circuit circuit = circuit::parse_bristol(kFashion).build({{}, {}});
  static const circuit::Assignment values =
      circuit::evaluate(circuit, Samples::zeros(4), Kernels::best());
  const kkw::Parameters parameters = kkw::kSound128[0];
  Reader in(file);
  const std::uint8_t role = in.u8();
  const ByteView recording = in.take_rest();
  Playback peer(recording);
  if (role == 0) return expect(!garble::verify_live(peer, {circuit, values.output, {}}, {1}));
  if (role == 1) return garble::prove_live(peer, {circuit, values.output, {}}, values.witness, {1});
  if (role == 2) return expect(!kkw::verify_live(peer, parameters, circuit, values.output, {1}));
  if (role == 3) return kkw::prove_live(peer, parameters, circuit, values, {}, {1});

  std::array<int, 2> ends{};
  expect(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data()) == 0);
  const Descriptor far(ends[1]);
  net::SocketChannel near{Descriptor(ends[0]), net::Timeout(1000)};
  expect(::send(far.get(), recording.data(), recording.size(), 0) >= 0 &&
         shutdown(far.get(), SHUT_WR) == 0);
  expect(!systems::verify_live(near, {circuit, values.output, {}, std::nullopt}, {1}));
}

Seeds live_seeds() {
  const Bytes points = owned(bytes_of(garble::Receiver({}, Bytes(1), 4, {}, 1).request()));
  Seeds seeds;
  for (std::uint8_t role = 0; role < 4; ++role) {
    Writer out;
    out.u8(role);
    out.bytes(points);
    out.bytes(Bytes(300));
    seeds.push_back(out.finish());
  }
  seeds.push_back({4, 0, 0, 0, 64});
  seeds.back().resize(80);
  return seeds;
}

// The reader that streams and the one that holds a whole file must agree.
void parse_bundle(ByteView file) {
  if (!has_magic(file)) throw_malformed("it is not binary");
  bool is_whole = false;
  try {
    is_whole = std::ranges::equal(
        encode_file(polls::BundleFile::kHeader, formats::decode<polls::BundleFile>(file)), file);
  } catch (const Error&) {
    // Then the other reader must throw too.
  }
  try {
    expect(Bundle::decode(text_of(file), {1}).encode(Encoding::kBinary) == text_of(file) &&
           is_whole);
  } catch (const Error&) {
    expect(!is_whole);
    throw;
  }
}

// The first line is a closing time, and the rest a paper.
void parse_paper_and_time(ByteView file) {
  std::string_view text = text_of(file);
  if (const auto moment = moment_from_text(take_line(text)))
    expect(moment_from_text(moment_to_text(*moment)) == moment);
  const Paper paper = polls::checked_paper(parse_paper(text));
  const polls::Marks marks(paper.size(), {1});
  expect(polls::marks_from_bits(paper, polls::marks_to_bits(paper, marks)) == marks);
}

Seeds paper_seeds() {
  constexpr std::string_view kSeed =
      "2031-03-17T18:00:00.5+01:00\n"
      R"({"questions": [{"text": "A?", "choices": ["y", "n"]}, )"
      R"({"text": "B?", "choices": ["a", "b", "c"], "choose": 2}]})";
  return {owned(bytes_of(kSeed))};
}

void parse_ssh_list(ByteView file) {
  const SshRing ring = SshRing::decode(text_of(file), nullptr, {1});
  const std::vector<SshPublicKey> keys = ring.keys();
  expect(is_ssh_list(text_of(file)) || file.front() >= 0x80 || std::ranges::count(file, 0) != 0);
  expect(!keys.empty() && std::ranges::adjacent_find(keys, std::greater_equal()) == keys.end());
}

Seeds ssh_list_seeds() {
  const std::string list = SAMPLE_SSH_LIST;
  return {owned(bytes_of(list)),
          owned(bytes_of("command=\"a \\\"b\",expiry-time=\"99990101Z\" " + list)),
          owned(bytes_of("# All\r\n\"Ana Li\" cert-authority " + list +
                         "ssh-rsa AAAAB3NzaC1yc2EAAAAA"))};
}

// The input is the binary form, so that a changed byte reaches the fields. libssh is never asked.
void parse_ssh_key(ByteView binary) {
  const std::string text = "-----BEGIN OPENSSH PRIVATE KEY-----\n" +
                           std::string(text_of(to_base64_var(binary))) +
                           "\n-----END OPENSSH PRIVATE KEY-----\n";
  try {
    ssh::public_half_of(text_of(binary));
  } catch (const Error&) {
    // As text, nearly every input is refused.
  }
  expect(SshKey::decode(text).public_key().bytes == ssh::public_half_of(text).bytes);
}

Seeds ssh_key_seeds() {
  std::string text = SAMPLE_SSH_KEY;
  const Bytes whole = owned(bytes_of(text));
  text = text.substr(text.find('\n'), text.rfind("-----END") - text.find('\n'));
  std::erase(text, '\n');
  return {owned(from_base64_var(text).value()), whole};
}

constexpr auto kTargets = std::to_array<FuzzTarget>({
    {"signature", parse_binary, [] { return samples().signatures; }},
    {"letter_or_poll", parse_and_inspect, [] { return samples().letters_and_polls; }},
    {"roster", parse_binary,
     [] {
       return Seeds{samples().group_file, samples().group_seal};
     }},
    {"history", parse_history, [] { return samples().histories; }},
    {"request", parse_binary, [] { return Seeds{samples().request}; }},
    {"credential", parse_binary,
     [] {
       return Seeds{samples().credential, samples().slim_credential};
     }},
    {"armor", parse_armor,
     [] {
       return in_format(Encoding::kArmor, {samples().key_ring, samples().circuit_proofs[1]});
     }},
    {"json", parse_json,
     [] {
       const Samples& all = samples();
       Seeds binaries{all.key_ring,          all.credential,        all.request,
                      all.circuit_proofs[0], all.circuit_proofs[1], all.circuit_proofs[2],
                      all.slim_credential,   all.group_seal};
       binaries.insert(binaries.end(), all.signatures.begin(), all.signatures.end());
       binaries.insert(binaries.end(), all.letters_and_polls.begin(), all.letters_and_polls.end());
       binaries.insert(binaries.end(), all.histories.begin(), all.histories.end());
       binaries.insert(binaries.end(), all.elections.begin(), all.elections.end());
       binaries.insert(binaries.end(), all.bundles.begin(), all.bundles.end());
       return in_format(Encoding::kJson, binaries);
     }},
    {"ring_file", parse_ring_file, ring_file_seeds},
    {"arrival", parse_arrival, arrival_seeds},
    {"backup", parse_backup, backup_seeds},
    {"handover", parse_handover, handover_seeds},
    {"circuit", parse_circuit,
     [] {
       return Seeds{owned(bytes_of(kFashion)),
                    owned(bytes_of(std::string_view("1 3\n1 1 1\n\n2 1 0 1 2 AND\n"))),
                    samples().circuit_proofs[0], samples().circuit_proofs[1],
                    samples().circuit_proofs[2]};
     }},
    {"live", parse_live, live_seeds},
    {"election", parse_and_inspect, [] { return samples().elections; }},
    {"bundle", parse_bundle, [] { return samples().bundles; }},
    {"paper", parse_paper_and_time, paper_seeds},
    {"ssh_list", parse_ssh_list, ssh_list_seeds},
    {"ssh_key", parse_ssh_key, ssh_key_seeds},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() { return kTargets; }

}  // namespace oneof::testing
