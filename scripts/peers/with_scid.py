"""Prints the milliseconds of Scid's search for each position of ten games, in a database of COUNT games of chess.

The games are 1,000 random ones of 80 plies, repeated. Usage: with_scid.py COUNT FOLDER
"""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import chess

DISTINCT = 1000
PLIES = 80
MAIN_LINE = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O"

SCRIPT = f"""
set base [sc_base create SCID4 games]
sc_base import $base games.pgn
set filter [sc_filter new $base]
for {{set game 1}} {{$game <= 10}} {{incr game}} {{
    sc_game load $game
    sc_move start
    for {{set ply 0}} {{$ply <= {PLIES}}} {{incr ply}} {{
        set started [clock microseconds]
        sc_filter search $base $filter board nocache
        puts [expr {{([clock microseconds] - $started) / 1000.0}}]
        sc_move forward 1
    }}
}}
"""


def game(rng: random.Random) -> str:
    board = chess.Board()
    for move in MAIN_LINE.split():
        if rng.randrange(5) == 0:
            break
        board.push_san(move)
    while board.ply() < PLIES and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return f'[Result "1-0"]\n\n{chess.Board().variation_san(board.move_stack)} 1-0\n\n'


def main() -> None:
    count, folder = int(sys.argv[1]), Path(sys.argv[2])
    rng = random.Random(1)
    (folder / "games.pgn").write_text("".join(game(rng) for _ in range(DISTINCT)) * (count // DISTINCT))
    (folder / "search.tcl").write_text(SCRIPT)
    environment = {"PATH": os.environ["PATH"] + ":/usr/games", "HOME": str(folder)}
    printed = subprocess.check_output(["tkscid", "search.tcl"], cwd=folder, env=environment, text=True)
    print(json.dumps([float(line) for line in printed.split()]))


if __name__ == "__main__":
    main()
