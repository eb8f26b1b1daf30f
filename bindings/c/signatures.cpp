// Signing and verifying, and what a signature says.
#include "bindings/c/arguments.hpp"

namespace oneof::c {
namespace {

Facts claims_of(const oneof_signature* signature) {
  return value_of(signature).unverified_claims();
}

template <class Value>
Value present(const std::optional<Value>& value, const std::string& what) {
  if (!value) throw Error(ErrorCode::kNotFound, "this kind of signature has no " + what);
  return *value;
}

}  // namespace
}  // namespace oneof::c

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_sign_plain(const oneof_secret_key* key, const oneof_message* message,
                              const oneof_options* options, oneof_signature** signature) {
  return give(signature, [&] {
    return sign_plain(value_of(key), value_of(message), options_of<PlainSigning>(options));
  });
}

oneof_status oneof_sign_for_ring(const oneof_secret_key* key, const oneof_ring* ring,
                                 const oneof_message* message, const oneof_options* options,
                                 oneof_signature** signature) {
  return give(signature, [&] {
    return sign(value_of(key), value_of(ring), value_of(message), options_of<RingSigning>(options));
  });
}

oneof_status oneof_sign_for_group(const oneof_secret_key* key, const oneof_secret_key* tracing_key,
                                  const oneof_group* group, const oneof_message* message,
                                  const oneof_options* options, oneof_signature** signature) {
  return give(signature, [&] {
    return sign(value_of(key), value_of(tracing_key), value_of(group), value_of(message),
                options_of<GroupSigning>(options));
  });
}

oneof_status oneof_verify(const oneof_signature* signature, const oneof_signers* signers,
                          const oneof_message* message, const oneof_options* options) {
  return guarded([&] {
    expect_valid(
        verify(value_of(signature), verifier_of(signers, options), value_of(message)).verdict);
  });
}

oneof_status oneof_verify_and_show(const oneof_signature* signature, const oneof_signers* signers,
                                   const oneof_message* message, const oneof_options* options,
                                   oneof_bytes** json) {
  return give(json, [&] {
    return shown_by(verify(value_of(signature), verifier_of(signers, options), value_of(message)));
  });
}

oneof_status oneof_signature_decode(const void* file, size_t size, oneof_signature** signature) {
  return give(signature, [&] { return Signature::decode(view_of(file, size)); });
}

oneof_status oneof_signature_get_kind(const oneof_signature* signature, oneof_bytes** kind) {
  return give(kind, [&] { return std::string(claims_of(signature).kind); });
}

oneof_status oneof_signature_get_suite(const oneof_signature* signature, int* suite) {
  return give_number(suite, [&] { return claims_of(signature).suite; });
}

oneof_status oneof_signature_get_tag(const oneof_signature* signature, oneof_bytes** tag) {
  return give(tag, [&] { return present(claims_of(signature).tag, "tag"); });
}

oneof_status oneof_signature_get_pen_name(const oneof_signature* signature, oneof_bytes** name) {
  return give(name, [&] { return present(claims_of(signature).pen_name, "pen name"); });
}

oneof_status oneof_signature_get_roster(const oneof_signature* signature, uint32_t* roster) {
  return give_number(roster, [&] { return present(claims_of(signature).roster, "roster"); });
}

}  // extern "C"
