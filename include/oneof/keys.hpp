/// Keys, rings of them, and pens.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oneof/encoding.hpp"
#include "oneof/error.hpp"

namespace oneof {

/// The options of a job that has no others. Here and in all options, 0 threads is all cores.
struct ThreadOptions {
  unsigned threads = 0;
};

struct ONEOF_EXPORT PublicKey {
  std::array<std::uint8_t, 32> bytes{};

  /// From and to "oneof1...".
  static PublicKey parse(std::string_view text);
  [[nodiscard]] std::string to_string() const;
  friend auto operator<=>(const PublicKey&, const PublicKey&) = default;
};

/// Wiped when its last copy goes.
class ONEOF_EXPORT SecretKey {
 public:
  static SecretKey generate();
  [[nodiscard]] PublicKey public_key() const;

  /// The file of `oneof key export`. It is always encrypted, which takes about half a second.
  [[nodiscard]] std::string encode(std::string_view name, std::string_view passphrase) const;
  static SecretKey decode(std::string_view file, std::string_view passphrase);

  /// For a keystore of your own. Wiping `bytes` is up to you.
  static SecretKey from_bytes(std::span<const std::uint8_t, 32> bytes);
  void to_bytes(std::span<std::uint8_t, 32> bytes) const;

 private:
  friend struct Internals;
  SecretKey() = default;
  std::shared_ptr<const struct SecretKeyState> state_;
};

/// Whether a passphrase would be among a thief's first guesses, so that its owner should be warned.
/// One that passes may still be weak. Its time depends on the passphrase, so ask only when a new
/// one is chosen.
[[nodiscard]] ONEOF_EXPORT bool is_very_weak_var(std::string_view passphrase);

/// A set of 1 to 2^20 public keys, with its tree. Order and repeats make no difference.
class ONEOF_EXPORT Ring {
 public:
  explicit Ring(const std::vector<PublicKey>& keys, ThreadOptions options = {});

  /// Also takes a ring file in text form. What `oneof` would warn of is added to `warnings`.
  static Ring decode(std::string_view file, std::vector<std::string>* warnings = nullptr,
                     ThreadOptions options = {});
  [[nodiscard]] std::string encode(Encoding encoding) const;

  [[nodiscard]] std::string id() const;  ///< In hexadecimal.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::vector<PublicKey> keys() const;  ///< In ascending order.
  /// Its time shows where the key is, so it is not for a signer's own key.
  [[nodiscard]] bool contains_var(const PublicKey& key) const;
  /// Throws kUnsafeRing if anyone can sign for it. Signing and verifying do that too.
  void check_is_safe() const;

 private:
  friend struct Internals;
  Ring() = default;
  std::shared_ptr<const struct RingState> state_;
};

/// Stands for a ring whose keys are not at hand.
class ONEOF_EXPORT RingId {
 public:
  /// From what Ring::id() gives.
  static RingId parse(std::string_view hex);
  [[nodiscard]] std::string id() const;

 private:
  friend struct Internals;
  RingId() = default;
  std::shared_ptr<const struct RingIdState> state_;
};

/// With its owner's secret key, a pen signs under one pen name. It takes both to tell whose that
/// name is. Wiped when its last copy goes.
class ONEOF_EXPORT Pen {
 public:
  static Pen create(const SecretKey& owner, const Ring& ring);
  [[nodiscard]] std::string name() const;  ///< "oneofpen1...".
  [[nodiscard]] bool belongs_to(const SecretKey& key) const;

  /// The file of `oneof pen new`. It is always encrypted, which takes about half a second.
  [[nodiscard]] std::string encode(std::string_view passphrase) const;
  static Pen decode(std::string_view file, std::string_view passphrase);

 private:
  friend struct Internals;
  Pen() = default;
  std::shared_ptr<const struct PenState> state_;
};

}  // namespace oneof
