#include "cli/common/session.hpp"

#include <unistd.h>

#include "core/base/platform.hpp"
#include "core/base/text_file.hpp"
#include "storage/wallet/file.hpp"

namespace oneof::cli {
namespace {

constexpr std::size_t kMaxSecretFileBytes = std::size_t{64} * 1024;

std::optional<std::string> find_wallet(const Globals& globals) {
  if (globals.wallet) return globals.wallet;
  if (auto path = environment("ONEOF_WALLET")) return path;
  // The XDG specification says to ignore a relative path.
  const auto data = environment("XDG_DATA_HOME");
  if (data && data->starts_with('/')) return *data + "/oneof/wallet.db";
  if (const auto home = environment("HOME")) return *home + "/.local/share/oneof/wallet.db";
  return std::nullopt;
}

SecretBytes first_line(SecretBytes file, Session::Spelling spelling) {
  const bool stays = spelling == Session::Spelling::kAsTyped && is_read_as_windows_1252(file);
  const SecretBytes text = stays ? std::move(file) : decode_text(std::move(file));
  const ByteView line = bytes_of(text_of(text).substr(0, text_of(text).find_first_of("\r\n")));
  if (line.empty()) throw_malformed("its first line is empty");
  return {line.begin(), line.end()};
}

bool has_control_character(ByteView typed) {
  int found = 0;
  for (const std::uint8_t byte : typed)
    found |= (int{byte < ' '} & int{byte != '\t'}) | int{byte == 0x7F};
  return found != 0;
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const char* value = platform::environment_variable(name);
  return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

Session::Session(Globals given, Report& output, Terminal& person)
    : globals(std::move(given)),
      report(output),
      terminal(person),
      options{.threads = globals.threads.value_or(0)} {
  if (const auto wallet = find_wallet(globals)) {
    inputs_.add(*wallet);
    const std::string target = storage::resolved(*wallet);
    for (const char* suffix : storage::kSideFileSuffixes) inputs_.add(target + suffix);
  }
  if (const auto file = passphrase_file()) input(*file);
}

std::string Session::wallet_path() const {
  const auto path = find_wallet(globals);
  if (!path || path->empty() || *path == "-") throw_usage("name the wallet's file with --wallet");
  return *path;
}

storage::Wallet& Session::wallet() {
  if (!wallet_) wallet_.emplace(wallet_path());
  return *wallet_;
}

storage::Wallet& Session::unlocked_wallet() {
  with_more_tries(passphrase_file(), [this] {
    if (!passphrase_file() && !wallet().is_unlocked()) wallet_passphrase_.clear();
    wallet().unlock([this] { return wallet_passphrase(); });
  });
  return wallet();
}

bool Session::has_wallet() const {
  const auto path = find_wallet(globals);
  return path && storage::exists(*path);
}

bool Session::consult_wallet(const std::function<void(storage::Wallet&)>& look) {
  if (wallet_failed_ || !has_wallet()) return false;
  try {
    look(wallet());
    return true;
  } catch (const Error& error) {
    wallet_failed_ = true;
    report.warn("going on without the wallet: " + message_of(error));
    return false;
  }
}

bool Session::has_changed_wallet() const {
  return has_new_wallet_ || (wallet_ && wallet_->was_changed());
}

std::optional<std::string> Session::passphrase_file() const {
  return globals.passphrase_file ? globals.passphrase_file : environment("ONEOF_PASSPHRASE_FILE");
}

SecretBytes Session::secret_from(const std::optional<std::string>& file, const std::string& what,
                                 const std::string& option, Spelling spelling) {
  const auto device = file ? terminal_at(*file) : std::nullopt;
  if (file && !device) {
    if (file != passphrase_file()) input(*file);
    SecretBytes contents = storage::read_file(*file, kMaxSecretFileBytes);
    return storage::naming_file(*file, [&] { return first_line(std::move(contents), spelling); });
  }
  const auto answer = terminal.ask("Enter " + what + ": ", Terminal::Echo::kHidden, device);
  if (!answer) {
    throw Error(ErrorCode::kPassphraseNeeded,
                "there is no terminal to ask for " + what + "; give it in a file with " + option);
  }
  if (answer->empty())
    throw Error(ErrorCode::kCancelled, "the answer was empty; nothing was changed");
  return first_line(*answer, spelling);
}

void Session::with_more_tries(const std::optional<std::string>& file,
                              const std::function<void()>& attempt) {
  constexpr int kTries = 3;
  for (int tries = 1;; ++tries) {
    try {
      return attempt();
    } catch (const Error& error) {
      const bool is_wrong =
          error.code() == ErrorCode::kWrongPassphrase || error.code() == ErrorCode::kWrongCode;
      if (file || !is_wrong || tries == kTries) throw;
      report.note(std::string(error.what()) + "; try again");
    }
  }
}

SecretBytes Session::new_passphrase(const std::optional<std::string>& file,
                                    const std::string& option) {
  SecretBytes passphrase = secret_from(file, "a new passphrase", option);
  if (is_very_weak_var(text_of(passphrase))) {
    report.warn(
        "that passphrase is very weak, so whoever gets the file could guess it; several random "
        "words are much safer");
  }
  if (file && !terminal_at(*file)) return passphrase;
  if (has_control_character(passphrase)) {
    throw_malformed(
        "the passphrase holds a control character, as an arrow key or a wrongly set Backspace "
        "sends; nothing was changed");
  }
  if (secret_from(file, "it again", option) != passphrase) {
    throw Error(ErrorCode::kWrongPassphrase, "the two passphrases differ; nothing was changed");
  }
  return passphrase;
}

SecretBytes Session::wallet_passphrase() {
  // Kept, because a pipe can be read only once.
  if (wallet_passphrase_.empty()) {
    const SecretBytes given =
        secret_from(passphrase_file(), "the wallet's passphrase", "--passphrase-file");
    wallet_passphrase_.assign(given.begin(), given.end());
  }
  terminal.working_on("Unlocking the wallet");
  return {wallet_passphrase_.begin(), wallet_passphrase_.end()};
}

bool Session::has_wallet_passphrase() const {
  return passphrase_file() || !wallet_passphrase_.empty();
}

std::optional<bool> Session::agrees(const std::string& question) {
  const auto answer = terminal.ask(question + " [y/N] ", Terminal::Echo::kShown);
  if (!answer) return std::nullopt;
  const std::string word = lower_case(text_of(*answer));
  return word == "y" || word == "yes";
}

void Session::confirm(const std::string& question) {
  const std::optional<bool> answer = agrees(question);
  if (!answer) throw_usage("there is no terminal to ask on; confirm with --yes");
  if (!*answer) throw Error(ErrorCode::kCancelled, "cancelled; nothing was changed");
}

void Session::vouching(ErrorCode refusal, bool has_vouched, const std::string& question,
                       const std::function<void(bool)>& work) {
  try {
    work(has_vouched);
  } catch (const Error& error) {
    if (error.code() != refusal || passphrase_file()) throw;
    if (!agrees(std::string("Note: ") + error.what() + ". " + question).value_or(false)) throw;
    work(true);
  }
}

const std::string& Session::input(const std::string& path) {
  // A stream can be read only once. A second reader would get nothing, and might sign an empty
  // message.
  if (storage::share_a_stream(path, path)) {
    const auto is_same = [&](const std::string& other) {
      return storage::share_a_stream(path, other);
    };
    if (std::ranges::any_of(streams_, is_same)) {
      throw_usage("only one input can come from standard input, or from one pipe");
    }
    streams_.push_back(path);
  }
  inputs_.add(path);
  return path;
}

SecretBytes Session::read_document(const std::string& path, std::string_view kind,
                                   std::size_t limit) {
  SecretBytes file = storage::read_our_file(input(path), limit);
  terminal.working_on("Reading");
  return storage::naming_file(path, [&] { return binary_of(std::move(file), kind); });
}

Message Session::hash_message(const std::string& path) {
  if (path != "-" || isatty(STDIN_FILENO) == 0)
    return storage::hash_message(path, terminal.working_on("Reading the message"));
  terminal.stop_progress();
  report.note("Type the message, and end it with Ctrl-D.");
  return storage::hash_message(path);
}

storage::Output Session::output(const std::string& path) { return {path, globals.force, inputs_}; }

storage::Output Session::output_at(const std::string& path, const std::string& place,
                                   bool is_ours) {
  return storage::Output::at_place(path, place, globals.force || is_ours, inputs_);
}

void Session::write(const storage::Output& output, ByteView bytes,
                    storage::Output::Readers readers) {
  if (output.path() == "-") return report.send_file(bytes);
  output.write(bytes, readers);
}

}  // namespace oneof::cli
