#include "ssh/decryption.hpp"

#include <libssh/libssh.h>

#include "core/base/library.hpp"
#include "oneof/error.hpp"

namespace oneof::ssh {
namespace {

struct Libssh {
#ifndef ONEOF_LINKED
  Library library{"libssh.so.4", "install libssh to use an SSH key that has a passphrase"};
#endif
  ONEOF_LOADED(ssh_pki_import_privkey_base64);
  ONEOF_LOADED(ssh_pki_export_privkey_base64);
  ONEOF_LOADED(ssh_key_free);
  ONEOF_LOADED(ssh_string_free_char);
};

const char* as_c_string(SecretBytes& bytes) {
  bytes.push_back(0);
  return text_of(bytes).data();
}

}  // namespace

bool can_decrypt(std::string_view cipher) {
  static constexpr auto kCiphers =
      std::to_array<std::string_view>({"aes128-ctr", "aes192-ctr", "aes256-ctr", "aes128-cbc",
                                       "aes192-cbc", "aes256-cbc", "3des-cbc"});
  return std::ranges::count(kCiphers, cipher) != 0;
}

SecretBytes decrypted(SecretBytes text, const PassphraseSource& passphrase) {
  static const Libssh libssh;
  SecretBytes phrase = passphrase();
  // libssh would stop reading at a zero byte, and take a wrong passphrase for the right one.
  const bool has_zero = std::ranges::count(phrase, 0) != 0;
  ssh_key opened = nullptr;
  if (has_zero || libssh.ssh_pki_import_privkey_base64(as_c_string(text), as_c_string(phrase),
                                                       nullptr, nullptr, &opened) != SSH_OK) {
    throw Error(ErrorCode::kWrongPassphrase, "the passphrase does not open this SSH key");
  }
  const std::unique_ptr<ssh_key_struct, void (*)(ssh_key)> key(opened, libssh.ssh_key_free);
  char* exported = nullptr;
  if (libssh.ssh_pki_export_privkey_base64(opened, nullptr, nullptr, nullptr, &exported) != SSH_OK)
    throw Error(ErrorCode::kSystem, "libssh cannot give out this key");
  const auto release = [](char* clear) {
    wipe(clear, std::string_view(clear).size());
    libssh.ssh_string_free_char(clear);
  };
  const std::unique_ptr<char, decltype(release)> clear(exported, release);
  wipe_stack();
  const ByteView bytes = bytes_of(std::string_view(exported));
  return {bytes.begin(), bytes.end()};
}

}  // namespace oneof::ssh
