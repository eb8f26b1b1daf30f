"""What `cmake --install` and the Debian package give works away from the checkout."""

import os
import re
import shutil
import subprocess

import pytest
from support import BINARY, ROOT, SANITIZED

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitized library needs a sanitized user")
EXAMPLE_OUTPUT = (ROOT / "examples/output.txt").read_text()


def run(*words, **options):
    return subprocess.run(words, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    run("cpack", "--config", BINARY.parent / "CPackConfig.cmake", "-B", folder, cwd=folder)
    return next(folder.glob("oneof_*.deb"))


@pytest.fixture(scope="module")
def unpacked(package):
    run("dpkg-deb", "--extract", package, package.parent / "root")
    return package.parent / "root/usr"


def test_the_package_names_its_dependencies(package):
    depends = run("dpkg-deb", "--field", package, "Depends")
    for library in ["libsodium", "libssl", "libsqlite3", "libutf8proc", "libcsv", "libstdc++"]:
        assert library in depends


def test_the_packaged_command_runs_the_demonstration(unpacked):
    path = f"{unpacked}/bin:/usr/bin:/bin"
    shown = run(ROOT / "scripts/demonstration", env={"PATH": path})
    assert "was signed by one of 1,024 members" in shown
    assert "proven to be oneof1" in shown


@pytest.mark.parametrize(
    ("compiler", "source"),
    [(["c++", "-std=c++20"], "sign_and_verify/main.cpp"), (["cc", "-std=c99"], "c/main.c")],
)
def test_the_example_builds_against_the_package_with_pkg_config(unpacked, compiler, source):
    libraries = next(unpacked.rglob("liboneof.so")).parent
    environment = os.environ | {"PKG_CONFIG_PATH": f"{libraries}/pkgconfig"}
    flags = run("pkg-config", "--cflags", "--libs", "oneof", env=environment).split()
    run(*compiler, unpacked / "share/doc/oneof/examples" / source, *flags, "-o", "example")
    assert run("./example", env={}) == EXAMPLE_OUTPUT


@pytest.mark.parametrize("example", ["sign_and_verify", "c"])
def test_the_example_builds_against_an_install_with_cmake(tmp_path, example):
    prefix = tmp_path / "prefix"
    run("cmake", "--install", BINARY.parent, "--prefix", prefix)
    shutil.copytree(ROOT / "examples" / example, "example")
    run("cmake", "-S", "example", "-B", "out", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "out")
    assert run("out/sign_and_verify") == EXAMPLE_OUTPUT
    assert re.search(
        r"oneof \d.*format version 1.*aes=", run(prefix / "bin/oneof", "--version"), re.S
    )


def test_the_library_exports_no_internals_and_cannot_print_or_exit(unpacked):
    library = next(unpacked.rglob("liboneof.so"))
    exported = run("nm", "--dynamic", "--demangle", "--defined-only", library)
    assert "oneof::sign(" in exported
    assert not re.search(
        r"oneof::(kkw|kernels|lowmc|circuit|systems|formats|storage|ring|group)::", exported
    )
    imported = run("nm", "--dynamic", "--demangle", "--undefined-only", library)
    assert not re.search(r"\b(exit|_exit|f?printf|f?puts|write|std::cout|std::cerr)\b", imported)


def test_the_release_build_is_hardened(unpacked):
    program = unpacked / "bin/oneof"
    headers = run("readelf", "--wide", "--dynamic", "--program-headers", "--dyn-syms", program)
    for mark in ["PIE", "BIND_NOW", "GNU_RELRO", "__stack_chk_fail", "__glibcxx_assert_fail"]:
        assert mark in headers
    assert re.search(r"GNU_STACK.* RW ", headers)


def test_each_manual_page_has_the_options_of_its_help(unpacked):
    pages = list(unpacked.glob("share/man/man1/oneof*.1"))
    assert len(pages) > 40
    for page in pages:
        shown = run("groff", "-man", "-Tascii", "-P-cbou", "-rLL=999n", page)
        helped = run(BINARY, *page.stem.split("-")[1:], "--help")
        assert set(re.findall(r"--[a-z-]+", helped)) <= set(re.findall(r"--[a-z-]+", shown)), page


def offers(unpacked, shell, line):
    words = line.split(" ")
    quoted = " ".join(f"'{word}'" for word in words)
    script = {
        "bash": f"source {unpacked}/share/bash-completion/completions/oneof; COMP_WORDS=({quoted});"
        f" COMP_CWORD={len(words) - 1}; _oneof; echo ${{COMPREPLY[*]}}",
        "zsh": f"compadd() {{ shift; print -- $@ }}; words=({quoted}); CURRENT={len(words)};"
        f" source {unpacked}/share/zsh/site-functions/_oneof",
        "fish": f"source {unpacked}/share/fish/vendor_completions.d/oneof.fish;"
        f" complete -C '{line}'",
    }[shell]
    return set(run(shell, "-c", script, env={"PATH": os.environ["PATH"], "HOME": "."}).split())


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completions_offer_the_real_commands_options_and_choices(unpacked, shell):
    assert {"sign", "verify", "group"} <= offers(unpacked, shell, "oneof ")
    assert {"admit", "join"} <= offers(unpacked, shell, "oneof --json group ")
    assert offers(unpacked, shell, "oneof sign x --format ") == {"armor", "binary", "json"}
    helped = set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", run(BINARY, "verify", "--help"), re.M))
    assert {word for word in offers(unpacked, shell, "oneof verify --") if "--" in word} == helped
