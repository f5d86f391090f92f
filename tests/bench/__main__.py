"""Runs the parts that the command line names, and prints their tables."""
import json
import shlex
import signal
import sys
from dataclasses import asdict

from . import (approximations, breadth, domes, features, film, filters, loading, masks, nebula, options, peers,
               programs, report, review, sizes, skipping, stalls)

PARTS = {module.__name__.rpartition(".")[2]: module
         for module in (peers, sizes, filters, skipping, approximations, stalls, loading, breadth, features, domes,
                        film, nebula, review, masks)}


def main() -> int:
    chosen = options.parse({name: module.__doc__ or "" for name, module in PARTS.items()})
    chosen.cache.mkdir(parents=True, exist_ok=True)
    command, hardware = shlex.join(["./run", "bench", *sys.argv[1:]]), report.hardware(programs.renderer_name())
    if not chosen.json:
        print(f"Command: `{command}`\n\nHardware: {hardware}", flush=True)
    results: dict[str, list[report.Table]] = {}
    for name in chosen.parts:
        results[name] = [table for table in PARTS[name].measure(chosen) if table.rows]
        for table in [] if chosen.json else results[name]:
            print(f"\n{table.markdown()}", flush=True)
    if not any(results.values()):
        raise programs.Failure(f"no case matches '{chosen.only}'")
    if chosen.json:
        print(json.dumps({"command": command, "hardware": hardware, "parts": results}, default=asdict, indent=1))
    return any(table.faults for tables in results.values() for table in tables)


if __name__ == "__main__":
    # Either way of being stopped then removes the huge cubes and ends the programs that were started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main())
    except programs.Failure as failure:
        sys.exit(f"bench: {failure}")
    except KeyboardInterrupt:
        sys.exit("bench: stopped")
