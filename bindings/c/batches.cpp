// Verifying several signatures.
#include "bindings/c/arguments.hpp"

namespace oneof::c {
namespace {

// The status is the batch's verdict, so that a caller who looks no further is still safe.
template <class Make>
oneof_status give_batch(oneof_batch** batch, const Make& make) {
  const oneof_status status = give(batch, make);
  return status != ONEOF_OK ? status : guarded([&] { expect_valid(value_of(*batch).verdict); });
}

oneof_status verify_pairs(decltype(verify_many)* check, const oneof_list* signatures,
                          const oneof_signers* signers, const oneof_list* messages,
                          const oneof_options* options, oneof_batch** batch) {
  return give_batch(batch, [&] {
    const std::vector<SignedMessage> all = signed_messages_in(signatures, messages);
    const auto load = [&](std::size_t i) { return all[i]; };
    return check(all.size(), load, signers_of(signers), options_of(options));
  });
}

}  // namespace

std::vector<SignedMessage> signed_messages_in(const oneof_list* signatures,
                                              const oneof_list* messages) {
  const auto all = values_in<oneof_signature>(signatures);
  const auto hashed = values_in<oneof_message>(messages);
  if (all.size() != hashed.size()) misuse("each signature needs one message");
  std::vector<SignedMessage> pairs;
  pairs.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) pairs.push_back({all[i], hashed[i]});
  return pairs;
}

}  // namespace oneof::c

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_verify_many(const oneof_list* signatures, const oneof_signers* signers,
                               const oneof_list* messages, const oneof_options* options,
                               oneof_batch** batch) {
  return verify_pairs(verify_many, signatures, signers, messages, options, batch);
}

oneof_status oneof_verify_same_signer(const oneof_list* signatures, const oneof_signers* ring,
                                      const oneof_list* messages, const oneof_options* options,
                                      oneof_batch** batch) {
  return verify_pairs(verify_same_signer, signatures, ring, messages, options, batch);
}

oneof_status oneof_verify_cosigned(const oneof_list* signatures, const oneof_signers* ring,
                                   const oneof_message* message, size_t at_least,
                                   const oneof_options* options, oneof_batch** batch) {
  return give_batch(batch, [&] {
    const auto all = values_in<oneof_signature>(signatures);
    const auto load = [&](std::size_t i) { return all[i]; };
    return verify_cosigned(all.size(), load, signers_of(ring), value_of(message), at_least,
                           options_of(options));
  });
}

oneof_status oneof_batch_check_signature(const oneof_batch* batch, size_t index) {
  return guarded([&] { expect_valid(value_of(batch).results, index); });
}

oneof_status oneof_batch_get_shared_tags(const oneof_batch* batch, oneof_list** tags) {
  return give(tags, [&] {
    std::vector<std::string> shared;
    for (const auto& entry : value_of(batch).shared_tags) shared.push_back(entry.first);
    return shared;
  });
}

oneof_status oneof_batch_get_signers(const oneof_batch* batch, size_t* signers) {
  return give_number(signers, [&] { return value_of(batch).signers; });
}

}  // extern "C"
