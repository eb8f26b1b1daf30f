// Signs a message as one of a hundred keys, and verifies it as someone else would.
#include <iostream>
#include <oneof/oneof.hpp>

int main() try {
  const oneof::SecretKey mine = oneof::SecretKey::generate();
  std::vector<oneof::PublicKey> keys{mine.public_key()};
  while (keys.size() < 100) keys.push_back(oneof::SecretKey::generate().public_key());
  const oneof::Ring ring(keys);

  const auto message = oneof::Message::of("The figures were changed on Friday.");
  const oneof::Signature made = oneof::sign(mine, ring, message, {.compact = true});
  const std::string file = made.encode(oneof::Encoding::kJson);

  const auto signature = oneof::Signature::decode(file);
  if (oneof::verify(signature, ring, message) != oneof::Verdict::kValid) {
    std::cout << "not valid\n";
    return 1;
  }
  std::cout << "valid: signed by one of " << ring.keys().size() << '\n';

  const auto changed = oneof::Message::of("The figures were changed on Monday.");
  if (oneof::verify(signature, ring, changed) == oneof::Verdict::kWrongMessage) {
    std::cout << "a changed message is refused\n";
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
