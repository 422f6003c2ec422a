"""The folder that `referee site` writes."""

import re
import shutil
import subprocess
import sys

import platformdirs
import pytest

from referee import RefereeError
from referee.phone import pyodide
from referee.phone.packing import UNUSED_MODULES
from referee.phone.site import write_site
from tests.helpers import ROOT

LIST_IMPORTS = """
import sys, charset_normalizer, dateutil.parser, openpyxl, referee.phone.bridge
print(*sys.modules)
"""


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def write(folder, tarball=None):
    write_site(folder, tarball, say=len)


def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for folder in (tmp_path, tmp_path / "index.html"):
        with pytest.raises(RefereeError, match=r"left alone|cannot be written"):
            write(folder)
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_second_build_is_the_same_and_removes_only_its_own_files(site, tmp_path):
    again = shutil.copytree(site, tmp_path / "again")
    (again / "CNAME").write_text("cards.example")
    (again / "worker-old").mkdir()
    (again / "worker-old" / "serve.js").touch()
    (tmp_path / "outside").touch()
    with (again / ".rummy-referee").open("a") as marker:
        marker.write("\nworker-old/serve.js\n../outside")
    write(again)
    assert contents(again) == contents(site) | {"CNAME": b"cards.example"}
    assert (tmp_path / "outside").exists() and not (again / "worker-old").exists()


def test_with_no_npm_it_takes_a_tarball_or_says_what_to_do(site, tmp_path, monkeypatch):
    tarball = platformdirs.user_cache_path("rummy-referee", appauthor=False) / pyodide.TARBALL
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    with pytest.raises(RefereeError, match=r"Install Node\.js, or run “npm pack pyodide@"):
        write(tmp_path / "site")
    with pytest.raises(RefereeError, match="hash differs"):
        write(tmp_path / "site", site / "libraries.zip.gz")
    assert not (tmp_path / "site").exists()
    write(tmp_path / "site", tarball)
    assert contents(tmp_path / "site") == contents(site)


def test_it_carries_the_notices(site):
    notices = (site / "NOTICES.txt").read_text(encoding="utf-8")
    assert "Mozilla Public License" in notices and re.search(r"(?s)Flask \d.*Redistribution", notices)


def test_a_first_visit_downloads_at_most_8_mb(site, installed):
    *_, size = installed
    assert sum(path.stat().st_size for path in site.rglob("*.gz")) < size <= 8_000_000


def test_the_app_imports_nothing_that_is_left_out_of_pythons_library():
    imported = subprocess.check_output([sys.executable, "-c", LIST_IMPORTS], cwd=ROOT, text=True).split()
    assert "flask" in imported and not UNUSED_MODULES.intersection(imported)
