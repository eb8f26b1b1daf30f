// Attached messages, pen names and co-signing.
#include "bindings/c/arguments.hpp"

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_attach(const oneof_signature* signature, const void* message, size_t size,
                          oneof_signature** attached) {
  return give(attached, [&] { return attach(value_of(signature), view_of(message, size)); });
}

oneof_status oneof_extract(const oneof_signature* signature, const oneof_signers* signers,
                           const oneof_options* options, oneof_bytes** message) {
  return give(message, [&] {
    Extracted extracted = extract(value_of(signature), verifier_of(signers, options));
    expect_valid(extracted.verdict);
    return std::move(extracted.message).value();
  });
}

oneof_status oneof_split_blocks(const void* file, size_t size, oneof_list** files) {
  return give(files, [&] { return split_blocks(view_of(file, size)); });
}

oneof_status oneof_pen_create(const oneof_secret_key* owner, const oneof_ring* ring,
                              oneof_pen** pen) {
  return give(pen, [&] { return Pen::create(value_of(owner), value_of(ring)); });
}

oneof_status oneof_pen_get_name(const oneof_pen* pen, oneof_bytes** name) {
  return give(name, [&] { return value_of(pen).name(); });
}

oneof_status oneof_pen_encode(const oneof_pen* pen, const char* passphrase, size_t passphrase_size,
                              oneof_bytes** file) {
  return give(file, [&] { return value_of(pen).encode(view_of(passphrase, passphrase_size)); });
}

oneof_status oneof_pen_decode(const void* file, size_t size, const char* passphrase,
                              size_t passphrase_size, oneof_pen** pen) {
  return give(
      pen, [&] { return Pen::decode(view_of(file, size), view_of(passphrase, passphrase_size)); });
}

oneof_status oneof_sign_with_pen(const oneof_secret_key* key, const oneof_pen* pen,
                                 const oneof_ring* ring, const oneof_message* message,
                                 bool allow_other_ring, const oneof_options* options,
                                 oneof_signature** signature) {
  return give(signature, [&] {
    const RingSigning linked{.link = WithPen{value_of(pen), allow_other_ring}};
    return sign(value_of(key), value_of(ring), value_of(message), options_of(options, linked));
  });
}

oneof_status oneof_claim_pen_name(const oneof_secret_key* key, const oneof_pen* pen,
                                  const oneof_message* message, const oneof_options* options,
                                  oneof_signature** signature) {
  return give(signature, [&] {
    return claim_pen_name(value_of(key), value_of(pen), value_of(message),
                          options_of<Claiming>(options));
  });
}

oneof_status oneof_cosign(const oneof_secret_key* key, const oneof_ring* ring,
                          const oneof_message* message, const oneof_options* options,
                          oneof_signature** signature) {
  return give(signature, [&] {
    return sign(value_of(key), value_of(ring), value_of(message),
                options_of(options, RingSigning{.link = Cosigning()}));
  });
}

}  // extern "C"
