"""Puts the page, its scripts and the library into one file.

Usage: assemble.py LIBRARY.wasm SOURCES EMSCRIPTEN OUTPUT.html. SOURCES has the libraries inside it,
and EMSCRIPTEN is the folder of the compiler, whose runtime is inside it too.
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

from notices import notices

HERE = Path(__file__).resolve().parent
MOST_BYTES = 2_500_000
CAUTION = """<p class="caution">A page from a server that you distrust can steal your key.
  See “Can I trust this page?” below.</p>"""


def bundled(entry: str, *options: str) -> str:
    """Not minified, so that anyone can read what the page does."""
    command = ["node_modules/.bin/esbuild", entry, "--bundle", "--target=es2022", *options]
    return subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, text=True).stdout


def allowing(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def page(library: Path, licences: str) -> str:
    style = (HERE / "page/page.css").read_text()
    guard = (HERE / "page/too_old.js").read_text()
    packed = base64.b64encode(zlib.compress(library.read_bytes(), level=9)).decode()
    worker = bundled("worker/main.ts", "--inject:worker/memory_blob.ts")
    worker = json.dumps(worker.splitlines(), indent=0)
    # The reader of mails looks for HTML comments, whose start would confuse the browser here.
    worker = worker.replace("<!--", "\\u003c!--")
    script = (
        f"const LIBRARY_BASE64 = '{packed}';\n"
        f"const WORKER_SOURCE = {worker}.join('\\n');\n{bundled('page/main.ts')}"
    )
    if re.search("</script|<!--", script, re.IGNORECASE):
        raise SystemExit("the script would end early")
    policy = (
        f"default-src 'none'; script-src {allowing(script)} {allowing(guard)} 'wasm-unsafe-eval'; "
        f"worker-src blob:; style-src {allowing(style)}; img-src data:; base-uri 'none'; "
        "form-action 'none'"
    )
    [version] = re.findall(
        r"project\(oneof VERSION (\S+)", (HERE / "../../CMakeLists.txt").read_text()
    )
    return Template((HERE / "page/page.html").read_text()).substitute(
        policy=policy,
        style=style,
        script=script,
        guard=guard,
        caution=CAUTION,
        version=version,
        licences=html.escape(licences),
    )


if __name__ == "__main__":
    wasm, sources, emscripten, output = map(Path, sys.argv[1:])
    whole = page(wasm, notices(sources, emscripten, HERE / "node_modules")).encode()
    if len(whole) > MOST_BYTES:
        raise SystemExit(f"the page has {len(whole):,} bytes, too many to send by mail")
    output.write_bytes(whole)
