// Verifying several signatures.
#include "bindings/c/sequences.hpp"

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
    const auto all = signed_messages_in(signatures, messages);
    return check(all.count, all.load, signers_of(signers), options_of(options));
  });
}

}  // namespace
}  // namespace oneof::c

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_list_of_files(size_t count, oneof_loader loader, void* context,
                                 oneof_list** list) {
  if (list != nullptr) *list = nullptr;
  return guarded([&] {
    expect_place(list);
    if (loader == nullptr) misuse("the loader is null");
    expect_size(count);
    *list = reinterpret_cast<oneof_list*>(new std::any(Files{count, loader, context}));
  });
}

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
    const auto all = sequence_of<oneof_signature>(signatures);
    return verify_cosigned(all.count, all.load, signers_of(ring), value_of(message), at_least,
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
