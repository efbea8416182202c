//! Writes KIF and KI2.

use std::time::Duration;

use super::line::Line;
use super::moves::can_be_ending;
use super::{EXACT_ENDING, HANDICAP, MOVES_BEFORE};
use crate::record::lines::{self, push_number};
use crate::record::visit::{self, Visit};
use crate::record::{Ending, Format, NodeId, Notes, Record, Step, bod, comment, csa, preset};
use crate::shogi::notation::{Marks, Notation, write_kif};
use crate::shogi::{Color, Position};

fn write_header(out: &mut String, key: &str, value: &str) {
    let key = key.replace(['\n', '\r'], " ").replace('：', ":");
    for value in lines::split(value) {
        let start = out.len();
        out.extend([&key, "：", value]);
        let reads_back = match Line::of(&out[start..]) {
            Line::Header(read, _) => read == key && key.starts_with(char::is_alphabetic),
            Line::Handicap(name) => key == HANDICAP && !preset::is_implied(name),
            _ => false,
        };
        // The line must not pass for a move, a hand or the start of another format.
        if !reads_back || csa::owns(&out[start..]) {
            out.insert(start, '\\');
        }
        out.push('\n');
    }
}

fn write_notes(out: &mut String, notes: &Notes, position: impl FnOnce() -> Position) {
    if !notes.is_empty() {
        comment::write(out, "*", notes, &position(), false);
        if let Some(name) = &notes.bookmark {
            out.extend(["&", &name.replace(['\n', '\r'], " "), "\n"]);
        }
    }
}

/// The columns that `text` takes, a Japanese character being two.
fn width(text: &str) -> usize {
    text.bytes().map(|byte| usize::from(byte < 0x80) + 2 * usize::from(byte >= 0xc0)).sum()
}

/// Fills the move that begins at `start` out to twelve columns.
fn pad(out: &mut String, start: usize) {
    out.push_str("            ".get(width(&out[start..])..).unwrap_or_default());
}

fn write_time(out: &mut String, time: Duration, total: Duration) {
    let time = time.as_secs();
    let total = total.as_secs();
    let parts =
        [(" (", time / 60), (":", time % 60), ("/", total / 3600), (":", total / 60 % 60), (":", total % 60)];
    for (at, (sign, value)) in parts.into_iter().enumerate() {
        out.push_str(sign);
        push_number(out, value, 2, if at == 0 { ' ' } else { '0' });
    }
    out.push(')');
}

/// The word for `ending` that every program takes for one.
fn word(ending: &Ending) -> &str {
    match ending {
        Ending::Draw | Ending::MaxMoves => Ending::Impasse.japanese(),
        Ending::Other(word) if !can_be_ending(word) => Ending::Interrupt.japanese(),
        _ => ending.japanese(),
    }
}

struct Writer<'a> {
    out: &'a mut String,
    record: &'a Record,
    sides: [&'static str; 2],
    /// How far the numbers in the file are ahead of the plies.
    offset: u64,
    /// In KI2.
    moves_per_row: usize,
}

impl Writer<'_> {
    fn preamble(&mut self) {
        let out = &mut *self.out;
        let record = self.record;
        for (key, value) in record.headers.iter() {
            write_header(out, key, value);
        }
        match preset::well_known(record.start()) {
            Some((name, _)) if record.headers.get(HANDICAP).is_none() && record.moves_before == 0 => {
                out.extend([HANDICAP, "：", name, "\n"])
            }
            _ => bod::write(out, record.start(), self.sides, self.offset),
        }
        if self.offset < record.number(0) {
            out.extend([MOVES_BEFORE, &record.moves_before.to_string(), "\n"]);
        }
    }

    /// `まで77手で先手の勝ち`.
    fn summary(&mut self, visit: &Visit, ending: &Ending) {
        let winner = self.record.winner_at(visit.node).unwrap_or_default();
        let won = self.sides[winner as usize];
        let lost = self.sides[!winner as usize];
        let follows_foul = ending.winner(visit.before.turn()).is_some_and(|by_word| by_word != winner);
        self.out.push_str("まで");
        push_number(self.out, self.offset + self.record[visit.node].ply() as u64 - 1, 0, ' ');
        self.out.push_str("手で");
        self.out.extend(match ending {
            Ending::FoulLoss => [lost, "の", word(ending)],
            Ending::FoulWin | Ending::EnteringKing => [won, "の", word(ending)],
            Ending::Resign if !follows_foul => [won, "の勝ち", ""],
            Ending::Timeout if !follows_foul => ["時間切れにより", won, "の勝ち"],
            _ => [word(ending), "", ""],
        });
        self.out.push('\n');
        if matches!(ending, Ending::Draw | Ending::MaxMoves | Ending::Other(_)) {
            self.out.extend([EXACT_ENDING, &ending.japanese().replace(['\n', '\r'], " "), "\n"]);
        }
    }

    fn notes(&mut self, visit: &Visit) {
        write_notes(self.out, self.record[visit.node].notes(), || visit.after(self.record));
    }

    fn variation(&mut self, visit: &Visit) {
        self.out.push_str("\n変化：");
        push_number(self.out, self.record[visit.node].ply() as u64, 0, ' ');
        self.out.push_str("手\n");
    }

    fn kif_step(&mut self, visit: &Visit) {
        let node = &self.record[visit.node];
        push_number(self.out, self.offset + node.ply() as u64, 4, ' ');
        self.out.push(' ');
        let start = self.out.len();
        match node.step() {
            Step::Move(mv) | Step::Foul(mv) => write_kif(self.out, &visit.before, *mv, visit.previous),
            Step::End(ending) => self.out.push_str(word(ending)),
            Step::Start => {}
        }
        if let Some(time) = node.time {
            pad(self.out, start);
            write_time(self.out, time, visit.total(self.record));
        }
        self.out.push_str(match (node.alternative(), node.time) {
            (None, _) => "\n",
            (Some(_), Some(_)) => "+\n",
            (Some(_), None) => " +\n",
        });
        self.notes(visit);
        if let Step::End(ending) = node.step() {
            self.summary(visit, ending);
        }
    }

    /// `in_row` counts the moves on the present line of text.
    fn ki2_step(&mut self, visit: &Visit, in_row: &mut usize) {
        let node = &self.record[visit.node];
        let start = self.out.len();
        match node.step() {
            Step::Move(mv) => {
                self.out.push_str(Marks::Triangles.of(visit.before.turn()));
                Notation::Japanese.append(self.out, &visit.before, *mv, visit.previous);
            }
            // With no origin, a reader would look for a legal move that fits the words.
            Step::Foul(mv) => {
                self.out.push_str(Marks::Triangles.of(visit.before.turn()));
                write_kif(self.out, &visit.before, *mv, visit.previous);
            }
            Step::End(ending) => {
                self.summary(visit, ending);
                return self.notes(visit);
            }
            Step::Start => {}
        }
        *in_row += 1;
        let move_follows = node.next().is_some_and(|next| self.record[next].step().mv().is_some());
        if *in_row < self.moves_per_row && move_follows && node.notes().is_empty() {
            pad(self.out, start);
        } else {
            *in_row = 0;
            self.out.push('\n');
            self.notes(visit);
        }
    }
}

pub fn write(out: &mut String, record: &Record, format: Format, moves_per_row: usize) {
    let is_kif = matches!(format, Format::Kif | Format::Kifu);
    if !format.is_shift_jis() {
        out.extend([if is_kif { "#KIF" } else { "#KI2" }, " version=2.0 encoding=UTF-8\n"]);
    }
    let sides = match Color::ALL.map(|color| record.headers.player_key(color)) {
        ["先手", "後手"] => ["先手", "後手"],
        _ => ["下手", "上手"],
    };
    // ShogiHome finds the place of a variation by counting from 1, whatever a diagram says.
    let is_one_line = || record.line_from(NodeId::ROOT).all(|node| record[node].alternative().is_none());
    let offset = if record.moves_before > 0 && is_one_line() { record.number(0) } else { 0 };
    let mut writer = Writer { out, record, sides, offset, moves_per_row };
    writer.preamble();
    writer.out.push_str(if is_kif { "手数----指手---------消費時間--\n" } else { "\n" });
    write_notes(writer.out, record[NodeId::ROOT].notes(), || *record.start());
    let mut in_row = 0;
    let mut lines = visit::all_lines(record);
    while let Some(visit) = lines.advance() {
        if visit.starts_variation {
            writer.variation(visit);
        }
        if is_kif { writer.kif_step(visit) } else { writer.ki2_step(visit, &mut in_row) }
    }
}
