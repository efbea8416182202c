"""Solve each SFEN on stdin with cshogi's DfPn within NODES, and print [is it mate, seconds] for each."""

import json
import sys
import time

import cshogi


def main() -> None:
    solver = cshogi.DfPn()
    solver.set_max_depth(255)
    solver.set_max_search_node(int(sys.argv[1]))
    # The first search sets up its table, and is not timed.
    solver.search(cshogi.Board())
    results = []
    for sfen in sys.stdin:
        board = cshogi.Board(f"{sfen.strip()} 1")
        start = time.perf_counter()
        is_mate = bool(solver.search(board)) and len(list(solver.get_pv(board))) > 0
        results.append((is_mate, time.perf_counter() - start))
    print(json.dumps(results))


if __name__ == "__main__":
    main()
