"""Each feature through each interface that offers it, with a usual input and one of ten times the size."""

import base64
import json
import pickle
import sys
import urllib.request
from statistics import median

import psutil
from playwright.sync_api import Page

from benchmarks.measuring import duration, row, run, timed
from benchmarks.speed.bench import Bench
from benchmarks.speed.inputs import Task, tasks
from benchmarks.speed.tabs import opened, peak_megabytes, profile, renderers, until_ready
from tools.device_reading import PAGES_ASK
from tools.local_server import COMMAND, Server, running
from tools.static_host import hosting

TRIES = 3
SLOW = 3  # seconds, after which a task is not tried again
LIBRARY = f"""import pickle, statistics, sys, timeit, patchlens
name, *arguments = pickle.load(sys.stdin.buffer)
call = lambda: timeit.timeit(lambda: getattr(patchlens, name)(*arguments), "gc.enable()", number=1)
print(first if (first := call()) > {SLOW} else statistics.median(call() for _ in range({TRIES})))"""
ASK = f"""async ([name, base64]) => {{
    const [ask, body] = [await {PAGES_ASK}, new Blob([Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0))])];
    const started = performance.now();
    await ask(name, body);
    return (performance.now() - started) / 1000;
}}"""
Figures = tuple[float, float]  # seconds and megabytes


def in_library(task: Task) -> Figures:
    done = run([sys.executable, "-c", LIBRARY], pickle.dumps(task.library))
    return float(done.output), done.megabytes


def in_command(task: Task) -> Figures:
    done = run([*COMMAND, *(task.command or ())])
    if done.status > 1:
        raise RuntimeError(f"The command refused the task {task.feature}.")
    return done.seconds, done.megabytes


def on_server(server: Server, name: str, body: bytes) -> Figures:
    def post() -> None:
        with urllib.request.urlopen(f"{server.url}api/{name}", body, 120) as response:
            if (answer := response.read()).startswith(b'{"error"'):
                raise RuntimeError(answer)

    peak_megabytes([server.pid])
    return timed(post), peak_megabytes([server.pid])


def in_app(page: Page, name: str, body: bytes) -> Figures:
    peak_megabytes(pids := renderers(psutil.Process()))
    return page.evaluate(ASK, [name, base64.b64encode(body).decode()]), peak_megabytes(pids)


def cell(tries: list[Figures]) -> str:
    return f"{duration(median(time for time, _ in tries))}; {max(peak for _, peak in tries):.0f}" if tries else ""


def measure(bench: Bench) -> None:
    row("Time; peak MB", "Input", "Library", "Command", "Served page", "Static app")
    pairs = list(zip(tasks(bench, 1), tasks(bench, 10), strict=True))
    with running(bench.folder) as server, hosting(bench.site) as host, profile() as browser:
        for task in (task for pair in pairs for task in pair):
            library, command, served, static = (list[Figures]() for _ in range(4))
            if task.library:
                library.append(in_library(task))
            while task.command and len(command) < TRIES and not (command and command[0][0] > SLOW):
                command.append(in_command(task))
            if task.request:
                name, content = task.request
                body = content if isinstance(content, bytes) else json.dumps(content).encode()
                served = [on_server(server, name, body) for _ in range(TRIES)]
                with opened(browser, f"{host.url}app/") as page:
                    until_ready(page)
                    static = [in_app(page, name, body) for _ in range(TRIES)]
            row(task.feature, task.size, *map(cell, (library, command, served, static)))
