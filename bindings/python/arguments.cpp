#include "bindings/python/arguments.hpp"

#include <algorithm>

namespace oneof::python {
namespace {

[[noreturn]] void wrong_type(const std::string& expected, nb::handle object) {
  throw nb::type_error(("expected " + expected + ", not " + nb::inst_name(object).c_str()).c_str());
}

Message message_in_file(nb::handle file) {
  bool is_empty = true;
  const auto read_some = [&](std::span<std::uint8_t> buffer) {
    const AcquiredGil acquired;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    nb::object read;
    staying_at_exit([&] {
      read = nb::steal(PyObject_CallMethod(file.ptr(), "read", "n", std::ssize(buffer)));
    });
    if (!read) throw nb::python_error();
    if (PyObject_CheckBuffer(read.ptr()) == 0) wrong_type("a binary file that gives bytes", read);
    const Borrowed chunk(read, Borrowed::kBytes);
    if (chunk.view().size() > buffer.size())
      wrong_type("a file that reads no more than it is asked", file);
    is_empty = is_empty && chunk.view().empty();
    // GCC 12 makes a loop over single bytes of std::ranges::copy, which is as slow as the hash.
    chunk.view().copy(reinterpret_cast<char*>(buffer.data()), buffer.size());
    return chunk.view().size();
  };
  const Message message = without_gil([&] { return Message::read(read_some); });
  // A file that was read before would pass for the empty message.
  if (is_empty && nb::hasattr(file, "seekable") && nb::bool_(file.attr("seekable")()) &&
      nb::bool_(file.attr("tell")())) {
    throw Error(ErrorCode::kMissingInput, "the file has already been read to its end");
  }
  return message;
}

}  // namespace

void Interrupts::check() {
  // Python handles signals on no thread of ours. Taking the GIL may mean waiting for it.
  constexpr std::chrono::milliseconds kInterval(50);
  const auto now = std::chrono::steady_clock::now();
  if (std::this_thread::get_id() != caller_ || now - last_ < kInterval) return;
  last_ = now;
  const AcquiredGil acquired;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

Borrowed::Borrowed(nb::handle object, Takes takes) {
  if (takes == kBytesOrText && nb::try_cast(object, view_)) return;
  if (PyObject_CheckBuffer(object.ptr()) == 0) {
    wrong_type(takes == kBytes ? "bytes" : "bytes or valid text", object);
  }
  if (PyObject_GetBuffer(object.ptr(), &buffer_, PyBUF_SIMPLE) != 0) throw nb::python_error();
  view_ = {static_cast<const char*>(buffer_.buf), static_cast<std::size_t>(buffer_.len)};
}

std::span<const std::uint8_t, 32> Borrowed::exactly_32_bytes() const {
  if (view_.size() != 32) throw Error(ErrorCode::kUsage, "a secret key or a SHA-256 has 32 bytes");
  return std::span<const std::uint8_t, 32>(reinterpret_cast<const std::uint8_t*>(view_.data()), 32);
}

Message message_of(nb::handle message) {
  if (nb::isinstance<Message>(message)) return nb::cast<Message>(message);
  if (PyObject_CheckBuffer(message.ptr()) != 0) {
    const Borrowed bytes(message, Borrowed::kBytes);
    return without_gil([&] { return Message::of(bytes.view()); });
  }
  if (!nb::hasattr(message, "read")) wrong_type("bytes, a binary file or a Message", message);
  return message_in_file(message);
}

std::vector<SignedMessage> signed_messages_of(const std::vector<Signature>& signatures,
                                              const nb::iterable& messages) {
  std::vector<Message> hashed;
  for (const nb::handle message : messages) hashed.push_back(message_of(message));
  if (hashed.size() != signatures.size()) {
    throw Error(ErrorCode::kUsage, "each signature needs one message");
  }
  std::vector<SignedMessage> pairs;
  pairs.reserve(hashed.size());
  for (std::size_t i = 0; i < hashed.size(); ++i) pairs.push_back({signatures[i], hashed[i]});
  return pairs;
}

std::vector<PublicKey> public_keys_of(const nb::iterable& keys) {
  std::vector<PublicKey> found;
  for (const nb::handle key : keys) {
    std::variant<PublicKey, std::string_view> given;
    if (!nb::try_cast(key, given)) wrong_type("a PublicKey or its text", key);
    const auto* text = std::get_if<std::string_view>(&given);
    found.push_back(text != nullptr ? PublicKey::parse(*text) : std::get<PublicKey>(given));
  }
  return found;
}

Encoding encoding_named(std::string_view name) {
  if (name == "armor") return Encoding::kArmor;
  if (name == "binary") return Encoding::kBinary;
  if (name == "json") return Encoding::kJson;
  throw Error(ErrorCode::kUsage, "the form is 'armor', 'binary' or 'json'");
}

AnyOptions any_options(const nb::kwargs& given) {
  AnyOptions options;
  std::optional<std::string_view> suite;
  for (const auto& keyword : given) {
    const auto name = nb::cast<std::string>(keyword.first);
    const auto sets = [&](std::string_view option, auto& field) {
      if (name != option) return false;
      if (nb::try_cast(keyword.second, field, /*convert=*/false)) return true;
      throw nb::type_error(("'" + name + "' is of the wrong type, or out of range").c_str());
    };
    if (!(sets("threads", options.threads) || sets("suite", suite) ||
          sets("compact", options.compact) || sets("compact_only", options.compact_only) ||
          sets("scope", options.scope) || sets("pen_name", options.pen_name) ||
          sets("roster", options.roster) || sets("history", options.history) ||
          sets("seal", options.seal) || sets("old_tags", options.old_tags) ||
          sets("own_pen", options.own_pen) || sets("from_before", options.from_before) ||
          sets("subset", options.subset))) {
      throw nb::type_error(("unexpected keyword argument '" + name + "'").c_str());
    }
  }
  if (suite) options.suite = suite_named(*suite);
  return options;
}

}  // namespace oneof::python
