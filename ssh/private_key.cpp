#include "ssh/private_key.hpp"

#include "core/base/constant_time.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text_file.hpp"
#include "ssh/decryption.hpp"
#include "ssh/key_line.hpp"

namespace oneof::ssh {
namespace {

constexpr std::string_view kFirstLine = "-----BEGIN OPENSSH PRIVATE KEY-----";
constexpr std::string_view kLastLine = "-----END OPENSSH PRIVATE KEY-----";
constexpr std::string_view kMagic{"openssh-key-v1\0", 15};
// This many take about a minute. ssh-keygen makes 16 or 24.
constexpr std::uint32_t kMaxRounds = 10'000;

constexpr std::string_view kUseEd25519 =
    "; only an Ed25519 key can sign here, such as one from `ssh-keygen -t ed25519` that has long "
    "been in the list";

[[noreturn]] void refuse_damaged() {
  throw_malformed("the SSH private key is damaged or cut short");
}

[[noreturn]] void refuse_other_file(std::string_view text) {
  if (mentions(text, {"putty-user-key-file"})) {
    throw_malformed(
        "it is a PuTTY key; open it in PuTTYgen, and choose Conversions, Export OpenSSH key");
  }
  if (mentions(text, {"private key--"})) {
    throw_malformed("it is a private key in PEM form, as older RSA and ECDSA keys are" +
                    std::string(kUseEd25519));
  }
  if (mentions_key(text)) {
    throw_malformed(
        "it is a public key; name the file of its private key, which usually has the same name "
        "without \".pub\". An SSH agent cannot make this kind of signature");
  }
  throw_malformed("it is not an SSH private key");
}

void check_type(std::string_view type) {
  if (type == kKeyType) return;
  const char* sort = type.starts_with("sk-")      ? "a key on a hardware token"
                     : type.starts_with("ecdsa-") ? "an ECDSA key"
                     : type == "ssh-rsa"          ? "an RSA key"
                                                  : "a key of another type";
  throw_malformed("it is " + std::string(sort) + std::string(kUseEd25519));
}

SecretBytes binary_in(std::string_view text) {
  const std::size_t first = text.find(kFirstLine);
  if (first == std::string_view::npos) refuse_other_file(text);
  text.remove_prefix(first + kFirstLine.size());
  const std::size_t last = text.find(kLastLine);
  if (last == std::string_view::npos) refuse_damaged();
  // No character of base64 is a blank, so this branch shows only where the lines end.
  SecretBytes base64;
  std::ranges::copy_if(bytes_of(text.substr(0, last)), std::back_inserter(base64),
                       [](std::uint8_t byte) { return byte > ' '; });
  std::optional<SecretBytes> binary = from_base64(text_of(base64));
  if (!binary) refuse_damaged();
  return std::move(*binary);
}

// The parts of a file, which point into its binary form.
struct Parts {
  std::string_view cipher;
  std::string_view kdf;
  ByteView kdf_options;
  std::string_view type;
  ByteView public_rest;  // The public key after its type.
  ByteView secret_part;
};

// Runs `read`, whose errors would speak of a file of ours.
template <class Read>
auto or_damaged(Read read) try {
  return read();
} catch (const Error&) {
  refuse_damaged();
}

Parts parts_of(ByteView binary) {
  const Parts parts = or_damaged([&] {
    Reader in(binary);
    if (text_of(in.take(kMagic.size())) != kMagic) refuse_damaged();
    Parts found;
    found.cipher = text_of(take_string(in));
    found.kdf = text_of(take_string(in));
    found.kdf_options = take_string(in);
    if (in.u32() != 1) refuse_damaged();
    Reader blob(take_string(in));
    found.type = text_of(take_string(blob));
    found.public_rest = blob.take_rest();
    found.secret_part = take_string(in);
    return found;
  });
  check_type(parts.type);
  return parts;
}

PublicKey public_key_in(const Parts& parts) {
  return or_damaged([&] {
    Reader in(parts.public_rest);
    return take_public_key(in);
  });
}

void check_encryption(const Parts& parts) {
  if (!can_decrypt(parts.cipher) || parts.kdf != "bcrypt") {
    throw_malformed("it is encrypted with " + std::string(parts.cipher.substr(0, 40)) +
                    ", which oneof cannot read; change that with `ssh-keygen -p -Z aes256-ctr -f "
                    "FILE`");
  }
  const std::uint32_t rounds = or_damaged([&] {
    Reader in(parts.kdf_options);
    take_string(in);
    return in.u32();
  });
  if (rounds > kMaxRounds) {
    throw Error(ErrorCode::kOverLimit,
                "its passphrase takes more than 10,000 rounds; change that with `ssh-keygen -p -a "
                "100 -f FILE`");
  }
}

SecretKey key_in_clear(ByteView secret_part) {
  return or_damaged([&] {
    Reader in(secret_part);
    in.take(8);       // Two numbers that show whether a passphrase was right.
    take_string(in);  // The type.
    take_string(in);  // The public key, which we compute.
    const ByteView pair = take_string(in);
    if (pair.size() != 64) refuse_damaged();
    return SecretKey::from_seed(pair);
  });
}

// In the form that ssh-keygen writes, however the file was saved since.
SecretBytes tidy_text_of(ByteView binary) {
  const SecretBytes base64 = to_base64(binary);
  SecretBytes text;
  for (const std::string_view line : {kFirstLine, text_of(base64), kLastLine}) {
    text.insert(text.end(), line.begin(), line.end());
    text.push_back('\n');
  }
  return text;
}

}  // namespace

PublicKey public_half_of(std::string_view text) { return public_key_in(parts_of(binary_in(text))); }

SecretKey read_private_key(std::string_view text, const PassphraseSource& passphrase) {
  SecretBytes binary = binary_in(text);
  const Parts parts = parts_of(binary);
  const PublicKey listed = public_key_in(parts);
  if (parts.cipher != "none") {
    check_encryption(parts);
    binary = binary_in(text_of(decrypted(tidy_text_of(binary), passphrase)));
  }
  SecretKey key = key_in_clear(parts_of(binary).secret_part);
  // Whether the file is whole is no secret.
  if (declassified(ct::equal(key.public_key, listed)) == 0) refuse_damaged();
  return key;
}

}  // namespace oneof::ssh
