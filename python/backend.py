"""The build backend: compiles libhdlang with Go, and packs it with the package as a wheel.

pip calls build_wheel. A release runs `backend.py FOLDER VERSION NOTICES`, where NOTICES is a
folder of licences and credits for the wheel to carry.
"""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent

METADATA = """\
Metadata-Version: 2.1
Name: hdlang
Version: {version}
Summary: Fast language detection and text labels, by hyperdimensional computing
License: MIT for the code, and CC BY-SA 4.0 for the built-in model
Requires-Python: >=3.10
"""

WHEEL = """\
Wheel-Version: 1.0
Generator: hdlang
Root-Is-Purelib: false
Tag: {tag}
"""


class UnsupportedOperation(Exception):
    """Tells a build front end to go without a source distribution."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("the source of this package is the whole of hdlang's repository")


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    notices = {name: CHECKOUT / name for name in ("LICENSE", "docs/credits.md")}
    notices["NOTICE"] = CHECKOUT / "scripts/NOTICE"
    for name in ("wordfreq-NOTICE.md", "unicode-LICENSE.txt"):
        notices[f"licences/{name}"] = CHECKOUT / "langid" / name
    return write_wheel(Path(wheel_directory), "0.dev0", notices)


def compile_library() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "libhdlang.so")
        command = ["go", "build", "-buildmode=c-shared", "-buildvcs=false", "-trimpath", "-ldflags=-s -w"]
        environment = {**os.environ, "CGO_ENABLED": "1"}
        try:
            subprocess.run([*command, "-o", library, "./cmd/libhdlang"], cwd=CHECKOUT, env=environment, check=True)
        except FileNotFoundError:
            sys.exit("building hdlang needs Go and a C compiler, and there is no go command on the PATH")
        return library.read_bytes()


def write_wheel(folder: Path, version: str, notices: dict[str, Path]) -> str:
    # The library is loaded by ctypes, so one wheel serves every version of Python.
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    info = f"hdlang-{version}.dist-info"
    files = {f"hdlang/{path.name}": path.read_bytes() for path in sorted(HERE.glob("hdlang/*.py"))}
    files["hdlang/py.typed"] = b""
    files["hdlang/libhdlang.so"] = compile_library()
    files |= {f"{info}/licenses/{name}": path.read_bytes() for name, path in notices.items()}
    files[f"{info}/METADATA"] = METADATA.format(version=version).encode()
    files[f"{info}/WHEEL"] = WHEEL.format(tag=tag).encode()
    record = "".join(f"{name},sha256={digest(data)},{len(data)}\n" for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel_name = f"hdlang-{version}-{tag}.whl"
    with zipfile.ZipFile(folder / wheel_name, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # has a fixed date, so that builds repeat
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel_name


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def python_version(tag: str) -> str:
    """Spell a Go module's version as Python does: v1.2.3-rc.1 is 1.2.3rc1."""
    release, _, suffix = tag.removeprefix("v").partition("-")
    if not suffix:
        return release
    if match := re.fullmatch(r"(?:(a)lpha|(b)eta|(rc))\.?(\d+)", suffix):
        return release + "".join(match.groups(""))
    return f"{release}.dev0+{suffix.replace('-', '.').lower()}"


if __name__ == "__main__":
    folder, version, root = Path(sys.argv[1]), python_version(sys.argv[2]), Path(sys.argv[3])
    notices = {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*")) if path.is_file()}
    print(write_wheel(folder, version, notices))
