#include "core/garble/transfer.hpp"

#include <sodium.h>

#include "core/base/constant_time.hpp"
#include "core/base/random.hpp"
#include "core/hash/transcript.hpp"
#include "oneof/error.hpp"

namespace oneof::garble {
namespace {

// libsodium refuses an invalid point, and a product that is the identity.
void require_point(int status) {
  if (status != 0) throw Error(ErrorCode::kPeerCheated, "the other side sent an invalid point");
}

// 64 bytes, so that what is made from them is uniform.
SecretBytes wide_hash(std::string_view purpose, ByteView input) {
  SecretBytes wide(2 * Digest::kSize);
  for (const std::size_t half : {0U, 1U}) {
    put(ByteSpan(wide).subspan(half * Digest::kSize),
        Transcript(purpose).add("input", input).add("half", half).finish<Secret<Digest>>());
  }
  return wide;
}

Scalar scalar_from(ByteView seed) {
  Scalar scalar;
  crypto_core_ristretto255_scalar_reduce(scalar.data(), wide_hash("transfer scalar", seed).data());
  return scalar;
}

// Nobody knows its logarithm, so a receiver knows that of at most one of two points that add up to
// it.
Point session_point(const Digest& session) {
  start_sodium();
  Point point;
  require_point(crypto_core_ristretto255_from_hash(point.data(),
                                                   wide_hash("transfer point", session).data()));
  return point;
}

Secret<Point> times_base(const Scalar& scalar) {
  Secret<Point> product;
  require_point(crypto_scalarmult_ristretto255_base(product.data(), scalar.data()));
  return product;
}

Secret<Point> times(const Scalar& scalar, const Point& point) {
  // Points from the other side enter here. libsodium 1.0.18 ignores the top bit, which must be 0.
  require_point(point.bytes.back() >> 7);
  Secret<Point> product;
  require_point(crypto_scalarmult_ristretto255(product.data(), scalar.data(), point.data()));
  return product;
}

Secret<Point> minus(const Point& left, const Point& right) {
  Secret<Point> difference;
  require_point(crypto_core_ristretto255_sub(difference.data(), left.data(), right.data()));
  return difference;
}

Label pad(const Digest& session, std::size_t index, unsigned choice, const Point& shared) {
  const auto digest = Transcript("transfer pad")
                          .add("session", session)
                          .add("index", index)
                          .add("choice", choice)
                          .add("point", shared)
                          .finish<Secret<Digest>>();
  Label label{};
  std::memcpy(label.data(), digest.data(), sizeof label);
  return label;
}

void for_each_transfer(std::size_t count, unsigned threads,
                       const std::function<void(std::size_t)>& work) {
  share_jobs(threads, count, [&](Jobs& jobs) {
    while (const auto job = jobs.next()) work(*job);
  });
}

}  // namespace

Receiver::Receiver(const Digest& session, ByteView choices, std::size_t count, const Seed& coins,
                   unsigned threads)
    : session_(session), choices_(choices), threads_(threads), keys_(count), request_(count) {
  const Point sum = session_point(session);
  for_each_transfer(count, threads, [&](std::size_t i) {
    keys_[i] = scalar_from(
        Transcript("transfer key").add("coins", coins).add("index", i).finish<Secret<Seed>>());
    // The request is the point for choice 0.
    Secret<Point> point = times_base(keys_[i]);
    ct::copy_if(~ct::is_zero(bit_at(choices, i)), minus(sum, point), point);
    request_[i] = point;
  });
}

SecretVector<Label> Receiver::open(const Transfers& transfers) const {
  SecretVector<Label> labels(keys_.size());
  for_each_transfer(labels.size(), threads_, [&](std::size_t i) {
    const unsigned choice = bit_at(choices_, i);
    const auto& [for_zero, for_one] = transfers.encrypted[i];
    labels[i] = for_zero ^ label_if(choice, for_zero ^ for_one) ^
                pad(session_, i, choice, times(keys_[i], transfers.sender));
  });
  return labels;
}

Transfers answer(const Digest& session, const Seed& seed, std::span<const Point> request,
                 std::span<const Label> zero_labels, const Label& offset, unsigned threads) {
  const Point point = session_point(session);
  const Scalar key = scalar_from(seed);
  const Secret<Point> sum = times(key, point);
  Transfers transfers{times_base(key), std::vector<std::array<Label, 2>>(request.size())};
  for_each_transfer(request.size(), threads, [&](std::size_t i) {
    const Secret<Point> shared = times(key, request[i]);
    transfers.encrypted[i] = {zero_labels[i] ^ pad(session, i, 0, shared),
                              zero_labels[i] ^ offset ^ pad(session, i, 1, minus(sum, shared))};
  });
  return transfers;
}

}  // namespace oneof::garble
