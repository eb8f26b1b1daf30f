// Calls that would do something other than they say must not compile.
#include "oneof/oneof.hpp"

namespace oneof::testing {
namespace {

template <class... Arguments>
constexpr bool kSigns = requires(Arguments... arguments) {
  sign(arguments...);
};

// A forgotten ring would name the signer.
static_assert(kSigns<SecretKey, Ring, Message>);
static_assert(!kSigns<SecretKey, Message>);

// Making a signature and demanding one share no structure, and no field but the threads.
static_assert(kSigns<SecretKey, Ring, Message, RingSigning>);
static_assert(!kSigns<SecretKey, Ring, Message, RingDemands>);
static_assert(!kSigns<SecretKey, Ring, Message, GroupSigning>);
static_assert(std::is_constructible_v<Verifier, Ring, RingDemands>);
static_assert(!std::is_constructible_v<Verifier, Ring, RingSigning>);
static_assert(!std::is_constructible_v<Verifier, Ring, GroupDemands>);
static_assert(!std::is_constructible_v<Verifier, PublicKey, RingDemands>);

template <class Options>
constexpr bool kMakes = requires(Options options) {
  options.suite;
}
|| requires(Options options) { options.compact; };
template <class Options>
constexpr bool kDemands = requires(Options options) {
  options.suite_only;
}
|| requires(Options options) { options.compact_only; };

template <class... Options>
constexpr bool kOnlyMake = ((kMakes<Options> && !kDemands<Options>)&&...);
template <class... Options>
constexpr bool kOnlyDemand = ((kDemands<Options> && !kMakes<Options>)&&...);

static_assert(kOnlyMake<PlainSigning, RingSigning, GroupSigning, Claiming, Tracing, PollOptions>);
static_assert(kOnlyDemand<KeyDemands, RingDemands, GroupDemands, CosignerDemands>);

// A refusal is an object too, so `if (verify(...))` would accept it.
static_assert(!std::is_constructible_v<bool, Verified>);

}  // namespace
}  // namespace oneof::testing
