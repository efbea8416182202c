"""Prints each position of a file of training data as its own library reads it: SFEN, move, score and winner."""

import sys

import cshogi
import numpy
from rsshogi.record import decode_sbinpack_file

path = sys.argv[1]
board = cshogi.Board()


def show(move, score, winner):
    print(board.sfen().rsplit(" ", 1)[0], move, score, winner)


if path.endswith(".psv"):
    for entry in numpy.fromfile(path, cshogi.PackedSfenValue):
        board.set_psfen(entry["sfen"])
        winner = {1: "bw"[board.turn], -1: "wb"[board.turn], 0: "-"}[entry["game_result"]]
        show(cshogi.move_to_usi(cshogi.move16_from_psv(entry["move"])), entry["score"], winner)
elif path.endswith(".hcpe"):
    for entry in numpy.fromfile(path, cshogi.HuffmanCodedPosAndEval):
        board.set_hcp(entry["hcp"])
        move = board.move_from_move16(int(entry["bestMove16"]) & 0xFFFF)
        show(cshogi.move_to_usi(move), entry["eval"], "-bw"[entry["gameResult"]])
else:
    for record, _ in decode_sbinpack_file(path):
        board.set_sfen(record.init_position_sfen)
        winner = {"BLACK": "b", "WHITE": "w"}.get(record.result.name.split("_")[0], "-")
        for entry in record.moves:
            show(entry.move.to_usi(), entry.engine_info.eval, winner)
            board.push_usi(entry.move.to_usi())
