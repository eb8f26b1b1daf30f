#include "tests/core/plain_kkw.hpp"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <algorithm>
#include <bit>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>

namespace oneof::testing::plain_kkw {
namespace {

// ---- The two primitives

Bytes sha256(const Bytes& data) {
  Bytes digest(32);
  SHA256_CTX context;
  SHA256_Init(&context);
  SHA256_Update(&context, data.data(), data.size());
  SHA256_Final(digest.data(), &context);
  return digest;
}

// Encrypts each block of 16 bytes on its own.
Bytes aes256(const Bytes& key, Bytes blocks) {
  static const EVP_CIPHER* const cipher = EVP_CIPHER_fetch(nullptr, "AES-256-ECB", nullptr);
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context(
      EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  int size = static_cast<int>(blocks.size());
  if (EVP_EncryptInit_ex2(context.get(), cipher, key.data(), nullptr, nullptr) != 1 ||
      EVP_EncryptUpdate(context.get(), blocks.data(), &size, blocks.data(), size) != 1) {
    throw std::runtime_error("OpenSSL could not encrypt");
  }
  return blocks;
}

// ---- Spec 1: Notation

void append(Bytes& to, const Bytes& more) { to.insert(to.end(), more.begin(), more.end()); }

// parts[0] || parts[1] || ...
Bytes join(const std::vector<Bytes>& parts) {
  Bytes joined;
  for (const Bytes& part : parts) append(joined, part);
  return joined;
}

// The `count` bytes from byte `first` on.
Bytes cut(const Bytes& bytes, std::size_t first, std::size_t count) {
  Bytes part(count);
  for (std::size_t i = 0; i < count; ++i) part[i] = bytes[first + i];
  return part;
}

Bytes ascii(const std::string& text) { return {text.begin(), text.end()}; }

Bytes big_endian(std::uint64_t number, std::size_t size) {
  Bytes bytes(size);
  for (std::size_t i = size; i-- > 0; number /= 256) bytes[i] = static_cast<std::uint8_t>(number);
  return bytes;
}
Bytes u8(std::uint64_t number) { return big_endian(number, 1); }
Bytes u16(std::uint64_t number) { return big_endian(number, 2); }
Bytes u24(std::uint64_t number) { return big_endian(number, 3); }
Bytes u64(std::uint64_t number) { return big_endian(number, 8); }

std::size_t bytes_for(std::size_t bits) { return (bits + 7) / 8; }

// Bit 0 of a string is the top bit of its first byte, and the unused bits are zero.
Bytes pack(const Bits& bits) {
  Bytes bytes(bytes_for(bits.size()));
  for (std::size_t i = 0; i < bits.size(); ++i)
    bytes[i / 8] |= static_cast<std::uint8_t>(bits[i] << (7 - i % 8));
  return bytes;
}

// The `count` bits from byte `first` on.
Bits unpack(const Bytes& bytes, std::size_t first, std::size_t count) {
  Bits bits(count);
  for (std::size_t i = 0; i < count; ++i) bits[i] = (Bit{bytes[first + i / 8]} >> (7 - i % 8)) & 1;
  return bits;
}

// to = to + more.
void add(Bits& to, const Bits& more) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] ^= more[i];
}

Bytes frame(const std::string& label, const Bytes& value) {
  return join({u8(label.size()), ascii(label), u64(value.size()), value});
}

// T(purpose; label: value, ...)
Bytes transcript(const std::string& purpose,
                 const std::vector<std::pair<std::string, Bytes>>& fields) {
  Bytes frames = frame("oneof", ascii(purpose));
  for (const auto& [label, value] : fields) append(frames, frame(label, value));
  return sha256(frames);
}

// ---- Spec 4: The proof

// One bit for each witness bit and each gate's output: their values, masks or masked values.
struct WireBits {
  Bits witness;
  Bits gates;
};

// The bit of any other wire follows through the XORs. For a mask, every constant counts as 0.
Bit without_constant(const WireBits& bits, const Wire& wire) {
  Bit sum = 0;
  for (const std::size_t w : wire.witness_bits) sum ^= bits.witness[w];
  for (const std::size_t z : wire.gates) sum ^= bits.gates[z];
  return sum;
}

// For a value or a masked value, the constants are included.
Bit with_constant(const WireBits& bits, const Wire& wire) {
  return without_constant(bits, wire) ^ wire.constant;
}

WireBits evaluate(const Circuit& circuit, const Bits& witness) {
  WireBits x{witness, {}};
  for (const Gate& gate : circuit.gates) {
    Bit z = 0;
    for (const auto& [a, b] : gate) z ^= with_constant(x, a) & with_constant(x, b);
    x.gates.push_back(z);
  }
  return x;
}

// What all parts of one proof have in common.
struct Setting : Parameters {
  const Circuit& circuit;
  Bytes salt;
  Bytes stream_salt = cut(transcript("kkw stream salt", {{"salt", salt}}), 0, 9);  // Spec 4.1.
};

// ---- Spec 4.1: Streams and hashes

// The first `size` bytes of Stream(seed, use, j, i).
Bytes stream(const Setting& setting, const Bytes& seed, std::size_t use, std::size_t j,
             std::size_t i, std::size_t size) {
  const Bytes prefix = join({setting.stream_salt, u16(4096 * use + j), u16(i)});
  Bytes blocks;
  for (std::size_t counter = 0; blocks.size() < size; ++counter) {
    append(blocks, prefix);
    append(blocks, u24(counter));
  }
  return cut(aes256(seed, blocks), 0, size);
}

// Hash(name, data)
Bytes hash(const Setting& setting, const std::string& name, const Bytes& data) {
  Bytes label = ascii("oneof kkw " + name);
  label.resize(32);
  return sha256(join({label, setting.salt, data}));
}

// ---- Spec 4.2: Trees

using Numbers = std::set<std::size_t>;  // In ascending order.

Numbers numbers_below(std::size_t count) {
  Numbers numbers;
  for (std::size_t i = 0; i < count; ++i) numbers.insert(i);
  return numbers;
}

// The least power of two that is at least c.
std::size_t width(std::size_t c) { return std::bit_ceil(c); }

// The nodes of a tree for c leaves that have one of `leaves` at or below them.
Numbers nodes_above(std::size_t c, const Numbers& leaves) {
  Numbers nodes;
  for (const std::size_t l : leaves) {
    for (std::size_t node = width(c) + l; node >= 1; node /= 2) nodes.insert(node);
  }
  return nodes;
}

Numbers nodes_not_empty(std::size_t c) { return nodes_above(c, numbers_below(c)); }

// Cover(c, X)
Numbers cover(std::size_t c, const Numbers& x) {
  const Numbers above_x = nodes_above(c, x);
  Numbers nodes;
  for (const std::size_t node : nodes_not_empty(c)) {
    if (!above_x.contains(node) && above_x.contains(node / 2)) nodes.insert(node);
  }
  return nodes;
}

struct Tree {
  explicit Tree(std::size_t c) : w(width(c)), node(2 * w) {}
  [[nodiscard]] const Bytes& leaf(std::size_t l) const { return node[w + l]; }

  std::size_t w;
  std::vector<Bytes> node;  // Node 1 is the root, and there is no node 0.
};

Tree seed_tree(const Setting& setting, std::size_t c, const Bytes& root, std::size_t use,
               std::size_t j) {
  Tree tree(c);
  tree.node[1] = root;
  for (std::size_t i = 1; i < tree.w; ++i) {
    const Bytes children = stream(setting, tree.node[i], use, j, i, 64);
    tree.node[2 * i] = cut(children, 0, 32);
    tree.node[2 * i + 1] = cut(children, 32, 32);
  }
  return tree;
}

Tree hash_tree(const Setting& setting, const std::vector<Bytes>& leaves) {
  const Numbers not_empty = nodes_not_empty(leaves.size());
  Tree tree(leaves.size());
  for (std::size_t i = 2 * tree.w - 1; i >= 1; --i) {
    if (!not_empty.contains(i)) {
      tree.node[i] = Bytes(32, 0);
    } else if (i >= tree.w) {
      tree.node[i] = leaves[i - tree.w];
    } else {
      tree.node[i] = hash(setting, "node", join({u16(i), tree.node[2 * i], tree.node[2 * i + 1]}));
    }
  }
  return tree;
}

// ---- Spec 4.3: Preprocessing

// One party's shares, or their XOR over a set P of parties: mask_P and product_P.
struct Tape {
  WireBits mask;
  Bits product;
};

Tape tape(const Setting& setting, const Bytes& seed, std::size_t j, std::size_t i) {
  const std::size_t W = setting.circuit.witness_bits;
  const std::size_t G = setting.circuit.gates.size();
  const Bytes bytes = stream(setting, seed, 3, j, i, bytes_for(W) + 2 * bytes_for(G));
  return {.mask = {.witness = unpack(bytes, 0, W), .gates = unpack(bytes, bytes_for(W), G)},
          .product = unpack(bytes, bytes_for(W) + bytes_for(G), G)};
}

Tape xor_of_tapes(const Setting& setting, const std::vector<Tape>& tapes, const Numbers& parties) {
  const std::size_t G = setting.circuit.gates.size();
  Tape sum{.mask = {Bits(setting.circuit.witness_bits), Bits(G)}, .product = Bits(G)};
  for (const std::size_t i : parties) {
    add(sum.mask.witness, tapes[i].mask.witness);
    add(sum.mask.gates, tapes[i].mask.gates);
    add(sum.product, tapes[i].product);
  }
  return sum;
}

struct Preprocessing {
  Tree party_tree;
  std::vector<Tape> tapes;  // Of each party.
  std::vector<Bytes> com;   // com[j][i] of each party.
  WireBits mask_all;
  Bytes corrections;
  Bytes h;  // h[j]
};

// Of execution j, from leaf j of the master tree.
Preprocessing preprocessing(const Setting& setting, std::size_t j, const Bytes& root) {
  const Tree party_tree = seed_tree(setting, setting.n, root, 2, j);
  std::vector<Tape> tapes;
  std::vector<Bytes> com;
  for (std::size_t i = 0; i < setting.n; ++i) {
    const Bytes& seed = party_tree.leaf(i);
    tapes.push_back(tape(setting, seed, j, i));
    com.push_back(hash(setting, "seed", join({seed, u16(j), u16(i)})));
  }

  const Tape all = xor_of_tapes(setting, tapes, numbers_below(setting.n));
  Bits corrections;
  for (std::size_t z = 0; z < setting.circuit.gates.size(); ++z) {
    Bit sum = 0;
    for (const auto& [a, b] : setting.circuit.gates[z])
      sum ^= without_constant(all.mask, a) & without_constant(all.mask, b);
    corrections.push_back(sum ^ all.product[z]);
  }

  const Bytes h = hash(setting, "preprocessing",
                       join({u16(j), hash(setting, "parties", join(com)), pack(corrections)}));
  return {party_tree, tapes, com, all.mask, pack(corrections), h};
}

// ---- Spec 4.4: The online phase

// clear(d): the parties whose number has bit d clear.
Numbers clear(std::size_t n, std::size_t d) {
  Numbers parties;
  for (std::size_t i = 0; i < n; ++i) {
    if (((i >> d) & 1) == 0) parties.insert(i);
  }
  return parties;
}

// Messages(P), from the masked values and the XOR of the tapes of P.
Bytes messages(const Circuit& circuit, const WireBits& masked, const Tape& of_p) {
  const auto v = [&](const Wire& x) { return with_constant(masked, x); };
  const auto mask_p = [&](const Wire& x) { return without_constant(of_p.mask, x); };

  Bits for_gates;
  for (std::size_t z = 0; z < circuit.gates.size(); ++z) {
    Bit sum = 0;
    for (const auto& [a, b] : circuit.gates[z]) sum ^= (v(a) & mask_p(b)) ^ (v(b) & mask_p(a));
    for_gates.push_back(sum ^ of_p.product[z] ^ of_p.mask.gates[z]);
  }
  Bits for_outputs;
  for (const Wire& o : circuit.outputs) for_outputs.push_back(mask_p(o));
  return join({pack(for_gates), pack(for_outputs)});
}

struct OnlinePhase {
  Bytes blinder;
  Bytes masked_witness;
  Bytes masked_gates;
  Bytes h_prime;  // h'[j]
};

// Of execution j, where `x` has the values of the wires.
OnlinePhase online_phase(const Setting& setting, std::size_t j, const Preprocessing& preprocessed,
                         const WireBits& x, const Bytes& blinder) {
  // v(x) = x + mask_all(x)
  WireBits v = x;
  add(v.witness, preprocessed.mask_all.witness);
  add(v.gates, preprocessed.mask_all.gates);

  Bytes data = join({u16(j), blinder, pack(v.witness), pack(v.gates)});
  const auto D = static_cast<std::size_t>(std::countr_zero(setting.n));  // log2(n)
  for (std::size_t d = 0; d < D; ++d) {
    const Tape of_clear = xor_of_tapes(setting, preprocessed.tapes, clear(setting.n, d));
    append(data, messages(setting.circuit, v, of_clear));
  }
  return {blinder, pack(v.witness), pack(v.gates), hash(setting, "online", data)};
}

// ---- Spec 4.5: The challenge

// The stream of u16 words that a challenge gives.
class Words {
 public:
  explicit Words(Bytes challenge) : challenge_(std::move(challenge)) {}

  // Below(m)
  std::size_t below(std::size_t m) {
    while (true) {
      const std::size_t result = next() % std::bit_ceil(m);
      if (result < m) return result;
    }
  }

 private:
  std::size_t next() {
    const std::size_t b = taken_ / 16;  // A digest has 16 words.
    const Bytes digest = transcript("sample", {{"seed", challenge_}, {"block", u64(b)}});
    const Bytes word = cut(digest, 2 * (taken_++ % 16), 2);
    return std::size_t{256} * word[0] + word[1];
  }

  Bytes challenge_;
  std::size_t taken_ = 0;
};

struct Challenge {
  Bytes digest;
  Numbers opened;
  std::map<std::size_t, std::size_t> hidden_party;  // Of each opened execution.
};

// `root` is that of the hash tree.
Challenge challenge(const Setting& setting, const Bytes& statement, const std::vector<Bytes>& h,
                    const Bytes& root) {
  Challenge result;
  result.digest = transcript("kkw challenge", {{"parties", u64(setting.n)},
                                               {"executions", u64(setting.M)},
                                               {"opened", u64(setting.tau)},
                                               {"statement", statement},
                                               {"salt", setting.salt},
                                               {"preprocessing", join(h)},
                                               {"online", root}});
  Words words(result.digest);
  while (result.opened.size() < setting.tau) result.opened.insert(words.below(setting.M));
  for (const std::size_t j : result.opened) result.hidden_party[j] = words.below(setting.n);
  return result;
}

// ---- Spec 4.6: Encoding

struct Execution {
  Preprocessing preprocessed;
  OnlinePhase online;
};

Bytes nodes_of(const Tree& tree, const Numbers& nodes) {
  Bytes joined;
  for (const std::size_t i : nodes) append(joined, tree.node[i]);
  return joined;
}

Bytes encoding(const Setting& setting, const Challenge& challenge, const Tree& master_tree,
               const Tree& online_tree, const std::vector<Execution>& executions) {
  const Numbers nodes = cover(setting.M, challenge.opened);
  const Bytes master_seeds = nodes_of(master_tree, nodes);
  const Bytes online_hashes = nodes_of(online_tree, nodes);
  Bytes proof = join({setting.salt, challenge.digest, master_seeds, online_hashes});

  for (const std::size_t j : challenge.opened) {
    const std::size_t p = challenge.hidden_party.at(j);
    const auto& [preprocessed, online] = executions[j];
    const Bytes party_seeds = nodes_of(preprocessed.party_tree, cover(setting.n, {p}));
    const Bytes& hidden_commitment = preprocessed.com[p];
    append(proof, join({party_seeds, hidden_commitment, online.blinder, online.masked_witness,
                        online.masked_gates, preprocessed.corrections}));
  }
  return proof;
}

}  // namespace

// ---- Spec 4.7: Proving

Bytes prove(const Parameters& parameters, const Circuit& circuit, const Bits& witness,
            const Bytes& statement, const Coins& coins) {
  const Setting setting{parameters, circuit, coins.salt};
  const WireBits x = evaluate(circuit, witness);
  const Tree master_tree = seed_tree(setting, setting.M, coins.root, 1, 0);
  const Bytes blinders = stream(setting, coins.blinding_key, 4, 0, 0, 32 * setting.M);

  std::vector<Execution> executions;
  std::vector<Bytes> h;
  std::vector<Bytes> h_prime;
  for (std::size_t j = 0; j < setting.M; ++j) {
    const Preprocessing preprocessed = preprocessing(setting, j, master_tree.leaf(j));
    const OnlinePhase online = online_phase(setting, j, preprocessed, x, cut(blinders, 32 * j, 32));
    executions.push_back({preprocessed, online});
    h.push_back(preprocessed.h);
    h_prime.push_back(online.h_prime);
  }

  const Tree online_tree = hash_tree(setting, h_prime);
  return encoding(setting, challenge(setting, statement, h, online_tree.node[1]), master_tree,
                  online_tree, executions);
}

}  // namespace oneof::testing::plain_kkw
