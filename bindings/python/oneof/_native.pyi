"""The library. Its C++ headers say more about the function of each name.

A check raises NotValid unless it passes. Bad input raises Error, or TypeError for a wrong type.
An option that cannot apply raises Error too.
Ids, tags, receipts and box digests are in hexadecimal.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Protocol, TypeAlias, TypedDict, Unpack, final

from ._results import Batch, Error, Shown

class _BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes: ...

_Bytes: TypeAlias = bytes | bytearray | memoryview
# A file's contents in any form, or a passphrase. Only a bytearray can be wiped afterwards.
_Data: TypeAlias = _Bytes | str
# A file is read from its position to its end, in constant memory.
_Message: TypeAlias = _Bytes | _BinaryFile | Message
_Keys: TypeAlias = Iterable[PublicKey | str]
_Names: TypeAlias = dict[PublicKey, str] | dict[str, str]  # By key.
_Signers: TypeAlias = PublicKey | Ring | RingId | PublishedRing | Group | SshRing
_Form: TypeAlias = Literal["armor", "binary", "json"]
# The second is smaller and faster, but a ring id alone cannot check it.
_Suite: TypeAlias = Literal["kkw", "vole"]

class _Threads(TypedDict, total=False):
    threads: int  # 0, the default, is all cores.

class _Proving(_Threads, total=False):
    suite: _Suite | None  # "kkw" by default, and "vole" for a scope, a co-signature or a poll.

class _Opening(_Proving, total=False):
    roster: int | None  # Insist that the signature names this roster.

class _Signing(_Proving, total=False):
    compact: bool  # Make the smaller signature, which a ring id alone cannot check.
    scope: str | None  # Rings: add a tag, which is one for each key, ring and scope.

class _Claiming(_Proving, total=False):
    own_pen: bool  # For a pen of release 0.2: you vouch that you made it yourself.

class _WithPen(_Claiming, total=False):
    compact: bool

class _Sealing(_Threads, total=False):
    from_before: bool  # You vouch that you had the signatures before any revocation.

class _Counting(_Threads, total=False):
    old_tags: bool  # Take the tags of release 0.2, and no new scoped signature.

class _Verifying(_Counting, total=False):
    suite: _Suite | None  # Insist on it.
    compact_only: bool  # Insist on the compact form.
    scope: str | None  # Rings: insist on it.
    pen_name: str | None  # For a ring: insist on it. For a key: expect a claim to it.
    roster: int | None  # Groups and published rings: accept this one, even if its signer has left.
    history: bool  # Groups and published rings: False insists on the newest roster.
    seal: Seal | None  # Groups: accept what it lists, whoever has since been revoked.
    subset: bool  # SSH keys: accept a signature for only some of them. See Shown.missing_keys.

# Keys and rings

@final
class PublicKey:
    @staticmethod
    def parse(text: str) -> PublicKey:
        """From "oneof1...", which str() gives."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class SecretKey:
    """Wiped when its last reference goes."""

    @staticmethod
    def generate() -> SecretKey: ...
    def public_key(self) -> PublicKey: ...
    def encode(self, *, name: str, passphrase: _Data) -> bytes:
        """The file of `oneof key export`. Encrypting it takes about half a second."""
    @staticmethod
    def decode(data: _Data, *, passphrase: _Data) -> SecretKey: ...
    def to_bytes(self) -> bytearray:
        """Its 32 bytes, for a keystore of your own. Wiping them is up to you."""
    @staticmethod
    def from_bytes(data: _Bytes) -> SecretKey: ...

@final
class Ring:
    """A set of 1 to 2^20 public keys. Order and repeats make no difference."""

    def __init__(self, keys: _Keys, **options: Unpack[_Threads]) -> None: ...
    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data, **options: Unpack[_Threads]) -> Ring:
        """Also takes a ring file in text form, of which it may give a RingWarning."""
    @property
    def id(self) -> str: ...
    @property
    def keys(self) -> list[PublicKey]: ...

@final
class RingId:
    """Stands for a ring whose keys are not at hand."""

    @staticmethod
    def parse(text: str) -> RingId: ...

# Signatures

@final
class PublishedRing:
    """All rosters of a list, signed by its publisher. It can stand where a ring is wanted.

    Verifying passes each roster that has lost no member, but a tag only under the newest.
    """

    @staticmethod
    def create(
        name: str, publisher: SecretKey, members: _Names, **options: Unpack[_Threads]
    ) -> PublishedRing:
        """A new list, with `members` in roster 1."""
    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data, **options: Unpack[_Threads]) -> PublishedRing:
        """Anyone can publish a list, so use check_id() or check_continues() as well."""
    @property
    def id(self) -> str: ...
    @property
    def roster(self) -> int:
        """The newest roster's number."""
    @property
    def roster_id(self) -> str: ...
    @property
    def date(self) -> str: ...
    def check_id(self, id: str) -> None:
        """Raises Error unless it is that of the list, or of one of its rosters."""
    def members(self, roster: int | None = None) -> dict[PublicKey, str]: ...
    def ring(self, roster: int | None = None) -> Ring: ...

def publish(
    published: PublishedRing,
    publisher: SecretKey,
    members: _Names,
    *,
    new_key: SecretKey | None = None,
    **options: Unpack[_Threads],
) -> PublishedRing:
    """The list with one more roster, unless nothing changes. Never make two from the same one."""

@final
class Message:
    """What is signed: the SHA-256 of a message. With it, a file is read only once."""

    @staticmethod
    def of(message: _Message) -> Message: ...
    @staticmethod
    def from_sha256(digest: _Bytes) -> Message: ...

@final
class Signature:
    """Its properties are only claims. Rely on what verify() returns."""

    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data) -> Signature: ...
    @property
    def kind(self) -> str:
        """One of plain, ring, scoped_signature, group, pen_signature, claim and cosignature.

        One by SSH keys is an ssh_ring, and a scoped signature of release 0.2 is a scoped_ring.
        """
    @property
    def suite(self) -> _Suite | Literal["ed25519"]: ...
    @property
    def tag(self) -> str | None: ...
    @property
    def pen_name(self) -> str | None: ...
    @property
    def roster(self) -> int | None: ...

def sign(
    key: SecretKey, ring: Ring | PublishedRing, message: _Message, **options: Unpack[_Signing]
) -> Signature:
    """As one of a ring of at least two."""

def sign_plain(key: SecretKey, message: _Message, **options: Unpack[_Proving]) -> Signature:
    """Openly, naming the signer."""

def sign_for_group(
    key: SecretKey,
    tracing_key: SecretKey,
    group: Group,
    message: _Message,
    **options: Unpack[_Signing],
) -> Signature:
    """As a member of the group's newest roster."""

def verify(
    signature: Signature, signers: _Signers, message: _Message, **options: Unpack[_Verifying]
) -> Shown:
    """Passes only if the signature, of any kind, is valid."""

def verify_many(
    signatures: Sequence[Signature],
    signers: _Signers,
    messages: Iterable[_Message],
    **options: Unpack[_Verifying],
) -> Batch:
    """With one message for each signature. Passes only if all are valid and no tag repeats."""

def verify_same_signer(
    signatures: Sequence[Signature],
    ring: Ring | RingId | PublishedRing,
    messages: Iterable[_Message],
    **options: Unpack[_Verifying],
) -> Batch:
    """Passes only if all are valid and have one pen name, or with a scope one tag."""

def verify_cosigned(
    signatures: Sequence[Signature],
    ring: Ring | RingId | PublishedRing,
    message: _Message,
    *,
    at_least: int,
    **options: Unpack[_Verifying],
) -> Batch:
    """Passes only if that many different members co-signed. All else counts for nothing."""

# Rings of SSH keys

@final
class SshKey:
    """A private Ed25519 key of SSH. Wiped when its last reference goes."""

    @staticmethod
    def decode(data: _Data, *, passphrase: _Data = "") -> SshKey:
        """From a file such as ~/.ssh/id_ed25519. One with a passphrase needs libssh."""
    @property
    def fingerprint(self) -> str: ...

@final
class SshRing:
    """A set of up to 65,536 Ed25519 keys. Verify for it as for any ring."""

    @staticmethod
    def decode(data: _Data, **options: Unpack[_Threads]) -> SshRing:
        """From authorized_keys, allowed_signers or a code host's list. May give a RingWarning."""
    @property
    def id(self) -> str: ...
    @property
    def keys(self) -> dict[str, str]:
        """The name of each key, by its fingerprint."""

def sign_for_ssh_ring(
    key: SshKey, ring: SshRing, message: _Message, **options: Unpack[_Threads]
) -> Signature:
    """NOT post-quantum: a quantum computer could forge it, though not find its signer."""

# Letters

@final
class Pen:
    """Signs under one pen name, together with its owner's secret key."""

    @staticmethod
    def create(owner: SecretKey, ring: Ring) -> Pen: ...
    @property
    def name(self) -> str: ...
    def encode(self, *, passphrase: _Data) -> bytes:
        """The file of `oneof pen new`. Encrypting it takes about half a second."""
    @staticmethod
    def decode(data: _Data, *, passphrase: _Data) -> Pen: ...

def attach(signature: Signature, message: _Bytes) -> Signature:
    """The same signature, whose file now holds the message too: up to 64 MiB."""

def extract(signature: Signature, signers: _Signers, **options: Unpack[_Verifying]) -> bytes:
    """Verifies a signature of the message attached to it, and only then gives that."""

def inspect(data: _Data) -> dict[str, object] | None:
    """What a file claims, unverified. None if it is plainly not oneof's."""

def member_names(data: _Data) -> list[str]:
    """The name that a ring file gives each of its Ring.keys, or an empty one."""

def split_blocks(data: _Data) -> list[bytes]:
    """Each armored block of a text as a file of its own; any other file as it is."""

def sign_with_pen(
    key: SecretKey,
    pen: Pen,
    ring: Ring | PublishedRing,
    message: _Message,
    *,
    allow_other_ring: bool = False,
    **options: Unpack[_WithPen],
) -> Signature:
    """As one of the ring, under the pen's name. One name in two rings places its owner in both."""

def claim_pen_name(
    key: SecretKey, pen: Pen, message: _Message, **options: Unpack[_Claiming]
) -> Signature:
    """Signs openly, as the pen name's owner. Verify it for the key, with `pen_name`."""

def cosign(
    key: SecretKey, ring: Ring | PublishedRing, message: _Message, **options: Unpack[_Signing]
) -> Signature:
    """As one of the ring, with a tag that is the same only for this key, ring and message."""

# Groups

@final
class Group:
    """The public side of a group: all its rosters, signed by its manager."""

    @staticmethod
    def create(name: str, manager: SecretKey, **options: Unpack[_Threads]) -> Group:
        """With the empty roster 0. Use the manager's key for this group alone."""
    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data, **options: Unpack[_Threads]) -> Group:
        """Compare its id, and use reconcile(): an old file lists members since revoked."""
    @property
    def id(self) -> str: ...
    @property
    def roster(self) -> int:
        """The newest roster's number."""
    @property
    def roster_id(self) -> str: ...
    @property
    def date(self) -> str | None: ...
    @property
    def members(self) -> list[PublicKey]: ...
    def check_id(self, id: str) -> None:
        """Raises Error unless it is that of the group, or of one of its rosters."""
    def with_seal(self, seal: Seal) -> Group:
        """The same group, whose file carries the seal, so that it counts for every verifier."""

def renew(
    group: Group, manager: SecretKey, **options: Unpack[_Threads]
) -> tuple[Group, SecretKey, SecretKey, list[SecretKey]]:
    """Adds a roster that changes every secret.

    Gives the group, its new manager's key, a new seed, and a tracing key for each of its members.
    """

def check_continues(offered: Group | PublishedRing, known: Group | PublishedRing) -> None:
    """Raises Error if `offered` is older, or if the two differ in a roster that both have."""

def reconcile(offered: Group, known: Group) -> Group:
    """The one with more rosters, which is the one to verify against. Raises Error if they fork."""

def admit(
    group: Group,
    manager: SecretKey,
    members: _Keys,
    *,
    seed: SecretKey | None = None,
    **options: Unpack[_Threads],
) -> tuple[Group, list[SecretKey]]:
    """The group with one more roster, and a tracing key for each new member, in their order.

    Never make two rosters from the same one, here or by revoke(). A `seed` is a generated key
    that serves nothing else. Whoever has it can trace all who are ever admitted with it.
    """

def tracing_keys_from(
    seeds: Sequence[SecretKey], group: Group, **options: Unpack[_Threads]
) -> list[SecretKey]:
    """Of all members, past and present, who were admitted with one of these seeds."""

def revoke(
    group: Group, manager: SecretKey, members: _Keys, **options: Unpack[_Threads]
) -> Group: ...
def deal(
    name: str, size: int, **options: Unpack[_Threads]
) -> tuple[Group, SecretKey, list[SecretKey], list[SecretKey]]:
    """A group, its manager's key, its members' keys and their tracing keys.

    The dealer can sign as any member.
    """

@final
class Seal:
    """A manager's list of the group signatures that stay valid whoever is revoked later."""

    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data, group: Group, **options: Unpack[_Threads]) -> Seal:
        """Raises Error unless the manager signed it, under a roster that `group` has."""

def seal(
    group: Group,
    manager: SecretKey,
    signatures: Sequence[Signature],
    messages: Iterable[_Message],
    *,
    earlier: Sequence[Seal] = (),
    **options: Unpack[_Sealing],
) -> tuple[Seal, dict[int, Error]]:
    """A seal of the earlier ones and of what passes now, and why each of the others is left out."""

@final
class Opening:
    """A manager's proof of who made a group signature."""

    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data) -> Opening: ...
    @property
    def signer(self) -> PublicKey: ...

def open_signature(
    signature: Signature,
    group: Group,
    message: _Message,
    tracing_keys: Sequence[SecretKey],
    **options: Unpack[_Opening],
) -> Opening:
    """Verifies a signature under the roster that it names, and traces it."""

def verify_opening(
    opening: Opening,
    signature: Signature,
    group: Group,
    message: _Message,
    **options: Unpack[_Verifying],
) -> Shown:
    """Passes only if the signature is valid, and the opening's signer made it."""

@final
class JoinRequest:
    @staticmethod
    def create(
        key: SecretKey, group: Group, name: str, **options: Unpack[_Threads]
    ) -> JoinRequest: ...
    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data) -> JoinRequest: ...

@final
class Credential:
    """Carries a tracing key under a one-time code, and unless it is slim the group."""

    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data) -> Credential: ...

@final
class OneTimeCode:
    """Opens one credential. Send it apart from that, by a confidential channel."""

    @staticmethod
    def parse(text: str) -> OneTimeCode: ...
    def reveal(self) -> str:
        """Its 64 digits, which str() does not show. Python cannot wipe them."""

def check_request(
    request: JoinRequest,
    group: Group,
    *,
    allow_readmission: bool = False,
    **options: Unpack[_Threads],
) -> tuple[PublicKey, str]:
    """The key and the name of who asks. Raises Error if it is forged, or the key was revoked."""

def issue_credential(
    group: Group, member: PublicKey, tracing_key: SecretKey, *, slim: bool = False
) -> tuple[Credential, OneTimeCode]: ...
def redeem(
    credential: Credential,
    code: OneTimeCode,
    *,
    known: Group | None = None,
    **options: Unpack[_Threads],
) -> tuple[Group, PublicKey, SecretKey]:
    """The group, the member's public key and their tracing key. A slim one needs `known`."""

# Polls

class _Question(TypedDict):
    text: str
    choices: list[str]
    choose: int  # A voter marks up to this many.

class _QuestionTally(_Question):
    counts: dict[str, int]
    blank: int
    tied: list[str]  # The choices that share the last place to be won, if that is not decided.

@final
class Teller:
    """One of those who open a poll's envelopes in turn. Back the key up: the count needs it."""

    @staticmethod
    def create(key: SecretKey, name: str, **options: Unpack[_Threads]) -> Teller: ...
    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data) -> Teller: ...
    @property
    def name(self) -> str: ...
    @property
    def key(self) -> PublicKey: ...

@final
class Poll:
    @staticmethod
    def create(
        voters: Ring, question: str, choices: Sequence[str], **options: Unpack[_Proving]
    ) -> Poll:
        """Of one question. Whoever receives one of its ballots can read it."""
    @staticmethod
    def create_with_paper(
        voters: Ring,
        paper: dict[str, object] | _Data,
        *,
        tellers: Sequence[Teller] = (),
        closes: str | None = None,
        **options: Unpack[_Proving],
    ) -> Poll:
        """`paper` is like {"questions": [{"text": "...", "choices": [...], "choose": 1}]}.

        `closes` is as in RFC 3339. A poll with tellers needs it, and has a secret ballot.
        """
    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data) -> Poll: ...
    @property
    def id(self) -> str:
        """Compare it with the published one: a poll for each voter would show every vote."""
    @property
    def ring(self) -> Ring: ...
    @property
    def suite(self) -> _Suite: ...
    @property
    def questions(self) -> list[_Question]: ...
    @property
    def tellers(self) -> list[Teller]:
        """Show them to the voter: a decoy poll with other tellers would expose the vote."""
    @property
    def closes(self) -> str | None: ...
    @property
    def question(self) -> str:
        """This and `choices` are for a poll of one question."""
    @property
    def choices(self) -> list[str]: ...

@final
class Ballot:
    """In a poll with tellers it is in an envelope. Otherwise anyone can read its choices."""

    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data) -> Ballot: ...
    @property
    def receipt(self) -> str:
        """It shows the vote to whoever has the ballots. A decoded envelope has none."""

@final
class Tally:
    @property
    def questions(self) -> list[_QuestionTally]: ...
    @property
    def counts(self) -> list[int]:
        """Of a poll with one question, by choice. Copies of a ballot count once."""
    @property
    def voters(self) -> int: ...
    @property
    def void_voters(self) -> int:
        """Those who signed several choices, and count for none."""
    @property
    def box(self) -> str:
        """It is the same for the same valid ballots, in any order, form or number."""
    @property
    def failures(self) -> dict[int, Error]:
        """The ballots that are not valid, numbered from 0."""
    def check_box(self, box: str) -> None: ...
    def check_receipt(self, receipt: str) -> str:
        """Passes only if the ballot with this receipt counted, and gives its choices."""
    def answers_of(self, receipt: str) -> list[list[str]]:
        """The same, with a list for each question."""

def vote(
    key: SecretKey, poll: Poll, choice: str | Sequence[list[str]], **options: Unpack[_Threads]
) -> Ballot:
    """`choice` is the text of one, in any letter case, or a list of them for each question.

    With tellers, never send a second envelope, even with the same answers: that shows the vote.
    """

def count_ballots(poll: Poll, ballots: Sequence[Ballot], **options: Unpack[_Counting]) -> Tally:
    """If there are ballots and none is valid, it raises NotValid from the commonest cause."""

@final
class Bundle:
    """A poll's envelopes or ballots as a sorted set. Its file has up to 256 MiB here."""

    def encode(self, form: _Form = "armor") -> bytes: ...
    @staticmethod
    def decode(data: _Data) -> Bundle: ...
    @property
    def digest(self) -> str: ...
    @property
    def stages(self) -> list[tuple[str, int]]:
        """The digest and size of the published bundle, and then of what each teller passed on."""

def collect(
    poll: Poll, ballots: Sequence[Ballot], **options: Unpack[_Threads]
) -> tuple[Bundle, dict[int, Error]]:
    """The bundle to publish, and why each ballot that is not in it was left out."""

def check_collected(poll: Poll, bundle: Bundle, ballot: Ballot) -> None:
    """Passes only if the published bundle has this ballot."""

def unwrap(
    key: SecretKey,
    poll: Poll,
    bundle: Bundle,
    *,
    published: str,
    remember: Callable[[str], str],
    **options: Unpack[_Threads],
) -> Bundle:
    """A teller's turn. `published` is the digest that the collector announced.

    A teller opens ONE input for each poll, since two would show votes. Before anything is
    decrypted, `remember` gets the input's digest. It must store the first one that it gets for
    this poll and key for good, and return that one.
    """

def count_bundle(poll: Poll, bundle: Bundle, **options: Unpack[_Threads]) -> Tally:
    """As count_ballots(), once every teller has had their turn."""
