"""Remakes wallet-3/: a wallet that has voted and unwrapped. See README.md before you do."""

import shutil
from pathlib import Path

from folders import form_of, main_without_manifest
from generate import PASSPHRASE
from generate_rosters import owner_of
from support import CLOSES, after_closing

FOLDER = Path("wallet-3")
QUESTION = ("--ring", "staff", "--question", "Strike?", "--choice", "yes", "no")


def make_files(scratch):
    ada = owner_of("rosters/wallet-from-1.db", scratch / "ada")
    secret, public, bundle = (FOLDER / f"{name}.bin" for name in ("secret", "open", "published"))
    ada.json("key", "new", "teller")
    ada.json("poll", "teller", "--as", "Ada", "--key", "teller", *form_of(FOLDER / "teller.bin"))
    tellers = ("--teller", FOLDER / "teller.bin", "--closes", CLOSES)
    ada.json("poll", "create", *QUESTION, *tellers, *form_of(secret))
    ada.json("poll", "create", *QUESTION, *form_of(public))
    ada.json("poll", "vote", secret, "yes", "--key", "ada", "-o", "envelope")
    ada.json("poll", "vote", public, "yes", "--key", "ada", "-o", "ballot")
    digest = ada.json("poll", "collect", secret, "envelope", "-o", bundle)["bundle"]
    after_closing(ada).json("poll", "unwrap", secret, bundle, "--bundle", digest, "-o", "last")
    shutil.copyfile(ada.wallet, FOLDER / "wallet.db")
    Path("passphrase").write_text(PASSPHRASE)
    ada.json("wallet", "passwd", "--new-passphrase-file", "passphrase")
    ada.json("wallet", "backup", "--passphrase-file", "passphrase", "-o", FOLDER / "wallet.backup")


if __name__ == "__main__":
    main_without_manifest(FOLDER, make_files)
