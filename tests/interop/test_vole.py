"""What the manifest of suite 2 cannot say: its field, exact lengths, and the deepest lists."""

import base64
import json
import random
from pathlib import Path

import pytest
from interop_support import assert_both_say, edited, inputs_of, load, outcome, python_says
from oneof_verify import circuits, field, lookup, merkle, vole, vole_proof
from oneof_verify.files import Summary, ring_id
from oneof_verify.notation import byte_length

MODULUS = sum(1 << power for power in (256, 10, 5, 2, 0))


def encoded(data):
    return base64.b64encode(data).decode()


def multiply_bit_by_bit(a, b):
    product = 0
    for power in reversed(range(256)):
        product = product << 1 ^ a * (b >> power & 1)
        product = min(product, product ^ MODULUS)
    return product


def test_products_are_those_of_the_definition():
    generator = random.Random(0)
    elements = [0, 1, 2, 1 << 255, (1 << 256) - 1, *(generator.getrandbits(256) for _ in range(20))]
    for a in elements:
        for b in elements:
            assert field.multiply(a, b) == multiply_bit_by_bit(a, b)


@pytest.mark.parametrize(
    ("element", "digits"), [(1, "80" + "00" * 31), (1 << 9, "0040" + "00" * 30)]
)
def test_an_element_starts_with_its_lowest_coefficient(element, digits):
    assert field.to_bytes(element).hex() == digits
    assert field.from_bytes(bytes.fromhex(digits)) == element


@pytest.mark.parametrize("bit", [250, 255])
def test_grinding_vectors_are_right_but_for_that_bit(bit, monkeypatch):
    inputs = inputs_of(f"vole: grinding bit {bit}")
    challenge = base64.b64decode(load(inputs["signature"])["proof"]["challenge"])
    assert challenge[-1] % 64 == 1 << 255 - bit
    monkeypatch.setattr(vole, "grinding_bits", lambda _: 0)
    assert python_says(inputs) == outcome("valid")


def test_a_demanded_suite_is_checked_before_the_keys_are_missed(outsider):
    inputs = inputs_of("vole: ring by id alone") | {"suite": "kkw"}
    assert_both_say("wrong_suite", outsider, inputs)


def with_parts(**parts):
    edits = [
        {"file": "signature", "operation": "set", "path": f"/proof/{name}", "value": encoded(part)}
        for name, part in parts.items()
    ]
    return edited(inputs_of("vole: plain"), *edits)


def plain_part(name):
    return base64.b64decode(load("vole-plain.sig.json")["proof"][name])


@pytest.mark.parametrize(("name", "unit"), [("corrections", 316), ("seeds", 32)])
def test_a_long_part_has_its_exact_length(name, unit, outsider):
    # Not in the manifest, where each case would take thousands of characters.
    part = plain_part(name)
    for changed in (part[:-1], part + bytes(1), part[:-unit], part + bytes(unit)):
        assert_both_say("malformed", outsider, with_parts(**{name: changed}))


def test_a_byte_cannot_move_to_the_next_part(outsider):
    # The binary form would be the same.
    a1, counter = plain_part("a1"), plain_part("counter")
    assert_both_say("malformed", outsider, with_parts(a1=a1[:-1], counter=a1[-1:] + counter))


def claiming(vector, members, cap_height, **parts):
    """The ring signature as one of another ring."""
    summary, zero = Summary(members, bytes(32), bytes(32)), bytes(32).hex()
    ring = {"id": ring_id(summary).hex(), "members": members, "root": zero, "contents": zero}
    signature = load(vector) | {"ring": ring, "cap_height": cap_height}
    signature["proof"] |= parts
    return signature


def saved(signature):
    Path("resized").write_text(json.dumps(signature))
    return inputs_of("ring") | {"signature": "resized"}


@pytest.mark.parametrize(
    ("members", "cap_height", "expected"),
    [
        (1, 0, "malformed"),
        (2, 0, "malformed"),
        (2, 1, "wrong_ring"),
        (2, 2, "malformed"),
        (2**17, 16, "malformed"),
        (2**17, 17, "wrong_ring"),
        (2**20, 20, "wrong_ring"),
    ],
)
def test_the_cap_height_is_the_depth_and_is_compact(members, cap_height, expected, outsider):
    size = lookup.ring_size(merkle.depth_of(members), scoped=False)
    signature = claiming(
        "vole-ring.sig.json",
        members,
        cap_height,
        corrections=encoded(bytes(24 * byte_length(vole_proof.all_rows(size)))),
        masked_values=encoded(bytes(byte_length(vole_proof.value_rows(size)))),
    )
    assert_both_say(expected, outsider, saved(signature) | {"compact": True})


@pytest.mark.parametrize(("cap_height", "expected"), [(15, "not_compact"), (16, "wrong_ring")])
def test_suite_1_is_compact_at_its_highest_cap(cap_height, expected, outsider):
    signature = claiming("ring.sig.json", 2**17, cap_height)
    witness_bits, gates = circuits.ring_size(17, cap_height, scoped=False)
    sizes = {"masked_witness": witness_bits, "masked_gates": gates, "corrections": gates}
    for opening in signature["proof"]["openings"]:
        opening |= {part: encoded(bytes(byte_length(bits))) for part, bits in sizes.items()}
    assert_both_say(expected, outsider, saved(signature) | {"compact": True})
