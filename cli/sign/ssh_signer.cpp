#include "cli/sign/ssh_signer.hpp"

#include <filesystem>
#include <set>

#include "api/ssh.hpp"

namespace oneof::cli {
namespace {

struct KeyFile {
  std::string path;
  SecretBytes contents;
};

// The files in ~/.ssh, in order. Links are followed, since many people keep their keys elsewhere.
std::set<std::string> files_in_ssh_folder() {
  std::set<std::string> paths;
  const std::optional<std::string> home = environment("HOME");
  if (!home) return paths;
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry(*home + "/.ssh", ignored), end; entry != end;
       entry.increment(ignored)) {
    if (entry->is_regular_file(ignored)) paths.insert(entry->path());
  }
  return paths;
}

// Any key of the list makes the same signatures, so the first that is found will do.
KeyFile own_key_in(Session& session, const SshRing& ring) {
  std::vector<KeyFile> found;
  std::optional<std::string> public_half;
  for (const std::string& path : files_in_ssh_folder()) {
    try {
      SecretBytes file = storage::read_file(path, kSshKeyFileLimit);
      if (path.ends_with(".pub")) {
        if (has_public_key(ring, std::move(file))) public_half = path;
      } else if (has_private_key(ring, file)) {
        found.push_back({session.input(path), std::move(file)});
      }
    } catch (const Error&) {
      // The folder also holds settings, known hosts and keys of other types.
    }
  }
  if (found.size() > 1) warn_of_own_keys(session, found.size(), ring.size());
  if (!found.empty()) return std::move(found.front());
  if (public_half) {
    throw Error(ErrorCode::kNotFound,
                *public_half +
                    " is in the list, but its private key is not in ~/.ssh. An SSH agent cannot "
                    "make this kind of signature, so name the key's file with --ssh-key");
  }
  throw Error(ErrorCode::kNotAMember,
              "no Ed25519 key in ~/.ssh is in the list; if yours is elsewhere, name its file with "
              "--ssh-key");
}

KeyFile named_key_in(Session& session, const SshRing& ring, const std::string& path) {
  KeyFile file{path, storage::read_file(session.input(path), kSshKeyFileLimit)};
  storage::naming_file(path, [&] {
    if (!has_private_key(ring, file.contents))
      throw Error(ErrorCode::kNotAMember, "this key is not in the list; see `oneof ring show`");
  });
  return file;
}

SshKey unlocked(Session& session, const KeyFile& file) {
  const auto ask = [&] {
    SecretBytes passphrase =
        session.secret_from(session.passphrase_file(), "the SSH key's passphrase",
                            "--passphrase-file", Session::Spelling::kAsTyped);
    session.terminal.working_on("Unlocking the SSH key");
    return passphrase;
  };
  std::optional<SshKey> key;
  session.with_more_tries(session.passphrase_file(), [&] {
    key = storage::naming_file(file.path, [&] { return import_ssh_key(file.contents, ask); });
  });
  return key.value();
}

}  // namespace

Signer ssh_signer(Session& session, const SshRing& ring,
                  const std::optional<std::string>& key_path) {
  check_can_hide(ring);
  const KeyFile file =
      key_path ? named_key_in(session, ring, *key_path) : own_key_in(session, ring);
  if (ring.size() < kFewMembers)
    session.report.warn(fmt::format(
        "{} keys are very few to hide among; use a longer list if you can", ring.size()));
  const auto unlock = [&session, ring, file]() -> SignMessage {
    return [ring, options = session.options, key = unlocked(session, file)](
               const Message& message) { return sign(key, ring, message, options); };
  };
  return {unlock,
          fmt::format("The list has the ring id {}; check that a second download has the same. {}.",
                      ring.id(), kNotPostQuantum)};
}

}  // namespace oneof::cli
