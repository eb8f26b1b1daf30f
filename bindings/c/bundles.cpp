// Collecting, unwrapping and counting a bundle.
#include "bindings/c/sequences.hpp"

using namespace oneof;
using namespace oneof::c;

namespace {

BundleOptions bundle_options_of(const oneof_options* options) {
  return {options_of(options).threads};
}

}  // namespace

extern "C" {

oneof_status oneof_collect(const oneof_poll* poll, const oneof_list* ballots,
                           const oneof_options* options, oneof_bundle** bundle,
                           oneof_batch** batch) {
  const auto make = [&] {
    const auto all = sequence_of<oneof_ballot>(ballots);
    Collected collected = collect(value_of(poll), all.count, all.load, bundle_options_of(options));
    Batch results;
    results.results = std::move(collected.results);
    // A handle must not need the caller's list any longer.
    return std::tuple(Bundle::decode(collected.bundle.encode(Encoding::kBinary)), results);
  };
  return give_all(make, bundle, batch);
}

oneof_status oneof_bundle_decode(const void* file, size_t size, const oneof_options* options,
                                 oneof_bundle** bundle) {
  return give(bundle, [&] { return Bundle::decode(view_of(file, size), options_of(options)); });
}

oneof_status oneof_bundle_get_turns(const oneof_bundle* bundle, size_t* turns) {
  return give_number(turns, [&] { return value_of(bundle).stages().size() - 1; });
}

oneof_status oneof_bundle_get_stage(const oneof_bundle* bundle, size_t turns, oneof_bytes** digest,
                                    size_t* entries) {
  return give(digest, [&] {
    expect_place(entries);
    const std::vector<BundleStage> stages = value_of(bundle).stages();
    if (turns >= stages.size()) misuse("the bundle has not had so many turns");
    *entries = stages[turns].entries;
    return stages[turns].digest;
  });
}

oneof_status oneof_check_collected(const oneof_poll* poll, const oneof_bundle* bundle,
                                   const oneof_ballot* ballot) {
  return guarded(
      [&] { expect_valid(check_collected(value_of(poll), value_of(bundle), value_of(ballot))); });
}

oneof_status oneof_unwrap(const oneof_secret_key* key, const oneof_poll* poll,
                          const oneof_bundle* bundle, const char* published, size_t size,
                          oneof_memory remember, void* context, const oneof_options* options,
                          oneof_bundle** next) {
  return give(next, [&] {
    if (remember == nullptr) misuse("a teller must remember which bundle they open");
    const auto remember_or_throw = [&](const std::string& digest) {
      if (!remember(context, digest.c_str()))
        throw Error(ErrorCode::kAlreadyUnwrapped, "the teller's memory refused this bundle");
    };
    return unwrap(value_of(key), value_of(poll), value_of(bundle), view_of(published, size),
                  remember_or_throw, bundle_options_of(options));
  });
}

oneof_status oneof_check_is_countable(const oneof_poll* poll, const oneof_bundle* bundle,
                                      const oneof_options* options) {
  return guarded([&] {
    const auto source = bundle == nullptr ? std::nullopt : std::optional(value_of(bundle));
    check_is_countable(value_of(poll), source, options_of(options));
  });
}

oneof_status oneof_bundle_get_ballot(const oneof_bundle* bundle, size_t index,
                                     oneof_ballot** ballot) {
  return give(ballot, [&] { return value_of(bundle).ballot(index); });
}

oneof_status oneof_count_bundle(const oneof_poll* poll, const oneof_bundle* bundle,
                                const oneof_options* options, oneof_tally** tally) {
  return give_judged(tally, [&] {
    return count_bundle(value_of(poll), value_of(bundle), bundle_options_of(options));
  });
}

}  // extern "C"
