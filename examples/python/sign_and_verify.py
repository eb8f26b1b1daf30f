"""Signs a message as one of a hundred keys, and verifies it as someone else would."""

import oneof

others = [oneof.SecretKey.generate().public_key() for _ in range(99)]

key = oneof.SecretKey.generate()
ring = oneof.Ring([key.public_key(), *others])  # Keys or their text; also Ring.decode(data).
file = oneof.sign(key, ring, b"The figures were changed on Friday.", suite="vole").encode()

signature = oneof.Signature.decode(file)
oneof.verify(signature, ring, b"The figures were changed on Friday.")  # Raises unless valid.
print(f"valid: signed by one of {len(ring.keys)}")

try:
    oneof.verify(signature, ring, b"The figures were changed on Monday.")
except oneof.NotValid as refusal:
    if refusal.code == "wrong_message":
        print("a changed message is refused")
