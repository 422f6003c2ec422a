"""Make the download small, even from a host that compresses nothing.

The large files are published gzipped, and the worker unpacks them. A zip's members are stored as they are,
because one gzip of them all is much smaller than a gzip of each.
"""

import gzip
import io
import json
import re
import zipfile
from collections.abc import Mapping

Files = Mapping[str, bytes]

# Python's own tools for programmers, and its clients and servers for a network. Nothing here imports them.
UNUSED_MODULES = {
    *("_pyrepl", "bdb", "cProfile", "doctest", "modulefinder", "optparse", "pdb", "pickletools", "profile"),
    *("pstats", "pydoc", "trace", "unittest"),
    *("ftplib", "imaplib", "mailbox", "multiprocessing", "poplib", "smtplib", "wsgiref", "xmlrpc"),
}


def zipped(files: Files) -> bytes:
    """A zip of the files. It records no times, so that the same files always give the same release."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return data.getvalue()


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=7, mtime=0)  # higher levels take seconds, and save little


def slim_runtime(runtime: Files) -> Files:
    """Pyodide's files, less what the app never uses, and with its scripts ready to be packed."""
    lock = json.loads(runtime["pyodide-lock.json"])
    return {
        **runtime,
        "pyodide.js": _as_function_body(runtime["pyodide.js"]),
        "pyodide.asm.js": _as_function_body(runtime["pyodide.asm.js"]),
        "pyodide-lock.json": json.dumps({**lock, "packages": {}}).encode(),
        "python_stdlib.zip": _without_unused_modules(runtime["python_stdlib.zip"]),
    }


def _as_function_body(module: bytes) -> bytes:
    """Turn a JavaScript module into the body of a function that returns its first export.

    A service worker can import only from the network, which would fetch the module unpacked, and again at
    each look for an update. It can run a function's body from its cache.
    """
    code, _, exports = module.replace(b"import.meta.url", b"location.href").rpartition(b"export")
    first_export = re.findall(rb"[\w$]+", exports.removeprefix(b" default"))[0]
    return b'"use strict";%b;return %b;' % (code, first_export)


def _without_unused_modules(library: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(library)) as archive:
        names = [name for name in archive.namelist() if re.split("[/.]", name)[0] not in UNUSED_MODULES]
        return zipped({name: archive.read(name) for name in names})
