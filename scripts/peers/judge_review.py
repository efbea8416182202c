"""Compares the default review's verdicts with those of a judge: a USI engine that searches every position alike.

The judge's results are kept in a file, so that only the first run pays for them.
"""

import argparse
import json
import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

NODES = 300_000
OPTIONS = {"Threads": "1", "USI_Hash": "16", "USI_OwnBook": "false", "PvInterval": "0"}
FINE = 5
MISTAKE = 20
FAULTS = ("dubious", "mistake", "blunder")

# The best move in a position, and the win rate of the side to move.
Finding = tuple[str, float]


class Judge:
    def __init__(self, path: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([path], cwd=path.parent, stdin=pipe, stdout=pipe, text=True, bufsize=1)
        self.ask("usi", "usiok")
        options = "".join(f"setoption name {name} value {value}\n" for name, value in OPTIONS.items())
        self.ask(options + "isready", "readyok")

    def ask(self, commands: str, last_word: str) -> list[list[str]]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(commands + "\n")
        lines = []
        for line in self.process.stdout:
            lines.append(line.split())
            if line.startswith(last_word):
                return lines
        sys.exit(f"The judge ended before it said {last_word}.")

    def search(self, moves: list[str]) -> Finding:
        self.ask("isready", "readyok")
        lines = self.ask(f"usinewgame\nposition startpos moves {' '.join(moves)}\ngo nodes {NODES}", "bestmove")
        return finding(lines)


def finding(lines: list[list[str]]) -> Finding:
    best = lines[-1][1]
    if best in ("resign", "win"):
        return best, 100.0 * (best == "win")
    words = [words for words in lines if "score" in words][-1]
    kind, value = words[words.index("score") + 1 :][:2]
    if kind == "mate":
        return best, 0.0 if value.startswith("-") else 100.0
    return best, 100 / (1 + math.exp(-int(value) / 600))


def judged(games: list[str], path: Path, cache: Path) -> dict[str, list[Finding]]:
    stored: dict[str, dict[str, list[Finding]]] = json.loads(cache.read_text()) if cache.exists() else {}
    known = stored.setdefault(str(path), {})
    missing = [game for game in games if game not in known]
    if missing:
        judge = Judge(path)
        cache.parent.mkdir(parents=True, exist_ok=True)
        for game in missing:
            moves = game.split()
            known[game] = [judge.search(moves[:ply]) for ply in range(len(moves) + 1)]
            cache.with_suffix(".new").write_text(json.dumps(stored))
            cache.with_suffix(".new").replace(cache)
        judge.process.communicate("quit\n")
    return known


def losses(game: str, findings: list[Finding]) -> Iterator[float]:
    for move, (best, before), (_, after) in zip(game.split(), findings, findings[1:]):
        yield 0.0 if move == best else before - (100 - after)


@dataclass
class Result:
    """For each move of a game: the judge's loss, and whether the review calls it dubious or worse."""

    moves: list[tuple[float, bool]]
    seconds: float
    cpu_seconds: float


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def review(game: str, findings: list[Finding], command: list[str], output: Path | None) -> Result:
    with tempfile.TemporaryDirectory() as home:
        record = Path(home, "game.usi")
        record.write_text(f"position startpos moves {game}\n")
        start, cpu = time.monotonic(), cpu_seconds()
        printed = subprocess.check_output([*command, record], env={**os.environ, "KOMADAI_HOME": home})
    if output:
        output.write_bytes(printed)
    called = [move["verdict"] in FAULTS for move in json.loads(printed)[0]["moves"]]
    moves = list(zip(losses(game, findings), called, strict=True))
    return Result(moves, time.monotonic() - start, cpu_seconds() - cpu)


def report(title: str, results: list[Result]) -> bool:
    """Prints the figures, and tells whether the verdicts meet their targets."""
    moves = [move for result in results for move in result.moves]
    are_fine = [loss < FINE for loss, is_called in moves if is_called]
    are_found = [is_called for loss, is_called in moves if loss >= MISTAKE]
    print(
        f"{title} ({len(results)}): {sum(are_fine)} of {len(are_fine)} moves called dubious or worse are fine;",
        f"{sum(are_found)} of {len(are_found)} mistakes are found;",
        f"{sum(result.seconds for result in results) / len(results):.1f} s a game,",
        f"at most {max(result.seconds for result in results):.1f} s;",
        f"{sum(result.cpu_seconds for result in results) / len(results):.1f} s of CPU a game,",
        f"at most {max(result.cpu_seconds for result in results):.1f} s",
    )
    return sum(are_fine) <= 0.05 * len(are_fine) and sum(are_found) >= 0.9 * len(are_found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", required=True, help="komadai-cli")
    parser.add_argument("--games", required=True, type=Path, help="JSON lines, each with the moves of a game")
    parser.add_argument("--judge", required=True, type=Path)
    parser.add_argument("--cache", required=True, type=Path)
    parser.add_argument("--every", type=int, default=14, help="take one game in so many")
    parser.add_argument("--keep", type=Path, help="a folder for the reviews")
    parser.add_argument("arguments", nargs="*", help="for the review, after --")
    args = parser.parse_args()

    games = [json.loads(line)["moves"] for line in args.games.read_text().splitlines()][:: args.every]
    findings = judged(games, args.judge.resolve(), args.cache)
    command = [args.cli, "review", "--json", *args.arguments]
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
    results = [
        review(game, findings[game], command, args.keep and args.keep / f"{number}.json")
        for number, game in enumerate(games, 1)
    ]
    if len(results) > 1:
        report("Odd games", results[::2])
        report("Even games", results[1::2])
    if not report("All games", results):
        sys.exit("At most 5% may be fine, and 90% must be found.")


if __name__ == "__main__":
    main()
