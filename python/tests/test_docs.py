"""The examples in the docs run."""

import doctest
import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

from support import ROOT, SCRIPTS, wait_for

import sudolane


def examples(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def with_command():
    return os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}


def run_script(text):
    assert "assert" in text
    Path("example.py").write_text(text)
    subprocess.run([sys.executable, "example.py"], check=True, timeout=300)


def test_python_page():
    run_script("\n".join(examples("python.md", "python")))


def test_language_models_page():
    run_script("\n".join(examples("language-models.md", "python")))
    Path("template.jinja").write_text(examples("language-models.md", "jinja")[0])
    sudolane.generate_file(3, "puzzles.csv", size=4, seed=1)
    sudolane.export_file("puzzles.csv", "chats", "chat", template="template.jinja", test_fraction=0)
    assert "<think>\\nplace " in Path("chats/train.jsonl").read_text()
    assert sudolane.score_file("puzzles.csv", "chats/train.jsonl", join=True)["valid"] == 1


def test_scoring_and_playing_pages():
    for page in ("scoring.md", "playing.md"):
        run_script("\n".join(examples(page, "python")))


def test_rating_page():
    run_script("\n".join(examples("rating.md", "python")))


def test_the_page_on_pypi_runs_and_has_no_relative_link():
    page = ROOT / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["readme"]
    assert all(target.startswith("https://") for target in re.findall(r"\]\((.*?)\)", page.read_text()))
    run_script("\n".join(examples(page, "python")))


def test_parquet_page():
    subprocess.run(["sh", "-ec", examples("parquet.md", "sh")[0]], env=with_command(), check=True)
    run_script(examples("parquet.md", "python")[0])


def test_package_docstring():
    assert tuple(doctest.testmod(sudolane)) == (0, 4)


def test_local_cluster():
    run_script(examples("cluster.md", "python")[0])


def test_cluster_started_by_hand():
    commands = examples("cluster.md", "sh")[1] + "wait"
    with subprocess.Popen(["sh", "-ec", commands], env=with_command(), start_new_session=True) as shell:
        try:
            wait_for(Path("b.txt").exists)
            run_script(examples("cluster.md", "python")[1])
        finally:
            os.killpg(shell.pid, signal.SIGKILL)
