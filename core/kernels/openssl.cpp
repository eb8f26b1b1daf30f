// The portable AES and SHA-256 kernels.
#include "core/hash/openssl.hpp"

#include <openssl/evp.h>

#include <memory>

#include "core/base/secret.hpp"
#include "core/hash/sha256.hpp"
#include "core/kernels/api.hpp"

namespace oneof::kernels {
namespace {

class CounterMode {
 public:
  CounterMode() : context_(checked_openssl(EVP_CIPHER_CTX_new()), EVP_CIPHER_CTX_free) {
    static const EVP_CIPHER* const cipher =
        checked_openssl(EVP_CIPHER_fetch(nullptr, "AES-256-CTR", nullptr));
    checked_openssl(EVP_EncryptInit_ex2(context_.get(), cipher, nullptr, nullptr, nullptr));
  }

  void add_stream(const Streams& streams, std::size_t index, ByteSpan sum) {
    checked_openssl(EVP_EncryptInit_ex2(context_.get(), nullptr, streams.keys + 32 * index,
                                        streams.counters + 16 * index, nullptr));
    int written = 0;
    checked_openssl(EVP_EncryptUpdate(context_.get(), sum.data(), &written, sum.data(),
                                      static_cast<int>(sum.size())));
  }

 private:
  std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context_;
};

void expand_streams(const Streams& streams, std::uint8_t* out) {
  CounterMode cipher;
  std::fill_n(out, 64 * streams.count, 0);
  for (std::size_t i = 0; i < streams.count; ++i) cipher.add_stream(streams, i, {out + 64 * i, 64});
}

// A split is the XOR of the running total at each point where its bit of the index changes.
void fold_streams(const Streams& streams, const Folds& out) {
  CounterMode cipher;
  std::fill_n(out.total, out.size, 0);
  for (std::size_t d = 0; d < out.split_count; ++d) std::fill_n(out.splits[d], out.size, 0);
  for (std::size_t i = 0; i < streams.count; ++i) {
    for (std::size_t d = 0; i != 0 && d < out.split_count && i % (1U << d) == 0; ++d) {
      kSlicesPortable.add(out.splits[d], out.total, out.size, out.splits[d]);
    }
    cipher.add_stream(streams, i, {out.total, out.size});
  }
}

void hash_messages(const std::uint8_t* prefix, const Messages& messages, std::uint8_t* digests) {
  Sha256 start;
  start.update({prefix, 64});
  for (std::size_t i = 0; i < messages.count; ++i) {
    Sha256 hash = start;
    hash.update({messages.first + i * messages.stride, messages.size});
    hash.finish({digests + i * Digest::kSize, Digest::kSize});
  }
}

}  // namespace

const Aes kAesOpenSsl{"openssl", expand_streams, fold_streams};
const Sha kShaOpenSsl{"openssl", hash_messages};

}  // namespace oneof::kernels
