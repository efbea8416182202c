//! Writes JKF, an item to a line.

use std::fmt::Write;

use serde_json::{Map, Value, json};

use super::VERSION;
use crate::record::visit::Visit;
use crate::record::{NodeId, Notes, Record, Step, comment, preset};
use crate::shogi::notation::{csa_code, relative_words};
use crate::shogi::{Color, Move, Piece, Position, Role, Square};

fn initial(start: &Position) -> Value {
    if let Some((_, preset)) = preset::well_known(start) {
        return json!({ "preset": preset });
    }
    let cell = |square| match start.piece_at(square) {
        Some(piece) => json!({ "color": piece.color as u8, "kind": csa_code(piece.role) }),
        None => json!({}),
    };
    let cells: Vec<_> = Square::all().map(cell).collect();
    let hand = |color| {
        Map::from_iter(Role::HAND.map(|role| (csa_code(role).into(), start.in_hand(color, role).into())))
    };
    let files: Vec<_> = cells.chunks(9).collect();
    let data = json!({ "color": start.turn() as u8, "board": files, "hands": Color::ALL.map(hand) });
    json!({ "preset": "OTHER", "data": data })
}

fn write_move(out: &mut String, visit: &Visit, mv: Move) {
    let before = &visit.before;
    let to = mv.to();
    let piece = Piece::new(before.turn(), before.mover(mv).map_or(Role::Pawn, |piece| piece.role));
    let _ = write!(out, r#""move":{{"color":{},"piece":"{}""#, piece.color as u8, csa_code(piece.role));
    for (key, square) in mv.origin().map(|from| ("from", from)).into_iter().chain([("to", to)]) {
        let _ = write!(out, r#","{key}":{{"x":{},"y":{}}}"#, square.file(), square.rank());
    }
    if visit.previous == Some(to) {
        out.push_str(r#","same":true"#);
    }
    if mv.promotes() || mv.origin().is_some_and(|from| piece.can_promote(from, to)) {
        let _ = write!(out, r#","promote":{}"#, mv.promotes());
    }
    if let Some(captured) = before.piece_at(to) {
        out.extend([r#","capture":""#, csa_code(captured.role), "\""]);
    }
    let relative = match mv.origin().map(|from| relative_words(before, piece, from, to)) {
        Some((side, motion)) => [
            side.map_or("", |side| ["L", "C", "R"][side as usize]),
            motion.map_or("", |motion| ["U", "M", "D"][motion as usize]),
        ],
        None => [before.origins(piece, to).next().map_or("", |_| "H"), ""],
    };
    if relative != ["", ""] {
        out.extend([r#","relative":""#, relative[0], relative[1], "\""]);
    }
    out.push('}');
}

fn write_field(out: &mut String, key: &str, value: Value) {
    let comma = if out.ends_with('{') { "" } else { "," };
    let _ = write!(out, r#"{comma}"{key}":{value}"#);
}

fn write_notes(out: &mut String, notes: &Notes, position: &Position) {
    let mut lines = String::new();
    comment::write(&mut lines, "", notes, position, true);
    if !lines.is_empty() {
        write_field(out, "comments", lines.split_terminator('\n').collect());
    }
    if let Some(name) = &notes.bookmark {
        write_field(out, "bookmark", name.as_str().into());
    }
}

/// Writes an item, and leaves it open for its forks.
fn open_item(out: &mut String, record: &Record, visit: &Visit) {
    let node = &record[visit.node];
    out.push_str(if out.ends_with('[') { "\n{" } else { ",\n{" });
    match node.step() {
        Step::Move(mv) | Step::Foul(mv) => write_move(out, visit, *mv),
        Step::End(ending) => write_field(out, "special", ending.code(visit.before.turn()).into()),
        Step::Start => {}
    }
    if let Some(time) = node.time {
        let now = time.as_secs();
        let total = visit.total(record).as_secs();
        let _ = write!(out, r#","time":{{"now":{{"m":{},"s":{}"#, now / 60, now % 60);
        if time.subsec_nanos() > 0 {
            let _ = write!(out, r#","ns":{}"#, time.subsec_nanos());
        }
        let _ = write!(
            out,
            r#"}},"total":{{"h":{},"m":{},"s":{}}}}}"#,
            total / 3600,
            total / 60 % 60,
            total % 60
        );
    }
    if !node.notes().is_empty() {
        write_notes(out, node.notes(), &visit.after(record));
    }
}

/// What is still to be written, the next thing last.
enum Unwritten {
    Item(Box<Visit>),
    Text(&'static str),
}

pub fn write(out: &mut String, record: &Record) {
    let header = Value::from_iter(record.headers.iter());
    let initial = initial(record.start());
    let _ = writeln!(out, "{{\"header\":{header},\n\"initial\":{initial},\n\"komadai\":{VERSION},");
    if record.moves_before > 0 {
        let _ = writeln!(out, r#""movesBefore":{},"#, record.moves_before);
    }
    out.push_str("\"moves\":[\n{");
    write_notes(out, record[NodeId::ROOT].notes(), record.start());
    out.push('}');
    let item = |visit| Unwritten::Item(Box::new(visit));
    let mut pending = vec![Unwritten::Text("]}\n")];
    pending.extend(Visit::first(record).map(item));
    while let Some(next) = pending.pop() {
        let visit = match next {
            Unwritten::Item(visit) => *visit,
            Unwritten::Text(text) => {
                out.push_str(text);
                continue;
            }
        };
        open_item(out, record, &visit);
        let alternative = visit.alternative(record).map(item);
        let next = visit.next(record).map(item);
        match (visit.starts_variation, alternative) {
            // The first of the alternatives carries all the others, each of which closes its own fork.
            (false, Some(first_fork)) => {
                out.push_str(r#","forks":[["#);
                pending.extend(next.into_iter().chain([Unwritten::Text("]]}"), first_fork]));
            }
            (_, next_fork) => {
                out.push('}');
                pending.extend(
                    next_fork.into_iter().flat_map(|fork| [fork, Unwritten::Text("],[")]).chain(next),
                );
            }
        }
    }
}
