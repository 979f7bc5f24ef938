"""Threads, signals and forks."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import PUZZLES, digits, solves

import sudolane

# tarek's tarx0134.
NESTED = "........8..3...4...9..2..6.....79.......612...6.5.2.7...8...5...1.....2.4.5.....3"

# Each would take many seconds at the least.
ENDLESS = {
    "solve": "sudolane.solve(np.tile(hard, (100_000, 1)), threads=1)",
    "count": "sudolane.count('.' * 81, limit=10**18)",
    "rate": "sudolane.rate(np.tile(hard, (100_000, 1)), threads=1)",
    "rate the hardest": f"sudolane.rate([{NESTED!r}] * 1000)",
    "canon": "sudolane.canon(np.tile(sudolane.solve(hard).solutions, (100_000, 1)), threads=1)",
    "generate": "sudolane.generate(2, seed=1, clues=17, patience=1e6)",
    "mine": "sudolane.mine(10**6, seed=1)",
    "sample": f"sudolane.sample([{NESTED!r}] * 1000, where='rating=11.5..')",
    "count_file": "sudolane.count_file('empty.txt', 'out', limit=10**18)",
    "generate_file": "sudolane.generate_file(10**12, 'out')",
    "unopened pipe": "sudolane.generate_file(1, 'pipe')",
    "full pipe": "os.open('pipe', os.O_RDWR), sudolane.generate_file(10**12, 'pipe', clues=70)",
}

# Another Python thread sends the signal, which it can do only if the call has released the GIL.
INTERRUPT = """
import os, signal, sys, threading, time
import numpy as np, sudolane

def is_in_a_call():
    return sys._current_frames()[threading.main_thread().ident].f_globals["__name__"].startswith("sudolane._")

def interrupt():
    while not is_in_a_call():
        time.sleep(0.01)
    time.sleep(0.3)
    sent.append(time.process_time())
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
hard, sent = np.array({hard}, np.uint8), []
call = compile({call!r}, "call", "eval")
threading.Thread(target=interrupt, daemon=True).start()
try:
    eval(call)
except KeyboardInterrupt:
    assert time.process_time() - sent[0] < 3, "the work went on"
    print(sudolane.solve(hard).status[0])
"""


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_ends_a_call_and_leaves_the_module_usable(name):
    Path("empty.txt").write_text("." * 81)
    os.mkfifo("pipe")
    script = INTERRUPT.format(hard=digits(PUZZLES[-20:]).tolist(), call=ENDLESS[name])
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("unique\n", "")
    assert sorted(os.listdir()) == ["empty.txt", "pipe"]


def use_everything(name):
    puzzles, _ = next(sudolane.batches(300, seed=3))
    sudolane.generate_file(10, name, seed=3)
    results = sudolane.solve(puzzles).solutions, sudolane.rate(puzzles).ratings, sudolane.canon(puzzles)
    return [each.tolist() for each in results], Path(name).read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="Python forks safely only on Linux")
def test_forked_workers_after_the_parent_has_used_it():
    expected = use_everything("parent")
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(use_everything, ["a", "b"]).get(timeout=60) == [expected] * 2


def run_script(script):
    done = subprocess.run([sys.executable, "-W", "ignore", "-c", script], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")


# Its first forks come while the other thread makes the first call.
FORKS = """
import os, signal, sys, threading
import sudolane

def work(name):
    sudolane.generate_file(1, name, seed=1, clues=40, threads=1)
    sudolane.solve_file(name, f"{name}.parquet", threads=1)
    sudolane.rate_file(f"{name}.parquet", f"{name}.csv.gz", threads=1)
    made = sudolane.generate(1, seed=1, clues=40)
    for function in (sudolane.count, sudolane.rate, sudolane.canon, sudolane.trace):
        function(made.puzzles.astype("i2"))
    sudolane.score(made.puzzles, made.solutions)

def keep_working():
    while True:
        work("parent")

def fork(number):
    if (child := os.fork()) == 0:
        signal.alarm(100)
        os.read(start, 1)
        work(f"child-{number}")
        os._exit(0)
    return child

start, go = os.pipe()
sys.setswitchinterval(1e-4)
threading.Thread(target=keep_working, daemon=True).start()
for child in [fork(number) for number in range(40)]:
    os.write(go, b".")
    assert os.wait()[1] == 0
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Python forks safely only on Linux")
def test_forks_while_another_thread_is_in_a_call():
    run_script(FORKS)


# The slow `__del__` keeps Python exiting until the other thread has looked for signals.
EXIT = """
import threading, time
import sudolane

class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

def prefetch():
    for _ in sudolane.batches({size}, seed=1, threads=1):
        pass

time.slow, _ = Slow(), sudolane.batches
threading.Thread(target=prefetch, daemon=True).start()
time.sleep(0.1)
"""


@pytest.mark.parametrize("size", [1, 1_000_000])
def test_python_exits_quietly_while_a_daemon_thread_prefetches(size):
    run_script(EXIT.format(size=size))


THREADS = """
import os, time
import sudolane

sudolane.solve
before = len(os.listdir("/proc/self/task"))
for count in (1, 4, 200):
    puzzles = sudolane.generate(count, seed=1, clues=40, threads=1).puzzles
    for function in (sudolane.solve, sudolane.count, sudolane.rate, sudolane.canon):
        function(puzzles, threads=1)
deadline = time.monotonic() + 20
while len(os.listdir("/proc/self/task")) > before:
    assert time.monotonic() < deadline
    time.sleep(0.01)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_threads_end_with_the_call():
    run_script(THREADS)


def test_threads_share_an_array():
    puzzles = digits(PUZZLES)
    with ThreadPoolExecutor(4) as pool:
        assert all(solves(solved.solutions, puzzles) for solved in pool.map(sudolane.solve, [puzzles] * 8))
