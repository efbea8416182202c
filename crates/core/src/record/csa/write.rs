//! Writes CSA: version 2.2, or 3.0 where the record needs it.

use std::fmt::Write;
use std::time::Duration;

use super::{EXACT_ENDING, ILLEGAL_MOVE, KEYS, OTHER_ENDING, OTHER_HEADER};
use crate::record::lines::push_number;
use crate::record::visit::Visit;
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

/// The code from which other programs take the right winner. cshogi takes `%TSUMI` for a draw.
fn stand_in(ending: &Ending, follows_foul: bool) -> &Ending {
    match ending {
        _ if follows_foul => &Ending::FoulLoss,
        Ending::Mate | Ending::Try | Ending::DefaultLoss => &Ending::Resign,
        // No other code gives the game to the side to move in every program.
        Ending::DefaultWin => &Ending::EnteringKing,
        _ => ending,
    }
}

/// Tells whether a fraction of a second was written.
fn write_time(out: &mut String, lead: &str, time: Option<Duration>) -> bool {
    let Some(time) = time else { return false };
    out.push_str(lead);
    push_number(out, time.as_secs(), 0, ' ');
    if time.subsec_millis() > 0 {
        out.push('.');
        push_number(out, time.subsec_millis().into(), 3, '0');
    }
    time.subsec_millis() > 0
}

/// Tells whether it needs version 3.
fn write_ending(out: &mut String, record: &Record, visit: &Visit, ending: &Ending) -> bool {
    let node = &record[visit.node];
    let follows_foul = node.parent().is_some_and(|parent| matches!(record[parent].step(), Step::Foul(_)));
    let written = stand_in(ending, follows_foul);
    let code = written.code(visit.before.turn());
    let is_code =
        !code.is_empty() && code.bytes().all(|byte| byte.is_ascii_uppercase() || b"+-_".contains(&byte));
    out.extend([if is_code { "%" } else { OTHER_ENDING }, &code.replace(['\n', '\r'], " ")]);
    // With no code, other programs would take the time for the last move's.
    let has_fraction = write_time(out, "\nT", node.time.filter(|_| is_code));
    if written != ending {
        out.extend(["\n", EXACT_ENDING, &ending.id().replace(['\n', '\r'], " ")]);
    }
    has_fraction || *written == Ending::MaxMoves
}

pub fn write(out: &mut String, record: &Record) {
    let start = out.len();
    let mut needs_v3 = write_headers(out, &record.headers);
    write_position(out, record.start());
    comment::write(out, "'*", record[NodeId::ROOT].notes(), record.start(), false);
    for visit in visit::main_line(record) {
        let node = &record[visit.node];
        needs_v3 |= match node.step() {
            Step::Move(mv) => {
                write_csa(out, &visit.before, *mv);
                write_time(out, "\nT", node.time)
            }
            Step::Foul(mv) => {
                out.push_str(ILLEGAL_MOVE);
                write_csa(out, &visit.before, *mv);
                write_time(out, ",T", node.time)
            }
            Step::End(ending) => write_ending(out, record, &visit, ending),
            Step::Start => false,
        };
        out.push('\n');
        match node.step() {
            _ if node.notes().is_empty() => {}
            Step::Move(_) => comment::write_after_csa_move(out, node.notes(), &visit.after(record)),
            _ => comment::write(out, "'*", node.notes(), &visit.after(record), false),
        }
        if matches!(node.step(), Step::Foul(_)) && node.next().is_none() {
            out.push_str("%ILLEGAL_MOVE\n");
        }
    }
    let is_v3 = needs_v3 || !out[start..].is_ascii();
    out.insert_str(start, if is_v3 { "'CSA encoding=UTF-8\nV3.0\n" } else { "V2.2\n" });
}
