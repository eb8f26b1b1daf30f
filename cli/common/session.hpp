// What every command works with: the global options, its report, the wallet, and its files.
#pragma once

#include <fmt/format.h>

#include "cli/common/command.hpp"
#include "cli/common/report.hpp"
#include "core/base/locked.hpp"
#include "storage/output.hpp"
#include "storage/wallet/wallet.hpp"

namespace oneof::cli {

// An environment variable, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

class Session {
 public:
  Session(Globals given, Report& output, Terminal& person);

  const Globals globals;
  Report& report;
  Terminal& terminal;
  const ThreadOptions options;

  [[nodiscard]] std::string wallet_path() const;
  storage::Wallet& wallet();
  storage::Wallet& unlocked_wallet();
  [[nodiscard]] bool has_wallet() const;
  // Runs `look` for a command that also works without a wallet. Returns false if there is no
  // wallet, and warns and returns false if the wallet fails.
  bool consult_wallet(const std::function<void(storage::Wallet&)>& look);
  // For commands that put a whole wallet in place, and so do not go through wallet().
  void note_new_wallet() { has_new_wallet_ = true; }
  [[nodiscard]] bool has_changed_wallet() const;

  [[nodiscard]] std::optional<std::string> passphrase_file() const;
  // Whether bytes that are not Unicode are turned into UTF-8. OpenSSH uses them as they are.
  enum class Spelling : std::uint8_t { kUtf8, kAsTyped };
  // Returns the first line of `file`. If there is no file, or it is a terminal, prompts instead.
  // `option` names the option that gives the file, for error messages.
  SecretBytes secret_from(const std::optional<std::string>& file, const std::string& what,
                          const std::string& option, Spelling spelling = Spelling::kUtf8);
  // Runs `attempt`, and repeats it if it failed on a secret that was mistyped at a prompt.
  void with_more_tries(const std::optional<std::string>& file,
                       const std::function<void()>& attempt);
  // As secret_from(), but a typed passphrase is asked for twice.
  SecretBytes new_passphrase(const std::optional<std::string>& file, const std::string& option);
  // The passphrase that was given for the wallet.
  SecretBytes wallet_passphrase();
  // Whether wallet_passphrase() would not have to ask.
  [[nodiscard]] bool has_wallet_passphrase() const;
  // Nothing if there is no terminal to ask on.
  std::optional<bool> agrees(const std::string& question);
  // Throws unless the person agrees.
  void confirm(const std::string& question);
  // Runs `work`, which throws `refusal` unless its argument says that the person vouches for
  // something. If no option has said so, and the command is not scripted, it asks `question`.
  void vouching(ErrorCode refusal, bool has_vouched, const std::string& question,
                const std::function<void(bool)>& work);

  // Notes that the command reads `path`, so that no output replaces it.
  const std::string& input(const std::string& path);
  // A file of ours in its binary form. Blocks of another `kind` around it do no harm.
  SecretBytes read_document(const std::string& path, std::string_view kind,
                            std::size_t limit = kFileLimit);
  template <class Document>
  Document read(const std::string& path) {
    const SecretBytes file = storage::read_file(input(path));
    terminal.working_on("Reading");
    return storage::naming_file(path, [&] { return Document::decode(text_of(file)); });
  }
  Message hash_message(const std::string& path);

  // Checks an output path. Call it after input() has seen every input, and before the slow work.
  storage::Output output(const std::string& path);
  // The same for a folder that strangers write to; see Output::at_place(). If `is_ours`, the file
  // is replaced without --force.
  storage::Output output_at(const std::string& path, const std::string& place, bool is_ours);
  void write(const storage::Output& output, ByteView bytes,
             storage::Output::Readers readers = storage::Output::Readers::kAnyone);
  template <class Document>
  void write_document(const storage::Output& output, const Document& document, Encoding format,
                      storage::Output::Readers readers = storage::Output::Readers::kAnyone) {
    write(output, bytes_of(document.encode(format)), readers);
  }

 private:
  std::optional<storage::Wallet> wallet_;
  bool wallet_failed_ = false;
  bool has_new_wallet_ = false;
  std::pmr::vector<std::uint8_t> wallet_passphrase_{locked_memory()};  // Empty until it is given.
  storage::Untouchable inputs_;
  std::vector<std::string> streams_;  // The inputs that can be read only once.
};

}  // namespace oneof::cli
