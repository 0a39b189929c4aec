"""Runs the manual's commands, page by page, and follows its links."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

# Work is cut short: a search then ends with status 3, and a server with 130.
SHELL = r"""
set -o pipefail
pencil() {
  case $1 in
    serve) timeout 1 "$BUILD/pencil" "$@" --host 127.0.0.1 --port 0 --data . || (($? == 124)) ;;
    match) "$BUILD/pencil" "$@" --games 20 --time 0.02 ;;
    train) "$BUILD/pencil" "$@" --time 1 ;;
    --help | check | reference) "$BUILD/pencil" "$@" ;;
    *) "$BUILD/pencil" "$@" --time "$LIMIT" || (($? == 3)) ;;
  esac
}
scripts/run() { pencil "$@"; }
build/pencil-check() { "$BUILD/pencil-check" "$@"; }
mpirun() { command mpirun --oversubscribe -n 3 "$BUILD/pencil" "${@:4}" --time 1 || (($? == 3)); }
curl() {
  coproc exec "$BUILD/pencil" serve --port 0 --data . --json
  trap "kill $!" EXIT
  IFS='"' read -r _ _ _ url _ <&"${COPROC[0]}"
  command curl --fail --noproxy '*' "${1/localhost:8080/$url}" "${@:2}"
}
"""
# Commands that build and install have tests of their own, and sbatch needs a cluster.
ELSEWHERE = re.compile(
    r"scripts/(test|package|fuzz|verify|site)|cmake |sudo |pip |python |sbatch |build/domin"
)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def shell(command, folder):
    settings = {
        "BUILD": str(ROOT / "build"),
        # The README checks the certificate that it has just written.
        "LIMIT": "120" if "draw.proof" in command else "2",
        "OMPI_ALLOW_RUN_AS_ROOT": "1",
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    }
    return subprocess.run(
        ["bash", "-c", SHELL + command],
        cwd=folder,
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def without_figures(text):
    return re.sub(r"[\d.,e-]*\d( [mµ]?s\b)?", "N", text).strip()


@each_page
def test_commands_run(page, tmp_path):
    for block in blocks(page, "sh"):
        for command in block.replace("\\\n", "").splitlines():
            if command and not command.startswith("#") and not ELSEWHERE.match(command):
                done = shell(command, tmp_path)
                assert done.returncode == 0, f"{command}\n{done.stdout}"
    for block in blocks(page, "console"):
        for exchange in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, shown = exchange.partition("\n")
            assert without_figures(shell(command, tmp_path).stdout) == without_figures(shown)
    script = "\n".join(blocks(page, "python"))
    assert subprocess.call([sys.executable, "-c", script], cwd=tmp_path) == 0


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in titles]
