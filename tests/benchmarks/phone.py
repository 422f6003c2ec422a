"""The phone edition, each figure beside its reference. Processor time and memory are read on Linux."""

import json
import re
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from playwright.sync_api import sync_playwright

from referee.phone import pyodide
from tests.benchmarks import taps
from tests.browser.phone import chromium
from tests.helpers import evening, record
from tests.phone.handset import Handset
from tests.phone.site import StaticHost, build

FOUR = ("Ann", "Bob", "Cat", "Dee")
STARTS = 5
BARE_PAGE = """<script type="module">
import { loadPyodide } from "./bare/pyodide.js";
import createPyodideModule from "./bare/pyodide.asm.js";
await loadPyodide({ indexURL: "bare", createPyodideModule });
document.body.innerHTML = "<main>Started</main>";
</script>"""
FIRST_PAINT = """new Promise((resolve) => {
  const observer = new PerformanceObserver((seen) => resolve(seen.getEntries()[0].startTime));
  observer.observe({ type: "paint", buffered: true });
})"""


def renderers(handset):
    """Pages and service workers run in these."""
    found = handset.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {one["id"]: one["cpuTime"] for one in found if one["type"] == "renderer"}


def cold_start(handset, url):
    """In a browser that has just opened: milliseconds of processor time, and until the first paint."""
    handset.close()
    page = handset.switch_on().tab().page
    sleep(2)
    before = renderers(handset)
    page.goto(url)
    page.wait_for_selector("main")
    used = sum(seconds - before.get(id_, 0) for id_, seconds in renderers(handset).items())
    return used * 1e3, page.evaluate(FIRST_PAINT)


def starts(handset, bare):
    found = {"bare": [], "offline": [], "kept": []}
    for _ in range(STARTS):
        found["bare"].append(cold_start(bare, f"{bare.origin}/bare.html"))
        found["offline"].append(cold_start(handset, f"{handset.origin}/games/1/menu"))
        handset.tab("/games/1").go("Menu")
        found["kept"].append(cold_start(handset, f"{handset.origin}/games/1"))
    (bare_cpu, _), (cpu, paint), (_, kept) = (
        map(median, zip(*times, strict=True)) for times in found.values()
    )
    print(f"offline start: {cpu:.0f} ms of CPU, {cpu / bare_cpu:.2f} of bare Pyodide's {bare_cpu:.0f} ms")
    print(f"last table screen: {kept:.0f} ms, {kept / paint:.2f} of any other's {paint:.0f} ms")


def megabytes(handset, field):
    """Of the largest renderer, which holds the page and the worker."""
    statuses = [Path(f"/proc/{id_}/status").read_text() for id_ in renderers(handset)]
    return max(int(re.search(rf"{field}:\s*(\d+)", status)[1]) for status in statuses) * 1024 / 1e6


def tap_times(handset):
    handset.close()
    phone = handset.switch_on().tab("/games/1/menu")
    phone.go("Table")
    return median(taps.tap_times(phone)), memory_of(handset)


def memory_of(handset):
    return f"{megabytes(handset, 'RssAnon'):.0f} MB, or {megabytes(handset, 'VmRSS'):.0f} with shared files"


def add_bare_pyodide(site):
    """The reference is Pyodide as its makers publish it, not as the site packs it."""
    (site / "bare.html").write_text(BARE_PAGE)
    (site / "bare").mkdir()
    for name, data in pyodide.runtime(None, say=len).items():
        (site / "bare" / name).write_bytes(data)


def main():
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = build(Path(scratch, "site"))
        add_bare_pyodide(site)
        host, bare_host = StaticHost(site), StaticHost(site)
        with (
            Handset(playwright, chromium(playwright), Path(scratch, "phone"), host) as handset,
            Handset(playwright, chromium(playwright), Path(scratch, "bare"), bare_host) as bare,
        ):
            began = perf_counter()
            phone = handset.first_visit()
            phone.start(*FOUR)
            print(f"first visit: {perf_counter() - began:.1f} s, peak {megabytes(handset, 'VmHWM'):.0f} MB")
            print(f"download: {handset.download_size(phone) / 1e6:.2f} MB, with no compression by the host")
            host.switch_off()
            starts(handset, bare)
            print(f"bare Pyodide: {memory_of(bare)}")
            on_a_host, (alone, memory) = median(taps.on_a_host(bare.browser)), tap_times(handset)
            print(
                f"tap: {alone:.0f} ms, {alone / on_a_host:.1f} times the host's {on_a_host:.0f} ms; {memory}"
            )
            asker, began = handset.tab("/games/1/rulings"), perf_counter()
            asker.open("/games/1/rulings?q=is ace high")
            print(f"first question: {perf_counter() - began:.1f} s; {memory_of(handset)}")
            games = [json.loads(record(*evening(25), players=FOUR, id=str(number))) for number in range(299)]
            began = perf_counter()
            handset.store(json.dumps({"format": 1, "games": games}).encode())
            print(f"importing 299 games: {perf_counter() - began:.1f} s")
            crowded, memory = tap_times(handset)
            print(f"save with 300 games: {crowded:.0f} ms, {crowded / alone:.2f} times one game's; {memory}")
        bare_host.switch_off()
