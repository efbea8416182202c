//! Writes CSA: version 2.2, or 3.0 where the record needs it.

use std::fmt::Write;

use super::{KEYS, OTHER_ENDING, OTHER_HEADER};
use crate::record::lines::push_number;
use crate::record::{Ending, Headers, NodeId, Record, Step, comment, visit};
use crate::shogi::notation::{csa_code, write_csa};
use crate::shogi::{Color, Position, Role, Square};

/// Whether CSA's `key` takes such a value.
fn suits(key: &str, value: &str) -> bool {
    let signs: String = value.chars().filter(|letter| !letter.is_ascii_digit() && *letter != '.').collect();
    match key {
        _ if value.is_empty() => false,
        "NOTE" => true,
        "TIME_LIMIT" => signs == ":+",
        "TIME" | "TIME+" | "TIME-" => signs == "++",
        "MAX_MOVES" | "JISHOGI" => signs.is_empty(),
        _ => !value.contains(['\n', '\r']),
    }
}

fn escaped(value: &str) -> String {
    value.replace('\\', "\\\\").replace('\n', "\\n").replace('\r', "\\r")
}

/// Tells whether a key of version 3 was written.
fn write_headers(out: &mut String, headers: &Headers) -> bool {
    let mut needs_v3 = false;
    for color in Color::ALL {
        let name = headers.player(color).unwrap_or("").replace(['\n', '\r'], " ");
        out.extend([color.pick("N+", "N-"), &name, "\n"]);
    }
    let is_player = |key| Color::ALL.iter().any(|&color| headers.player_key(color) == key);
    for (key, value) in headers.iter().filter(|&(key, value)| !is_player(key) && !value.is_empty()) {
        match KEYS.iter().position(|&(code, name)| name == key && suits(code, value)) {
            Some(at) => {
                let code = KEYS[at].0;
                out.extend(["$", code, ":", &if code == "NOTE" { escaped(value) } else { value.to_owned() }]);
                needs_v3 |= KEYS[..at].iter().any(|&(code, _)| code == "TIME_LIMIT");
            }
            None => out.extend([OTHER_HEADER, &escaped(key).replace(':', "\\c"), ":", &escaped(value)]),
        }
        out.push('\n');
    }
    needs_v3
}

fn write_position(out: &mut String, position: &Position) {
    for rank in 1..=9 {
        let _ = write!(out, "P{rank}");
        for square in Square::of_rank(rank) {
            let piece = position.piece_at(square);
            out.extend(piece.map_or([" *", " "], |piece| [piece.color.pick("+", "-"), csa_code(piece.role)]));
        }
        out.push('\n');
    }
    for color in Color::ALL {
        let held = |role| format!("00{}", csa_code(role)).repeat(position.in_hand(color, role).into());
        let hand = Role::HAND.map(held).concat();
        if !hand.is_empty() {
            out.extend([color.pick("P+", "P-"), &hand, "\n"]);
        }
    }
    out.push_str(position.turn().pick("+\n", "-\n"));
}

pub fn write(out: &mut String, record: &Record) {
    let start = out.len();
    let mut needs_v3 = write_headers(out, &record.headers);
    write_position(out, record.start());
    comment::write(out, "'*", record[NodeId::ROOT].notes(), record.start(), false);
    for visit in visit::main_line(record) {
        let node = &record[visit.node];
        let mut time = node.time;
        match node.step() {
            Step::Move(mv) | Step::Foul(mv) => write_csa(out, &visit.before, *mv),
            Step::End(ending) => {
                let code = ending.code(visit.before.turn());
                let is_code = !code.is_empty()
                    && code.bytes().all(|byte| byte.is_ascii_uppercase() || b"+-_".contains(&byte));
                out.extend([if is_code { "%" } else { OTHER_ENDING }, &code.replace(['\n', '\r'], " ")]);
                // To other programs it would be the time of the last move.
                time = time.filter(|_| is_code);
                needs_v3 |= *ending == Ending::MaxMoves;
            }
            Step::Start => {}
        }
        if let Some(time) = time {
            out.push_str("\nT");
            push_number(out, time.as_secs(), 0, ' ');
            if time.subsec_millis() > 0 {
                out.push('.');
                push_number(out, time.subsec_millis().into(), 3, '0');
                needs_v3 = true;
            }
        }
        out.push('\n');
        if !node.notes().is_empty() {
            comment::write(out, "'*", node.notes(), &visit.after(record), false);
        }
    }
    let is_v3 = needs_v3 || !out[start..].is_ascii();
    out.insert_str(start, if is_v3 { "'CSA encoding=UTF-8\nV3.0\n" } else { "V2.2\n" });
}
