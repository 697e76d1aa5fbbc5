import os

import pytest

from engine.variants import TINY
from hexwright.findings import CallError
from hexwright.vassal.engine.install import find_install
from support import run


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch(0o755)
    return folder


def test_the_newest_windows_install_is_taken_with_its_own_runtime(tmp_path):
    for version in ("3.7.9", "3.7.26", "3.6.19"):
        make(tmp_path / f"VASSAL-{version}", "lib/Vengine.jar", "jre/bin/java.exe")
    (tmp_path / "VASSAL-3.8.0").mkdir()
    newest = tmp_path / "VASSAL-3.7.26"
    environment = {"PROGRAMFILES": str(tmp_path), "PROGRAMFILES(X86)": str(tmp_path / "absent")}
    assert find_install(None, environment, "win32") == (
        newest / "lib/Vengine.jar",
        newest / "jre/bin/java.exe",
    )


def test_a_macos_bundle_has_its_own_layout(tmp_path):
    names = ("Contents/Resources/Java/Vengine.jar", "Contents/MacOS/jre/bin/java")
    bundle = make(tmp_path / "Applications" / "VASSAL-99.0.app", *names)
    assert find_install(None, {"HOME": str(tmp_path)}, "darwin") == tuple(bundle / name for name in names)


def test_an_unpacked_linux_release_uses_java_home_before_the_path(tmp_path):
    release = make(tmp_path / "VASSAL-99.0", "lib/Vengine.jar")
    java = "java.exe" if os.name == "nt" else "java"
    make(tmp_path, f"jdk/bin/{java}", f"bin/{java}")
    environment = {"HOME": str(tmp_path), "PATH": str(tmp_path / "bin")}
    assert find_install(None, environment, "linux") == (release / "lib/Vengine.jar", tmp_path / "bin" / java)
    environment["JAVA_HOME"] = str(tmp_path / "jdk")
    assert find_install(None, environment, "linux").java == tmp_path / "jdk" / "bin" / java


def test_the_option_comes_before_vassal_home(tmp_path):
    named, home = (make(tmp_path / name, "lib/Vengine.jar", "jre/bin/java") for name in ("a", "b c"))
    environment = {"VASSAL_HOME": f'"{home}"'}
    assert find_install(named, environment).jar == named / "lib/Vengine.jar"
    assert find_install(None, environment).jar == home / "lib/Vengine.jar"


def test_what_is_missing_is_named(tmp_path):
    with pytest.raises(CallError, match="VASSAL was not found"):
        find_install(None, {}, "win32")
    with pytest.raises(CallError, match="is not a VASSAL install"):
        find_install(None, {"VASSAL_HOME": str(tmp_path)})
    with pytest.raises(CallError, match="no Java of its own"):
        find_install(make(tmp_path, "lib/Vengine.jar"), {"PATH": str(tmp_path)})


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--save", TINY, "--scenario", "A"], "not both"),
        (["--map", "A"], "--picture"),
        (["--picture", "a.jpg"], ".png"),
        (["--vassal", "nowhere"], "is not a VASSAL install"),
    ],
)
def test_a_wrong_call_exits_with_2(options, words):
    result = run("verify", TINY, *options)
    assert (result.exit_code, words in result.output) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for Java is a shell script")
@pytest.mark.parametrize(
    ("script", "code", "words"),
    [
        ("echo java.awt.HeadlessException", 2, "needs a display"),
        ("echo java.lang.UnsupportedClassVersionError", 2, "too old"),
        ("""echo '["engine","3.7.26"]' >events.jsonl; exit 9""", 1, "stopped early: exit code 9"),
        ("exec sleep 60", 1, "[engine-timeout]"),
    ],
)
def test_a_java_that_fails_or_hangs_is_explained(tmp_path, script, code, words):
    make(tmp_path, "lib/Vengine.jar", "jre/bin/java")
    (tmp_path / "jre/bin/java").write_text(f"#!/bin/sh\n{script}\n")
    result = run("verify", TINY, "--vassal", tmp_path, "--timeout", 1 if "sleep" in script else 60)
    assert (result.exit_code, words in result.output) == (code, True)
