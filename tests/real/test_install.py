"""The installed program, its packages, its manual page and its completions, away from the checkout."""

import json
import shutil
import subprocess

import pytest

from support.program import PROGRAM, ROOT, solassay
from support.suites import VULNERABLE


def shell(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    shell("cmake", "--install", PROGRAM.parent, "--prefix", folder)
    return folder


def check_installation(prefix, home):
    def installed(*arguments):
        return shell(prefix / "bin/solassay", *arguments, cwd=home, env={"HOME": str(home)})

    home.mkdir()
    (home / "Vault.sol").write_text(VULNERABLE.replace("NUMBER", "1"))
    assert "No recommendation: no row of this run is a fair test." in installed("bench", "--tool", "native")
    assert "<html" in installed("report", "solassay-run", "--format", "html")
    assert json.loads(installed("audit", "--format=json", "--fail-on=none"))["findings"][0]["defect"] == "1A"
    assert str(ROOT).encode() + b"/data" not in (prefix / "bin/solassay").read_bytes()
    for path in ("man/man1/solassay.1", "doc/solassay/LICENSE", "doc/solassay/docs/schemas/audit.json"):
        assert list(prefix.glob(f"share/{path}*"))


def test_cmake_install(prefix, tmp_path):
    check_installation(prefix, tmp_path / "home")


def test_only_a_call_to_a_model_needs_libcurl(serve, tmp_path):
    (tmp_path / "libcurl.so.4").touch()
    without = {"cwd": tmp_path, "env": {"LD_LIBRARY_PATH": str(tmp_path)}}
    solassay("bench", "--tool", "native", "--limit", 2, **without)
    solassay("classify", "-", stdin='{"name": "Reentrancy", "definition": "A late write."}', **without)
    solassay("doctor", "--tool", "native", **without)
    solassay("report", "solassay-run", **without)
    refused = solassay("bench", *serve().flags, "--limit", 2, "--out", "other", code=2, **without)
    assert "install `libcurl4`" in refused.stderr


def test_the_debian_package_and_the_tarball(tmp_path):
    shell(
        "cpack",
        "--config",
        PROGRAM.parent / "CPackConfig.cmake",
        "-B",
        tmp_path,
        "-D",
        f"CPACK_OUTPUT_FILE_PREFIX={tmp_path}",
    )
    [package], [tarball] = tmp_path.glob("*.deb"), tmp_path.glob("*.tar.gz")
    needs = shell("dpkg-deb", "--field", package, "Depends")
    assert all(name in needs for name in ("libcurl4", "libtbb12", "libseccomp2"))
    assert "-dev" not in needs
    shell("dpkg-deb", "--extract", package, tmp_path / "deb")
    check_installation(tmp_path / "deb/usr", tmp_path / "first")
    shutil.unpack_archive(tarball, tmp_path / "tar")
    check_installation(next((tmp_path / "tar").iterdir()), tmp_path / "second")


def test_the_manual_page(prefix):
    page = prefix / "share/man/man1/solassay.1"
    shell("mandoc", "-T", "lint", "-W", "error", page)
    text = shell("mandoc", "-T", "html", page)
    assert all(word in text for word in ("--fail-on-model", "--experiments", "EXIT"))


@pytest.mark.parametrize(
    ("line", "wanted"), [("au", ["audit"]), ("audit --fail", ["--fail-on", "--fail-on-model"])]
)
def test_completion(prefix, tmp_path, line, wanted):
    share, words = prefix / "share", ["solassay", *line.split()]
    typed = f"COMP_WORDS=({' '.join(words)}); COMP_CWORD={len(words) - 1}"
    bash = f"source $0; {typed}; _solassay; echo ${{COMPREPLY[@]}}"
    assert shell("bash", "-c", bash, share / "bash-completion/completions/solassay.bash").split() == wanted
    fish = f"source {share}/fish/vendor_completions.d/solassay.fish; complete -C 'solassay {line}'"
    offered = shell("fish", "--no-config", "-c", fish, cwd=tmp_path).splitlines()
    assert [entry.split()[0] for entry in offered] == wanted
    zsh = f"""
        zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell 'fpath=({share}/zsh/vendor-completions $fpath); autoload compinit; compinit -uD'
        zpty -w -n shell $'solassay {line}\\t\\t'; zpty -r shell seen '*{wanted[-1][2:]}*'; echo $seen"""
    # The word is completed in place, so only its end is new on the screen.
    assert wanted[-1][2:] in shell("zsh", "-fc", zsh, cwd=tmp_path, timeout=60)


def check_includes(folder, header, allowed):
    (folder / "a.cpp").write_text(f'#include "base/text.h"\n#include "{header}"\n')
    shell(
        "cmake", f"-DFILES={folder}/a.cpp", f"-DALLOWED={allowed}", "-P", ROOT / "cmake/CheckIncludes.cmake"
    )


def test_the_build_refuses_an_include_from_a_layer_above(tmp_path):
    check_includes(tmp_path, "audit/formats/render.h", "base;audit/formats")
    with pytest.raises(AssertionError, match=r"render\.h"):
        check_includes(tmp_path, "audit/formats/render.h", "base;audit")


def test_the_build_refuses_sql_outside_the_store(tmp_path):
    check_includes(tmp_path, "store/store.h", "base;store")
    with pytest.raises(AssertionError, match=r"SQL\s+belongs"):
        check_includes(tmp_path, "store/sql.h", "base;store")
