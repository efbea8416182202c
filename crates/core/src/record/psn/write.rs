//! Writes PSN as Shogidokoro does: a numbered move to a line, and `Variation:N` before each variation.

use std::fmt::Write;

use super::{TAGS, WORDS};
use crate::record::{NodeId, Notes, Record, Step, comment, visit};
use crate::shogi::{Color, Move, Position};

fn write_tags(out: &mut String, record: &Record) {
    let mut tag = |name: &str, value: &str| {
        let value = value.replace(['\n', '\r'], " ").replace('"', "\\\"").replace(']', "］");
        out.extend(["[", name, " \"", &value, "\"]\n"]);
    };
    let headers = &record.headers;
    for color in Color::ALL {
        tag(color.pick("Sente", "Gote"), headers.player(color).unwrap_or(""));
    }
    let taken = ["Sente", "Gote", "Black", "White", "SFEN", "FEN", "Handicap", "Result"];
    for (key, value) in headers.iter() {
        let name = TAGS.iter().find(|&&(_, known)| known == key).map_or(key, |&(name, _)| name);
        let is_player = Color::ALL.iter().any(|&color| headers.player_key(color) == key);
        let is_free = !is_player && !taken.iter().any(|taken| taken.eq_ignore_ascii_case(name));
        if is_free && !name.is_empty() && name.chars().all(char::is_alphanumeric) {
            tag(name, value);
        }
    }
    tag("SFEN", &format!("{} {}", record.start().sfen(), record.number(1)));
}

fn write_notes(out: &mut String, notes: &Notes, position: &Position) {
    let mut text = String::new();
    comment::write(&mut text, "", notes, position, false);
    if !text.is_empty() {
        out.extend(["{\n", &text.replace('}', "｝"), "}\n"]);
    }
}

/// `P7g-7f`, `B8hx2b+`, `B*4e`.
fn write_move(out: &mut String, before: &Position, mv: Move) {
    let (Move::Board { from, to, promote }, Some(piece)) = (mv, before.mover(mv)) else {
        return mv.write_usi(out);
    };
    if piece.role.is_promoted() {
        out.push('+');
    }
    let action = if before.piece_at(to).is_some() { 'x' } else { '-' };
    let _ = write!(out, "{}{from}{action}{to}", piece.role.letter());
    if promote {
        out.push('+');
    }
}

pub fn write(out: &mut String, record: &Record) {
    write_tags(out, record);
    write_notes(out, record[NodeId::ROOT].notes(), record.start());
    for visit in visit::all_lines(record) {
        let node = &record[visit.node];
        let number = record.number(node.ply());
        if visit.starts_variation {
            let _ = writeln!(out, "\nVariation:{number}");
        }
        let mut step = format!("{number}.");
        match node.step() {
            Step::Move(mv) | Step::Foul(mv) => write_move(&mut step, &visit.before, *mv),
            Step::End(ending) => {
                let is_word = |id: &&str| id.chars().all(|letter| letter.is_alphabetic() || letter == '_');
                let known = WORDS.iter().find(|(_, known)| known == ending).map(|&(word, _)| word);
                step += known.or(Some(ending.id()).filter(is_word)).unwrap_or("Interrupt");
            }
            Step::Start => {}
        }
        let _ = match node.time.map(|time| (time.as_secs(), visit.total(record).as_secs())) {
            Some((time, total)) => {
                let hours = total / 3600;
                let minutes = total / 60 % 60;
                let seconds = total % 60;
                writeln!(
                    out,
                    "{step:17} ({:02}:{:02} / {hours:02}:{minutes:02}:{seconds:02})",
                    time / 60,
                    time % 60
                )
            }
            None => writeln!(out, "{step}"),
        };
        write_notes(out, node.notes(), &visit.after(record));
    }
}
