"""How large a file and its fields may be (11, 12.1, 13)."""

from .failure import Code, require

MAX_SIGNATURE_BYTES = 16 << 20
MAX_FILE_BYTES = 256 << 20
MAX_ATTACHED_BYTES = 64 << 20
MAX_NAME_BYTES = 256
MAX_SCOPE_BYTES = 1024
MAX_QUESTION_BYTES = 1024
MAX_CHOICE_BYTES = 256
MAX_CHOICES = 1000
MAX_ROSTERS = 65_536
MAX_RECORDS = 3_145_728
MAX_KEY_CHANGES = 1024
MAX_SEALS = 16
MAX_SEALED_SIGNATURES = 1 << 20
MAX_SSH_KEYS = 65_536
MAX_QUESTIONS = 100
MAX_MARKS_BYTES = 125
MAX_TELLERS = 16
MAX_STAGES = MAX_TELLERS + 1
MAX_ENTRIES = 1 << 21


def check_limit(amount: int, limit: int, what: str) -> None:
    require(amount <= limit, Code.OVER_LIMIT, f"more than {limit} {what}")
