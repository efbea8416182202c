"""Read records with cshogi.

`moves FOLDER` prints the start and the main line of each file, or null where cshogi fails.
`results FOLDER` prints the winner and the scores of each CSA file.
`parse FOLDER` prints the seconds that its KIF parser takes over the files.
`time FOLDER PROGRAM` prints the CPU seconds that its KIF parser and `PROGRAM inspect` take over the files.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import cshogi
from cshogi import CSA, KI2, KIF


def main_line(path: Path) -> str | None:
    text = path.read_text(encoding="cp932" if path.suffix in (".kif", ".ki2") else "utf-8")
    try:
        if path.suffix == ".usi":
            board = cshogi.Board()
            board.set_position(text.removeprefix("position ").strip())
            moves = list(board.history)
            for _ in moves:
                board.pop()
            sfen = board.sfen()
        else:
            if path.suffix == ".csa":
                game = CSA.Parser.parse_str(text)[0]
            else:
                game = (KIF if path.suffix.startswith(".kif") else KI2).Parser.parse_str(text)
            sfen, moves = cshogi.Board(game.sfen).sfen(), game.moves
    except (AssertionError, IndexError, KeyError, RuntimeError, ValueError):
        return None
    return " ".join([*sfen.split()[:3], *map(cshogi.move_to_usi, moves)])


def result(path: Path) -> tuple[str | None, list[int]]:
    game = CSA.Parser.parse_str(path.read_text(encoding="utf-8"))[0]
    return {cshogi.BLACK_WIN: "black", cshogi.WHITE_WIN: "white"}.get(game.win), game.scores


def race(folder: Path, program: str) -> dict[str, dict[str, float]]:
    """The least of three runs each. Python's start is not counted, and the program's is."""
    ours, theirs = [], []
    for _ in range(3):
        start = os.times()
        parsed = sum(len(KIF.Parser.parse_file(str(path)).moves) for path in folder.iterdir())
        middle = os.times()
        output = subprocess.run([program, "inspect", "--json", folder], capture_output=True, check=True).stdout
        end = os.times()
        theirs.append(middle.user + middle.system - start.user - start.system)
        ours.append(end.children_user + end.children_system - middle.children_user - middle.children_system)
    inspected = sum(len(entry["games"][0]["moves"]) for entry in json.loads(output))
    return {
        "inspect": {"seconds": min(ours), "moves": inspected},
        "cshogi": {"seconds": min(theirs), "moves": parsed},
    }


def main() -> None:
    task, folder = sys.argv[1], Path(sys.argv[2])
    if task == "moves":
        print(json.dumps({path.name: main_line(path) for path in folder.iterdir()}))
    elif task == "results":
        print(json.dumps({path.name: result(path) for path in folder.iterdir()}))
    elif task == "parse":
        started = time.perf_counter()
        assert all(KIF.Parser.parse_file(str(path)).moves for path in folder.iterdir())
        print(time.perf_counter() - started)
    else:
        print(json.dumps(race(folder, sys.argv[3])))


if __name__ == "__main__":
    main()
