"""Remakes wallet-2/: a wallet of schema 2, its backup, and a pen. See README.md before you do."""

import shutil
from pathlib import Path

from folders import form_of, main_without_manifest
from generate_vole import VOLE, restored_ada

FOLDER = Path("wallet-2")


def make_files(scratch):
    ada = restored_ada(scratch)
    ada.json("group", "takeover", "history/handover.asc")
    ada.json("pen", "new", "--ring", "staff", "-o", FOLDER / "pen.asc")
    signing = ("sign", "message.txt", "--ring", "staff", "--pen", FOLDER / "pen.asc", *VOLE)
    ada.json(*signing, *form_of(FOLDER / "pen.sig.bin"))
    ada.json("wallet", "backup", "-o", FOLDER / "wallet.backup")
    shutil.copyfile(ada.wallet, FOLDER / "wallet.db")


if __name__ == "__main__":
    main_without_manifest(FOLDER, make_files)
