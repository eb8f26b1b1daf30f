// The parts of one mail, by way of GMime.
#include <gmime/gmime.h>

#include <deque>

#include "core/base/library.hpp"
#include "core/base/text_file.hpp"
#include "unpack/container.hpp"
#include "unpack/html.hpp"

namespace oneof::unpack {
namespace {

struct LibGmime {
  LibGmime() { g_mime_init(); }

  Library library{"libgmime-3.0.so.0",
                  "install GMime (on Debian, libgmime-3.0-0), or save the attachments yourself"};
  ONEOF_LOADED(g_mime_content_type_is_type);
  ONEOF_LOADED(g_mime_data_wrapper_write_to_stream);
  ONEOF_LOADED(g_mime_init);
  ONEOF_LOADED(g_mime_message_part_get_type);
  ONEOF_LOADED(g_mime_multipart_get_count);
  ONEOF_LOADED(g_mime_multipart_get_part);
  ONEOF_LOADED(g_mime_multipart_get_type);
  ONEOF_LOADED(g_mime_object_get_content_type_parameter);
  ONEOF_LOADED(g_mime_object_write_to_stream);
  ONEOF_LOADED(g_mime_parser_construct_part);
  ONEOF_LOADED(g_mime_parser_new_with_stream);
  ONEOF_LOADED(g_mime_part_get_filename);
  ONEOF_LOADED(g_mime_stream_mem_new);
  ONEOF_LOADED(g_mime_stream_mem_new_with_buffer);
  ONEOF_LOADED(g_mime_stream_reset);
  ONEOF_LOADED(g_mime_stream_write_to_stream);
  ONEOF_LOADED(g_object_unref);
  ONEOF_LOADED(g_type_check_instance_is_a);
};

const LibGmime& gmime() {
  static const LibGmime loaded;
  return loaded;
}

template <class Object>
auto owned(Object* object) {
  return std::unique_ptr<Object, void (*)(gpointer)>(object, gmime().g_object_unref);
}

// Null if `object` is of another class.
template <class Class>
Class* as(GMimeObject* object, GType type) {
  const bool is_one =
      gmime().g_type_check_instance_is_a(reinterpret_cast<GTypeInstance*>(object), type) != 0;
  return is_one ? reinterpret_cast<Class*>(object) : nullptr;
}

bool has_type(GMimeObject* object, const char* type, const char* subtype) {
  return gmime().g_mime_content_type_is_type(object->content_type, type, subtype) != 0;
}

bool has_parameter(GMimeObject* object, const char* name, std::string_view value) {
  const char* found = gmime().g_mime_object_get_content_type_parameter(object, name);
  return found != nullptr && lower_case(found) == value;
}

SecretBytes copied(std::string_view text) {
  SecretBytes bytes(text.size());
  put(bytes, bytes_of(text));
  return bytes;
}

// What `write` puts into a stream.
template <class Write>
SecretBytes captured(Write write) {
  const auto stream = owned(gmime().g_mime_stream_mem_new());
  if (write(stream.get()) < 0) throw_malformed("a part of this mail cannot be decoded");
  const GByteArray* bytes = reinterpret_cast<GMimeStreamMem*>(stream.get())->buffer;
  return copied(text_of(ByteView(bytes->data, bytes->len)));
}

// GMime spends hundreds of bytes on each part, header field, address and parameter.
void check_not_crowded(std::string_view mail) {
  constexpr std::size_t kAlwaysAllowed = 10'000;
  constexpr std::size_t kBytesPerItem = 256;
  const std::size_t allowed = kAlwaysAllowed + mail.size() / kBytesPerItem;
  std::size_t items = 0;
  for (bool is_in_field = false; !mail.empty();) {
    const std::string_view line = take_line(mail);
    is_in_field = line.starts_with(' ') || line.starts_with('\t')
                      ? is_in_field
                      : line.find(':') != std::string_view::npos;
    if (is_in_field || line.starts_with("--")) ++items;
    if (is_in_field) {
      items += static_cast<std::size_t>(
          std::ranges::count_if(line, [](char c) { return c == ',' || c == ';' || c == '@'; }));
    }
    if (items > allowed)
      throw Error(ErrorCode::kOverLimit, "this mail has too many parts or header fields");
  }
}

// RFC 3676: a line that ends in a space goes on in the next.
SecretBytes unflowed(std::string_view text, bool deletes_space) {
  SecretBytes joined;
  for (bool continues = false; !text.empty();) {
    std::string_view line = take_line(text);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (continues) line.remove_prefix(std::min(line.find_first_not_of('>'), line.size()));
    if (line.starts_with(' ')) line.remove_prefix(1);
    continues = line.ends_with(' ');
    if (continues && deletes_space) line.remove_suffix(1);
    joined.insert(joined.end(), line.begin(), line.end());
    if (!continues) joined.push_back('\n');
  }
  return joined;
}

SecretBytes contents_of(GMimePart* part) {
  GMimeDataWrapper* content = part->content;
  if (content == nullptr) return {};
  if (content->encoding == GMIME_CONTENT_ENCODING_BASE64) {
    // The decoder would drop a second mail that was joined to this one, and say nothing.
    const SecretBytes raw = captured([content](GMimeStream* out) {
      gmime().g_mime_stream_reset(content->stream);
      return gmime().g_mime_stream_write_to_stream(content->stream, out);
    });
    if (text_of(raw).find(':') != std::string_view::npos ||
        text_of(raw).find("ONEOF ") != std::string_view::npos)
      throw_malformed("other text follows its base64; save each mail as a file of its own");
  }
  return captured([content](GMimeStream* out) {
    return gmime().g_mime_data_wrapper_write_to_stream(content, out);
  });
}

class Mail final : public Container {
 public:
  explicit Mail(SecretBytes mail) {
    const std::string_view text = from_first_line(text_of(mail));
    check_not_crowded(text);
    const auto stream = owned(gmime().g_mime_stream_mem_new_with_buffer(text.data(), text.size()));
    mail = SecretBytes();
    const auto parser = owned(gmime().g_mime_parser_new_with_stream(stream.get()));
    const auto body = owned(gmime().g_mime_parser_construct_part(parser.get(), nullptr));
    if (!body) throw_malformed("it starts like a mail, but cannot be read as one");
    add(body.get());
  }

  std::optional<Part> next() override {
    if (parts_.empty()) return std::nullopt;
    Part part = std::move(parts_.front());
    parts_.pop_front();
    return part;
  }

 private:
  // GMime limits how deeply parts nest.
  void add(GMimeObject* object) {
    auto* multipart = as<GMimeMultipart>(object, gmime().g_mime_multipart_get_type());
    if (multipart != nullptr && !has_type(object, "multipart", "encrypted")) {
      add_margin("before the first part", multipart->prologue);
      for (int i = 0; i < gmime().g_mime_multipart_get_count(multipart); ++i)
        add(gmime().g_mime_multipart_get_part(multipart, i));
      return add_margin("after the last part", multipart->epilogue);
    }
    const std::string name = "part " + std::to_string(++number_);
    try {
      if (multipart != nullptr || has_type(object, "application", "pkcs7-mime") ||
          has_type(object, "application", "x-pkcs7-mime"))
        throw_malformed("it is encrypted; open it in a mail program, and save what it holds");
      auto* forwarded = as<GMimeMessagePart>(object, gmime().g_mime_message_part_get_type());
      parts_.push_back(forwarded != nullptr ? mail_in(forwarded, name) : file_in(object, name));
    } catch (const Error& error) {
      parts_.push_back({name, error});
    }
  }

  // If a mail's boundary is wrong, then all of its body is here.
  void add_margin(const char* name, const char* text) {
    if (text != nullptr) parts_.push_back({name, Input(copied(text)), Part::Sort::kMailText});
  }

  static Part mail_in(GMimeMessagePart* part, const std::string& name) {
    if (part->message == nullptr) throw_malformed("the forwarded mail cannot be read");
    SecretBytes mail = captured([part](GMimeStream* out) {
      return gmime().g_mime_object_write_to_stream(&part->message->parent_object, nullptr, out);
    });
    return {name, Input(std::move(mail)), Part::Sort::kMail};
  }

  static Part file_in(GMimeObject* object, const std::string& name) {
    auto* part = reinterpret_cast<GMimePart*>(object);
    SecretBytes bytes = contents_of(part);
    if (has_type(object, "text", "html")) {
      bytes = text_in_html(text_of(decode_text(std::move(bytes))));
    } else if (has_parameter(object, "format", "flowed")) {
      bytes = unflowed(text_of(bytes), has_parameter(object, "delsp", "yes"));
    }
    const char* file_name = gmime().g_mime_part_get_filename(part);
    const bool is_body = file_name == nullptr &&
                         (has_type(object, "text", "plain") || has_type(object, "text", "html"));
    const bool signs_the_mail = has_type(object, "application", "pgp-signature") ||
                                has_type(object, "application", "pkcs7-signature") ||
                                has_type(object, "application", "x-pkcs7-signature");
    return {file_name == nullptr ? name : file_name, Input(std::move(bytes)),
            is_body || signs_the_mail ? Part::Sort::kMailText : Part::Sort::kFile};
  }

  std::deque<Part> parts_;
  std::size_t number_ = 0;
};

}  // namespace

std::unique_ptr<Container> open_mail(SecretBytes mail) {
  return std::make_unique<Mail>(std::move(mail));
}

}  // namespace oneof::unpack
