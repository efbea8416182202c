//! A score sheet (棋譜用紙): one HTML file for A4 paper, with no script and nothing to fetch.

use std::fmt::Write;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Caption, Diagram, Line, caption_at, escaped, header_name};
use crate::i18n::{Language, language};
use crate::record::{NodeId, Record, Step, Viewpoint};
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{Color, Handicap, Move, Position, Square};
use crate::tr;

/// A page's table has this many columns, of up to this many moves.
const COLUMNS: usize = 4;
const ROWS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SheetForm {
    /// The comments, and the first line of each variation.
    pub comments: bool,
    /// Diagrams stand at an unusual start, at each bookmark and at the end, and after every so many moves unless
    /// this is 0.
    pub diagram_every: u32,
}

impl Default for SheetForm {
    fn default() -> Self {
        Self { comments: true, diagram_every: 30 }
    }
}

/// A node of the line that is printed.
struct Row {
    node: NodeId,
    before: Position,
    previous: Option<Square>,
}

struct Game<'a> {
    record: &'a Record,
    near: Color,
    /// The start first.
    rows: Vec<Row>,
    form: SheetForm,
    notation: Notation,
}

/// Each game begins a page, and shows the line through its viewpoint.
pub fn sheet(games: &[(&Record, Viewpoint)], form: SheetForm, notation: Notation) -> String {
    let title = match games {
        [(record, _)] => {
            let [black, white] = Color::ALL.map(|color| record.player_name(color));
            tr!("versus", black = black, white = white)
        }
        _ => tr!("sheet-title"),
    };
    let mut out = format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{}</style>\n",
        if language() == Language::Japanese { "ja" } else { "en" },
        escaped(&title),
        include_str!("sheet.css"),
    );
    for &(record, viewpoint) in games {
        let game = Game::new(record, viewpoint, form, notation);
        let _ = writeln!(out, "<article>\n<h1>{}</h1>", tr!("sheet-title"));
        game.headers(&mut out);
        game.moves(&mut out);
        game.notes(&mut out);
        out.push_str("</article>\n");
    }
    out + "</html>\n"
}

fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// The reader's own fonts set the text, so that the file stays small.
fn text_element(line: Line) -> String {
    let Line { at: [x, y], scale: [wide, high], size, .. } = line;
    let place = if line.scale == [1.0; 2] {
        format!(r#"x="{x:.0}" y="{y:.0}""#)
    } else {
        format!(r#"transform="matrix({wide} 0 0 {high} {x:.0} {y:.0})""#)
    };
    let class = if line.is_bold { r#" class="bold""# } else { "" };
    format!(r#"<text {place} dy=".37em" font-size="{size:.0}"{class}>{}</text>"#, escaped(line.text))
}

impl<'a> Game<'a> {
    fn new(
        record: &'a Record,
        Viewpoint { node, near }: Viewpoint,
        form: SheetForm,
        notation: Notation,
    ) -> Self {
        let mut before = *record.start();
        let mut previous = None;
        let mut rows = Vec::new();
        for node in record.path_to(node).into_iter().chain(record.line_from(node).skip(1)) {
            rows.push(Row { node, before, previous });
            if let Some(mv) = record[node].step().mv() {
                before.apply(mv);
                previous = Some(mv.to());
            }
        }
        Self { record, near, rows, form, notation }
    }

    fn number(&self, row: &Row) -> u64 {
        self.record.number(self.record[row.node].ply())
    }

    fn label(&self, row: &Row) -> String {
        match self.record[row.node].step() {
            Step::Start => tr!("start-position"),
            Step::End(ending) => ending.name(),
            &Step::Move(mv) | &Step::Foul(mv) => {
                self.notation.line(&row.before, &[mv], row.previous, Marks::Pieces)
            }
        }
    }

    fn last_with_move(&self) -> &Row {
        self.rows.iter().rfind(|row| self.record[row.node].step().mv().is_some()).unwrap_or(&self.rows[0])
    }

    fn result(&self) -> String {
        let last = self.rows.last().map_or(NodeId::ROOT, |row| row.node);
        let mut parts = vec![tr!("sheet-length", count = self.number(self.last_with_move()))];
        if let Step::End(ending) = self.record[last].step() {
            parts.push(ending.name());
        }
        let winner = self.record.winner_at(last);
        parts.extend(winner.map(|winner| tr!("result-winner", side = self.record.side(winner).name())));
        parts.join(" / ")
    }

    fn headers(&self, out: &mut String) {
        let record = self.record;
        let headers = &record.headers;
        let mut fields = Vec::new();
        for color in Color::ALL {
            let side = format!("{}{}", Marks::Pieces.of(color), record.side(color).name());
            fields.push((side, headers.player(color).unwrap_or("").to_owned()));
        }
        let is_player = |key| Color::ALL.iter().any(|&color| headers.player_key(color) == key);
        for (key, value) in headers.iter().filter(|&(key, value)| !is_player(key) && !value.trim().is_empty())
        {
            fields.push((header_name(key), value.to_owned()));
        }
        if let Some(handicap) = Handicap::of(record.start()).filter(|_| headers.get("手合割").is_none()) {
            fields.push((tr!("header-handicap"), handicap.name()));
        }
        fields.push((tr!("sheet-result"), self.result()));
        out.push_str("<dl>\n");
        for (name, value) in fields {
            let _ = writeln!(out, "<dt>{}</dt><dd>{}</dd>", escaped(&name), escaped(&value));
        }
        out.push_str("</dl>\n");
    }

    fn moves(&self, out: &mut String) {
        let head = [tr!("sheet-number"), tr!("sheet-move"), tr!("sheet-time")].join("<th>");
        // A KIF with no times has zeros.
        let time = |row: &Row| self.record[row.node].time;
        let is_timed = self.rows.iter().filter_map(time).any(|time| !time.is_zero());
        for page in self.rows[1..].chunks(COLUMNS * ROWS) {
            out.push_str("<div class=\"moves\">\n");
            let rows = page.len().div_ceil(COLUMNS).next_multiple_of(10);
            for column in 0..COLUMNS {
                let _ = writeln!(out, "<table><tr><th>{head}");
                for index in column * rows..(column + 1) * rows {
                    let number = self.number(&page[0]) + index as u64;
                    let row = page.get(index);
                    let label = row.map(|row| self.label(row)).unwrap_or_default();
                    let width: usize =
                        label.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum();
                    let class = if width > 13 { " class=\"long\"" } else { "" };
                    let star =
                        if row.is_some_and(|row| !self.paragraphs(row).is_empty()) { " ※" } else { "" };
                    let time = row.and_then(time).filter(|_| is_timed).map(clock).unwrap_or_default();
                    let _ = writeln!(out, "<tr><td>{number}<td{class}>{}{star}<td>{time}", escaped(&label));
                }
                out.push_str("</table>\n");
            }
            out.push_str("</div>\n");
        }
    }

    /// The comment on a move, and the lines that could have been played in its place.
    fn paragraphs(&self, row: &Row) -> Vec<String> {
        if !self.form.comments {
            return Vec::new();
        }
        let record = self.record;
        let mut paragraphs = vec![record[row.node].notes().comment.trim().to_owned()];
        let siblings = record[row.node].parent().into_iter().flat_map(|parent| record.children(parent));
        for other in siblings.filter(|&other| other != row.node) {
            let moves: Vec<Move> =
                record.line_from(other).filter_map(|node| record[node].step().mv()).collect();
            if !moves.is_empty() {
                let line = self.notation.line(&row.before, &moves, row.previous, Marks::Pieces);
                paragraphs.push(tr!("sheet-variation", line = line));
            }
        }
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs
    }

    fn has_diagram(&self, row: &Row, last: NodeId) -> bool {
        let node = &self.record[row.node];
        let is_due = match node.step() {
            Step::Start => *self.record.start() != Position::start(),
            Step::End(_) => return false,
            _ => self.number(row).is_multiple_of(self.form.diagram_every.into()),
        };
        is_due || row.node == last || node.notes().bookmark.is_some()
    }

    fn diagram(&self, out: &mut String, row: &Row, number: usize) {
        let last_move = self.record[row.node].step().mv();
        let about = caption_at(self.record, row.node, &row.before, self.notation);
        let caption =
            Caption { heading: tr!("diagram-numbered", number = number, about = about), names: None };
        let drawing = Diagram {
            position: &last_move.map_or(row.before, |mv| row.before.after(mv)),
            last_move,
            near: self.near,
            lettered: self.notation != Notation::Japanese,
            caption: &caption,
        }
        .draw(text_element);
        let [width, height] = drawing.size;
        let _ = writeln!(
            out,
            r#"<figure><svg viewBox="0 0 {width} {height}" text-anchor="middle" role="img" aria-label="{}">{}</svg></figure>"#,
            escaped(&caption.heading),
            drawing.elements
        );
    }

    fn notes(&self, out: &mut String) {
        out.push_str("<div class=\"notes\">\n");
        let last = self.last_with_move().node;
        let mut diagrams = 0;
        for row in &self.rows {
            if self.has_diagram(row, last) {
                diagrams += 1;
                self.diagram(out, row, diagrams);
            }
            let paragraphs = self.paragraphs(row);
            if !paragraphs.is_empty() {
                let number =
                    if row.node == NodeId::ROOT { String::new() } else { format!("{} ", self.number(row)) };
                let label = escaped(&self.label(row));
                let _ = writeln!(out, "<p><b>{number}{label}</b>　{}</p>", escaped(&paragraphs.join("\n")));
            }
        }
        out.push_str("</div>\n");
    }
}
