"""The notices of everything that the page embeds."""

import re
from pathlib import Path

INTRODUCTION = """\
This page holds the libraries below.

One of them, libcsv 3.0.3, Copyright (C) 2008 Robert Gamble, is under the GNU Lesser General Public
License, version 2.1 or later. Its licence and its whole unchanged source follow. You may change
this page for your own use, and reverse engineer it to debug your changes. To link it with your own
libcsv, run scripts/web in oneof's source, change build-web/sources/libcsv, and run it again.
Whoever publishes this page must offer that source in the same place."""


def authors_in(headers: Path) -> str:
    """Parts of nlohmann/json have authors whom its licence file does not name."""
    text = "".join(path.read_text() for path in headers.rglob("*.hpp"))
    owners = sorted(set(re.findall("SPDX-FileCopyrightText: (.*)", text)))
    return "".join(f"Copyright (c) {owner}\n" for owner in owners)


def notices(sources: Path, emscripten: Path, packages: Path) -> str:
    runtime = emscripten / "system/lib"
    files = {
        "libsodium": sources / "libsodium/LICENSE",
        "utf8proc": sources / "utf8proc/LICENSE.md",
        "nlohmann/json": sources / "nlohmann-json3/LICENSE.MIT",
        "fflate": packages / "fflate/LICENSE",
        "postal-mime": packages / "postal-mime/LICENSE.txt",
        "Emscripten": emscripten / "LICENSE",
        "musl": runtime / "libc/musl/COPYRIGHT",
        "LLVM's libc++, libc++abi, libunwind and compiler-rt": runtime / "libcxx/LICENSE.TXT",
        "libcsv": sources / "libcsv/COPYING.LESSER",
        "libcsv's csv.h": sources / "libcsv/csv.h",
        "libcsv's libcsv.c": sources / "libcsv/libcsv.c",
    }
    texts = {name: path.read_text() for name, path in files.items()}
    texts["nlohmann/json"] += "\n" + authors_in(sources / "nlohmann-json3/include")
    encoder = (packages / "postal-mime/dist/esm/base64-encoder.js").read_text()
    [borrowed] = re.findall(r"MIT LICENSE.*?IN THE SOFTWARE\.", encoder, re.DOTALL)
    texts["postal-mime"] += f"\nIts base64 encoder:\n\n{borrowed}\n"
    parts = [f"==== {name} ====\n\n{text}" for name, text in texts.items()]
    return "\n\n\n".join([INTRODUCTION, *parts]).replace("\f", "")
