#include "formats/envelope.hpp"

#include "core/base/encryption.hpp"
#include "core/base/text.hpp"
#include "core/hash/sha256.hpp"
#include "formats/kinds.hpp"

namespace oneof::formats {
namespace {

bool read_protection(Reader& in) {
  const std::uint8_t protection = in.u8();
  if (protection > 1) throw_malformed("its header is damaged");
  return protection == 1;
}

SecretBytes joined(ByteView first, ByteView second) {
  SecretBytes bytes(first.size() + second.size());
  put(put(bytes, first), second);
  return bytes;
}

}  // namespace

SecretBytes close_envelope(Kind kind, ByteView contents,
                           const std::optional<SecretBytes>& passphrase) {
  Writer header = start_file({kind});
  header.u8(passphrase ? 1 : 0);
  if (!passphrase) {
    header.bytes(sha256(contents));
    return joined(header.written(), contents);
  }
  const PassphraseHash hash = PassphraseHash::with_fresh_salt();
  write_fields(header, hash);
  return joined(header.written(), encrypt(hash.derive(*passphrase), contents, header.written()));
}

SecretBytes open_envelope(Kind kind, ByteView file, const PassphraseSource& passphrase) {
  Reader in(file);
  expect_kind(read_header(in), kind);
  if (!read_protection(in)) {
    const auto checksum = in.value<Digest>();
    const ByteView contents = in.take_rest();
    if (sha256(contents) != checksum) throw_malformed("it is damaged");
    return {contents.begin(), contents.end()};
  }
  const auto hash = read_fields<PassphraseHash>(in);
  const ByteView encrypted = in.take_rest();
  if (encrypted.size() < kEncryptionOverhead) throw_malformed("it is truncated");
  auto contents =
      decrypt(hash.derive(passphrase()), encrypted, file.first(file.size() - encrypted.size()));
  if (!contents)
    throw Error(ErrorCode::kWrongPassphrase, "wrong passphrase, or the file is damaged");
  return std::move(*contents);
}

bool is_encrypted(ByteView envelope) {
  Reader in(envelope);
  read_header(in);
  return read_protection(in);
}

SecretBytes export_key(const NamedKey& key, const std::optional<SecretBytes>& passphrase) {
  return close_envelope(kSecretKeyKind, joined(key.key, bytes_of(key.name)), passphrase);
}

NamedKey import_key(ByteView file, const PassphraseSource& passphrase) {
  const SecretBytes contents = open_envelope(kSecretKeyKind, file, passphrase);
  Reader in(contents);
  NamedKey key{in.value<ring::SecretKey>(), std::string(text_of(in.take_rest()))};
  check_name(key.name);
  return key;
}

SecretBytes export_pen(const ring::Pen& pen, const std::optional<SecretBytes>& passphrase) {
  return close_envelope(pen.kind, joined(joined(pen.seed, pen.ring), pen.name), passphrase);
}

ring::Pen import_pen(ByteView file, const PassphraseSource& passphrase) {
  const Kind kind =
      kind_of(file).kind == ring::Pen::kOldKind ? ring::Pen::kOldKind : ring::Pen::kKind;
  const SecretBytes contents = open_envelope(kind, file, passphrase);
  Reader in(contents);
  ring::Pen pen{kind, in.value<ring::PenSecret>(), in.value<ring::RingId>(),
                in.value<ring::PenName>()};
  in.expect_end();
  return pen;
}

}  // namespace oneof::formats
