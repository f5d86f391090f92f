"""Fuzzes each target in turn, in one process. The corpus and any finding stay in the build folder."""
import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from fuzz.seeds import KEPT, SEEDS, write_named_files, write_seeds
from program import BUILD, ROOT


def write_dictionary(path, seeds):
    """The words of the seeds and of the reference page."""
    text = b" ".join(file.read_bytes() for file in [*seeds, ROOT / "docs/reference.md"])
    words = {word.decode() for word in re.findall(rb"[A-Za-z][\w.-]{2,24}", text)}
    path.write_text("".join(f'"{word}"\n' for word in sorted(words)))
    return path


def fuzz(target, seconds, folder):
    corpus, findings, log = (BUILD / "fuzz" / target / name for name in ("corpus", "findings", "log"))
    findings.mkdir(parents=True, exist_ok=True)
    write_named_files(folder)
    seeds = write_seeds(target, folder, corpus)
    command = [BUILD / "tests/fuzz/fuzzer", corpus, *KEPT.glob(target), f"-max_total_time={seconds}", "-timeout=60",
               f"-artifact_prefix={findings}/", f"-dict={write_dictionary(folder / 'words', seeds)}",
               "-print_final_stats=1", "-detect_leaks=0"]  # leaks are still looked for at the end
    environment = {"G_SLICE": "always-malloc", "UBSAN_OPTIONS": "print_stacktrace=1", **os.environ,
                   "VITRINE_FUZZ_TARGET": target, "VITRINE_FUZZ_FOLDER": str(folder)}
    with log.open("wb") as output:
        status = subprocess.run(["nice", "-n", "19", *command], env=environment, stderr=output).returncode
    runs = re.search(rb"number_of_executed_units: (\d+)", log.read_bytes())
    print(f"{target:10} {int(runs[1]) if runs else 0:>10,} runs   {f'FAILED: see {log}' if status else 'no finding'}",
          flush=True)
    return status == 0


parser = argparse.ArgumentParser(prog="./run fuzz", description=__doc__)
parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"by default all: {', '.join(SEEDS)}")
parser.add_argument("--seconds", type=int, default=120, help="for each target (default: 120)")
options = parser.parse_args()
if unknown := set(options.targets) - set(SEEDS):
    parser.error(f"there is no target {unknown.pop()}")
with tempfile.TemporaryDirectory(prefix="vitrine-fuzz-") as scratch:
    sys.exit(not all([fuzz(target, options.seconds, Path(scratch)) for target in options.targets or SEEDS]))
