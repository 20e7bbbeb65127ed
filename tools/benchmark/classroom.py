"""Have a class run one lesson at once on this machine's JupyterHub, and report its memory.

Run as root: `python -m tools.benchmark.classroom learners.txt 06-ann-recall-and-speed.ipynb`.
"""

import argparse
import json
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from pathlib import Path

import psutil
import requests
import websocket
from jupyter_client.session import Session

HOST = "127.0.0.1:8000"
PATIENCE = 600  # seconds


def log_in(name: str, password: str) -> requests.Session:
    """Log in as a browser does, and wait for the learner's server."""
    browser = requests.Session()
    browser.trust_env = False
    login = f"http://{HOST}/hub/login"
    browser.get(login)
    form = {"username": name, "password": password, "_xsrf": browser.cookies["_xsrf"]}
    browser.post(login, form).raise_for_status()
    for _ in range(PATIENCE):
        page = browser.get(f"http://{HOST}/user/{name}/lab")
        if page.ok and "/hub/" not in page.url:
            browser.headers["X-XSRFToken"] = (
                browser.cookies.get("_xsrf", path=f"/user/{name}/") or ""
            )
            return browser
        time.sleep(1)
    raise TimeoutError(f"{name}'s server did not start")


def run_lesson(name: str, browser: requests.Session, lesson: str) -> float:
    """Run the learner's copy of a lesson in a new kernel, and return the seconds it took."""
    began = time.monotonic()
    api = f"{HOST}/user/{name}/api"
    copy = browser.get(f"http://{api}/contents/{lesson}")
    copy.raise_for_status()
    cells = copy.json()["content"]["cells"]
    kernel = browser.post(f"http://{api}/kernels").json()["id"]
    headers = browser.prepare_request(requests.Request("GET", f"http://{api}/")).headers
    url = f"ws://{api}/kernels/{kernel}/channels"
    with closing(websocket.create_connection(url, PATIENCE, header=dict(headers))) as socket:
        for source in [cell["source"] for cell in cells if cell["cell_type"] == "code"]:
            request = Session().msg("execute_request", {"code": source, "silent": False})
            socket.send(json.dumps(request | {"channel": "shell"}, default=str))
            reply = socket.recv()
            # Binary messages carry widgets' pictures.
            while isinstance(reply, bytes) or json.loads(reply)["msg_type"] != "execute_reply":
                reply = socket.recv()
            if json.loads(reply)["content"]["status"] != "ok":
                raise RuntimeError(f"This cell failed for {name}:\n{source}")
    return time.monotonic() - began


def megabytes(names: list[str]) -> float:
    """Memory per learner, with pages that processes share counted once (PSS)."""
    total = 0
    for process in psutil.process_iter(["username"]):
        if process.info["username"] in names:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_full_info().pss
    return total / len(names) / 1e6


def main() -> None:
    """Log everyone in, run the lesson, and print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learners", type=Path, help="a name:password on each line")
    parser.add_argument("lesson", help="a notebook's file name")
    arguments = parser.parse_args()
    lines = arguments.learners.read_text(encoding="utf-8").splitlines()
    passwords = dict(line.split(":", 1) for line in lines if line)
    names = list(passwords)

    with ThreadPoolExecutor(len(names)) as pool:
        browsers = dict(zip(names, pool.map(log_in, names, passwords.values()), strict=True))
        peak = idle = megabytes(names)
        runs = [pool.submit(run_lesson, *learner, arguments.lesson) for learner in browsers.items()]
        while wait(runs, timeout=0.5).not_done:
            peak = max(peak, megabytes(names))
    slowest = max(run.result() for run in runs)
    print(f"{len(names)} learners ran {arguments.lesson}; the slowest took {slowest:.0f} s.")
    print(f"Per learner: {idle:.0f} MB logged in, {peak:.0f} MB at the class's peak.")


if __name__ == "__main__":
    main()
