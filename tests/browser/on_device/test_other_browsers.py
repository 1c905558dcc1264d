"""The app's main job in WebKit, the engine of every iPhone browser, and in Firefox."""

import patchlens
from tests.browser import device
from tests.browser.device import START, STUCK
from tests.browser.on_device.snapshots import SPOIL_BINARIES
from tests.helpers import needs, sample
from tools.firefox import firefox_path, started_firefox

PATH, PUZZLE, _ = sample("shikaku-dark")
CLUE = PUZZLE.clues[0]
SOLVED = patchlens.solve(PUZZLE).lettered
# As on iOS 18.3, a small module with wasm-gc's `ref.test` compiles, and then the worker is lost.
BROKEN_WASM_GC = """{ const { Module, compile } = WebAssembly;
    const meet = (bytes) => {
      if (bytes.length < 2000 && bytes.some((byte, at) => byte === 0xfb && bytes[at + 1] === 0x14)) for (;;);
      return bytes;
    };
    WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(meet(bytes)) });
    WebAssembly.compile = (bytes) => compile(meet(bytes)) }"""
# Every second pulse then falls within a look at the job's ticket, and so does the moment at which it is revoked.
SLOW_LOOKS = """{ const { send } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.send = function () {
      postMessage({ kind: "pulse" });
      for (const start = Date.now(); Date.now() - start < 30;);
      send.call(this);
    } }"""


def main_job_online_and_then_offline(driven, host):
    """The second start can only be from the snapshot."""
    driven.resize(1280, 900)
    driven.open(host.app)
    driven.upload("#file", PATH.read_bytes())
    driven.until(lambda: driven.all("#verdict[data-status=unique]"), START / 1000)
    for number, status in ((17, "none"), (CLUE.number, "unique")):
        driven.click("#board .paper", 0.99, 0.99)
        driven.click("#board .paper", (CLUE.col + 0.5) / PUZZLE.cols, (CLUE.row + 0.5) / PUZZLE.rows)
        driven.type(str(number))
        driven.find(f"#verdict[data-status={status}]")
    driven.click("#copy")
    assert driven.clipboard() == SOLVED
    driven.driver.set_script_timeout(START / 1000)  # it waits for the engine, which is slow beside other tests
    looks, status = driven.run(device.CANCELLING)
    assert 3 <= looks < device.FEW_LOOKS
    assert status == "unique"
    driven.find("#page[data-saved]")
    driven.run(SPOIL_BINARIES)
    host.shutdown()
    host.server_close()
    driven.open(f"{host.app}?show=start")
    driven.upload("#file", STUCK)
    driven.until(lambda: driven.all("#board .hint-mistake"), START / 1000)


def test_in_webkit_whose_wasm_gc_is_broken(webkit, host):
    device.publish_next_version(host.site, {"device/worker.js": (BROKEN_WASM_GC + SLOW_LOOKS).encode()})
    main_job_online_and_then_offline(webkit, host)


def test_in_firefox(host):
    needs(firefox_path(), "Firefox, with geckodriver,")
    with started_firefox() as firefox:
        main_job_online_and_then_offline(firefox, host)
