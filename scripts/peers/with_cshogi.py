"""Read records with cshogi.

`moves FOLDER` prints the start and the main line of each file, or null where cshogi fails.
`time FOLDER` prints the CPU seconds that its KIF parser takes over the files, and the moves it found.
"""

import json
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


def main() -> None:
    task, folder = sys.argv[1:]
    paths = sorted(Path(folder).iterdir())
    if task == "moves":
        print(json.dumps({path.name: main_line(path) for path in paths}))
    else:
        start = time.process_time()
        moves = sum(len(KIF.Parser.parse_file(str(path)).moves) for path in paths)
        print(time.process_time() - start, moves)


if __name__ == "__main__":
    main()
