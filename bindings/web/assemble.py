"""Puts the page, its scripts and the library into one file.

Usage: assemble.py LIBRARY.wasm SOURCES OUTPUT.html, where SOURCES has the libraries inside it.
"""

import base64
import hashlib
import html
import json
import re
import subprocess
import sys
import zlib
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
LICENCES = {
    "libsodium": "libsodium/LICENSE",
    "utf8proc": "utf8proc/LICENSE.md",
    "JSON for Modern C++": "nlohmann-json3/LICENSE.MIT",
    "libcsv, by Robert Gamble": "libcsv/COPYING.LESSER",
}
RUNTIME = """\
This page holds the libraries below, and Emscripten's runtime: Emscripten and musl (MIT), and
LLVM's libc++ (Apache 2.0 with LLVM exceptions). scripts/web in oneof's source builds it from
theirs, and can link another version of each."""


def bundled(entry: str) -> str:
    """Not minified, so that anyone can read what the page does."""
    command = ["node_modules/.bin/esbuild", entry, "--bundle", "--target=es2022"]
    return subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, text=True).stdout


def allowing(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def page(library: Path, sources: Path) -> str:
    style = (HERE / "page/page.css").read_text()
    packed = base64.b64encode(zlib.compress(library.read_bytes(), level=9)).decode()
    script = (
        f"const LIBRARY_BASE64 = '{packed}';\n"
        f"const WORKER_SOURCE = {json.dumps(bundled('worker/main.ts').splitlines(), indent=0)}"
        f".join('\\n');\n{bundled('page/main.ts')}"
    )
    if re.search("</script|<!--", script, re.IGNORECASE):
        raise SystemExit("the script would end early")
    policy = (
        f"default-src 'none'; script-src {allowing(script)} 'wasm-unsafe-eval'; worker-src blob:; "
        f"style-src {allowing(style)}; img-src data:; base-uri 'none'; form-action 'none'"
    )
    licences = [f"{name}\n\n{(sources / path).read_text()}" for name, path in LICENCES.items()]
    [version] = re.findall(
        r"project\(oneof VERSION (\S+)", (HERE / "../../CMakeLists.txt").read_text()
    )
    return Template((HERE / "page/page.html").read_text()).substitute(
        policy=policy,
        style=style,
        script=script,
        version=version,
        licences=html.escape("\n\n\n".join([RUNTIME, *licences]).replace("\f", "")),
    )


if __name__ == "__main__":
    Path(sys.argv[3]).write_text(page(Path(sys.argv[1]), Path(sys.argv[2])))
