// Prints the start and every line of each record in a folder, as tsshogi reads them.
// With `winners` before the folder, it prints who won each, and with `usen` the USEN of each.

import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { argv, stdout } from "node:process";
import { TextDecoder } from "node:util";
import { importCSA, importJKFString, importKI2, importKIF, Move, Record, reverseColor } from "tsshogi";

/** @type {Map<string, (text: string) => Record | Error>} */
const readers = new Map([
  [".kif", importKIF],
  [".kifu", importKIF],
  [".bod", importKIF],
  [".ki2", importKI2],
  [".ki2u", importKI2],
  [".csa", importCSA],
  [".jkf", importJKFString],
  [".usi", (text) => Record.newByUSI(text.trim())],
  [".usen", (text) => Record.newByUSEN(text.trim())],
  [".sfen", (text) => Record.newByUSI(`sfen ${text.trim()}`)],
]);

/**
 * The start position and the moves of each line, the main one first.
 * @param {Record} record
 * @returns {string[]}
 */
function lines(record) {
  /** @type {string[]} */
  const found = [];
  /** @type {(node: import("tsshogi").ImmutableNode, above: string) => void} */
  const follow = (node, above) => {
    const line = node.move instanceof Move ? `${above} ${node.move.usi}` : above;
    if (!node.next) {
      found.push(line);
    }
    for (let child = node.next; child; child = child.branch) {
      follow(child, line);
    }
  };
  follow(record.first, record.initialPosition.sfen.split(" ").slice(0, 3).join(" "));
  return found;
}

/**
 * @param {Record} record
 * @returns {string | null}
 */
function winner(record) {
  record.goto(Number.MAX_SAFE_INTEGER);
  const [{ move }, turn] = [record.current, record.position.color];
  const ending = move instanceof Move ? "" : move.type;
  if (["resign", "mate", "timeout", "foulLose", "loseByDefault"].includes(ending)) return reverseColor(turn);
  return ["foulWin", "enteringOfKing", "winByDefault"].includes(ending) ? turn : null;
}

/** @param {Record} record */
const usen = (record) => record.usen[0];

const describe = { winners: winner, usen }[argv[2]] ?? lines;
const folder = argv[argv.length - 1];

/** @param {string} path */
function read(path) {
  const extension = extname(path);
  const encoding = [".kif", ".ki2"].includes(extension) ? "shift_jis" : "utf-8";
  const record = readers.get(extension)?.(new TextDecoder(encoding).decode(readFileSync(path)));
  return record instanceof Record ? describe(record) : [String(record)];
}

stdout.write(JSON.stringify(Object.fromEntries(readdirSync(folder).map((name) => [name, read(join(folder, name))]))));
