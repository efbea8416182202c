"""Opening books by cshogi.

read BOOK       for each SFEN on stdin, prints a line of the Apery book's moves, each as move:count:score
build FOLDER BOOK PLIES     writes a YaneuraOu book of the KIF files in FOLDER, and prints its number of positions
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import cshogi
import numpy
from cshogi import KIF


def read(book: str) -> None:
    entries = numpy.fromfile(book, cshogi.BookEntry)
    keys = entries["key"]
    for sfen in sys.stdin:
        board = cshogi.Board(sfen.strip())
        key = numpy.uint64(board.book_key())
        words = []
        for entry in entries[keys.searchsorted(key) : keys.searchsorted(key, "right")]:
            move = board.move_from_move16(int(entry["fromToPro"]))
            if board.is_legal(move):
                words.append(f"{cshogi.move_to_usi(move)}:{entry['count']}:{entry['score']}")
        print(" ".join(words))


def build(folder: str, book: str, plies: str) -> None:
    counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
    board = cshogi.Board()
    for path in Path(folder).iterdir():
        game = KIF.Parser.parse_file(str(path))
        board.set_sfen(game.sfen)
        for move in game.moves[: int(plies)]:
            counts[board.sfen().rpartition(" ")[0]][move] += 1
            board.push(move)
    with open(book, "w", encoding="ascii") as out:
        out.write("#YANEURAOU-DB2016 1.00\n")
        for sfen in sorted(counts):
            out.write(f"sfen {sfen} 1\n")
            for move, count in counts[sfen].most_common():
                out.write(f"{cshogi.move_to_usi(move)} none none none {count}\n")
    print(len(counts))


if __name__ == "__main__":
    if sys.argv[1] == "read":
        read(*sys.argv[2:])
    else:
        build(*sys.argv[2:])
