"""What a bundle may hold, when its turns are valid, and how it is counted (13.5 to 13.7)."""

from itertools import pairwise

from . import lookup, merkle, polls, vole_proof
from .failure import Code, require
from .files import MAGIC, Bundle, Envelope, Kind, Poll, Stage, header
from .notation import byte_length, transcript
from .suites import Suite
from .tellers import verify_tellers
from .verify import caps_of, is_key_proof

LAYER_BYTES = 81


def envelope_length(poll: Poll) -> int:
    """That of the `layers` of each envelope for a poll with tellers (13.4, 13.5)."""
    size = lookup.ring_size(merkle.depth_of(len(caps_of(poll.ring)[-1])), scoped=True)
    proof = sum(byte_length(bits) for _, bits in vole_proof.proof_layout(size))
    # The summary, the cap height, the poll id, the length of the marks, and the tag.
    fields = 68 + 1 + 32 + 4 + 32
    ballot = len(header(Kind.PAPER_BALLOT, Suite.VOLE)) + fields + byte_length(poll.all_choices)
    return ballot + proof + LAYER_BYTES * len(poll.tellers)


def verify_envelope(envelope: Envelope, poll: Poll) -> None:
    """All that a collector can check. Its `layers` are then an entry of the first stage (13.6)."""
    require(envelope.poll_id == poll.id, Code.WRONG_POLL, "it is for another poll")
    require(bool(poll.tellers), Code.WRONG_KIND, "a poll without tellers takes no envelope")
    fits = len(envelope.layers) == envelope_length(poll)
    require(fits, Code.INVALID_PROOF, "it is not as long as the poll's envelopes")


def turn_message(bundle: Bundle, place: int) -> bytes:
    """What the teller at this place signs."""
    stages = map(Stage.fields, bundle.stages[: place + 2])
    return transcript("turn", {"poll": bundle.poll_id}, *stages)


def verify_chain(bundle: Bundle, poll: Poll) -> None:
    """It checks the turns so far, so it takes a bundle that some tellers have yet to open."""
    verify_tellers(poll)
    require(bundle.poll_id == poll.id, Code.INVALID_BUNDLE, "it is for another poll")
    has_tellers = len(bundle.turns) <= len(poll.tellers)
    require(has_tellers, Code.INVALID_BUNDLE, "it has more turns than the poll has tellers")
    for before, after in pairwise(bundle.stages):
        require(after.entries <= before.entries, Code.INVALID_BUNDLE, "a teller added entries")
    for place, proof in enumerate(bundle.turns):
        key, message = poll.tellers[place].key, turn_message(bundle, place)
        holds = is_key_proof(proof, Kind.BUNDLE, key, message)
        require(holds, Code.INVALID_BUNDLE, f"the proof of turn {place + 1} does not hold")


def count_bundle(poll: Poll, bundle: Bundle, *, old_tags: bool = False) -> polls.Count:
    """The caller compares `bundle.stages[0].digest` with the digest that was published."""
    verify_chain(bundle, poll)
    is_finished = len(bundle.turns) >= len(poll.tellers)
    require(is_finished, Code.OUT_OF_TURN, "a teller has yet to open it")
    binary = (entry for entry in bundle.entries if entry.startswith(MAGIC))
    valid = polls.valid_among(binary, poll, old_tags=old_tags)
    if bundle.entries:
        require(bool(valid), Code.NO_VALID_BALLOT, "none of its entries is a valid ballot")
    return polls.count(poll, valid)
