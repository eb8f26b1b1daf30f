"""What the scripts share that each fill a folder of vectors, most with a manifest."""

import json
import os
import shutil
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

# First, as it puts the verifier and the tests' support on the path.
from generate import HERE, load
from support import User


def form_of(path):
    """The options that write a file in the form that its name promises."""
    form = {".json": "json", ".bin": "binary", ".asc": "armor"}[Path(path).suffix]
    return "--format", form, "-o", path


def binary_digests(user, folder):
    return {
        str(path): sha256(user.run("export", path, "--format", "binary").stdout).hexdigest()
        for path in sorted(Path(folder).glob("*.json"))
        if "kind" in load(path)
    }


def main(folder, make_files, cases):
    manifest = HERE / f"manifest-{folder}.json"
    if sys.argv[1:] == ["--manifest-only"]:
        sample = load(manifest)["sample"]
    elif sys.argv[1:] == ["--all"]:
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(shutil.copytree(HERE, Path(scratch, "vectors")))
            Path(folder).mkdir(exist_ok=True)
            make_files(Path(scratch))
            sample = {"binary_sha256": binary_digests(User(Path(scratch, "reader")), folder)}
            shutil.copytree(folder, HERE / folder, dirs_exist_ok=True)
    else:
        sys.exit(f"usage: generate_{folder}.py --manifest-only | --all")
    os.chdir(HERE)
    lines = ",\n  ".join(
        json.dumps(each | {"name": f"{folder}: {each['name']}"}) for each in cases()
    )
    manifest.write_text(f'{{\n "sample": {json.dumps(sample)},\n "cases": [\n  {lines}\n ]\n}}\n')


def main_without_manifest(folder, make_files):
    if sys.argv[1:] != ["--all"]:
        sys.exit(f"usage: {Path(sys.argv[0]).name} --all")
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "vectors")
        os.chdir(shutil.copytree(HERE, copy, ignore=shutil.ignore_patterns(folder.name)))
        folder.mkdir()
        make_files(Path(scratch))
        shutil.copytree(folder, HERE / folder, dirs_exist_ok=True)
