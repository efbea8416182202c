//! A record as each site's link.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::record::usen::{self, Branching};
use crate::record::{Headers, NodeId, Record, Step, Viewpoint};
use crate::shogi::{Color, Move, Position};
use crate::tr;

/// A bare `+`, of a promotion, would be read as a space.
const RESERVED: AsciiSet = NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

const MOST_LISHOGI_MOVES: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    ShogiHome,
    Lishogi,
    Kento,
    Piyo,
    Playground,
}

pub struct Link {
    pub address: String,
    /// Whether it has every move of the record, and not just some of the line through the viewpoint.
    pub has_all_moves: bool,
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, &RESERVED).to_string()
}

fn joined(moves: &[Move], separator: &str) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(separator)
}

/// `base` with those of `pairs` that have a value.
fn with_query(base: &str, pairs: &[(&str, &str)]) -> String {
    let mut address = base.to_owned();
    let mut separator = "?";
    for (key, value) in pairs.iter().filter(|(_, value)| !value.is_empty()) {
        address.extend([separator, key, "=", &encoded(value)]);
        separator = "&";
    }
    address
}

/// The SFEN of the start, unless moves from the even one make it needless.
fn stated(start: &Position, moves: &[Move]) -> Option<String> {
    (*start != Position::start() || moves.is_empty()).then(|| format!("{} 1", start.sfen()))
}

/// The ply that lishogi gives a start position, whose next move has `number`. Sente moves from even plies.
pub fn lishogi_ply(number: u64, turn: Color) -> u64 {
    number - u64::from((number % 2 == 1) == (turn == Color::Black))
}

fn lishogi(start: &Position, moves: &[Move], ply: usize, near: Color) -> String {
    // Of a longer game, the moves that lead to the viewpoint.
    let (passed, moves) = moves.split_at(ply.saturating_sub(MOST_LISHOGI_MOVES));
    let start = passed.iter().fold(*start, |position, &mv| position.after(mv));
    let path = stated(&start, moves)
        .map_or(String::new(), |sfen| format!("/standard/{}", sfen.replace(' ', "_").replace('+', "%2B")));
    let moves = joined(&moves[..moves.len().min(MOST_LISHOGI_MOVES)], "_");
    let pairs = [("moves", moves.as_str()), ("color", near.pick("sente", "gote"))];
    let ply = lishogi_ply(1, start.turn()) + (ply - passed.len()) as u64;
    format!("{}#{ply}", with_query(&format!("https://lishogi.org/analysis{path}"), &pairs))
}

impl Site {
    pub const ALL: [Self; 5] = [Self::ShogiHome, Self::Lishogi, Self::Kento, Self::Piyo, Self::Playground];

    pub fn name(self) -> String {
        match self {
            Self::ShogiHome => "ShogiHome".to_owned(),
            Self::Lishogi => "lishogi".to_owned(),
            Self::Kento => "KENTO".to_owned(),
            Self::Piyo => tr!("site-piyo"),
            Self::Playground => "Shogi Playground".to_owned(),
        }
    }

    /// The link shows the line that runs through `through`, at the viewpoint, which is on that line.
    pub fn link(self, record: &Record, through: NodeId, Viewpoint { node, near }: Viewpoint) -> Link {
        let leaf = record.line_from(through).last().unwrap_or(through);
        let legal = |node: NodeId| if let Step::Move(mv) = *record[node].step() { Some(mv) } else { None };
        let moves: Vec<_> = record.path_to(leaf).into_iter().filter_map(legal).collect();
        let ply = record[node].ply().min(moves.len());
        let branch = usen::leaves(record).take_while(|&other| other != leaf).count();
        let [black, white] = Color::ALL.map(|color| record.headers.player(color).unwrap_or(""));
        let start = stated(record.start(), &moves);

        let address = match self {
            Self::ShogiHome => with_query(
                "https://sunfish-shogi.github.io/shogihome/webapp/index.html",
                &[
                    ("usen", &usen::text(record, Branching::FromPrevious)),
                    ("branch", &branch.to_string()),
                    ("ply", &ply.to_string()),
                    ("bname", black),
                    ("wname", white),
                ],
            ),
            Self::Playground => with_query(
                "https://play.mogproject.com/",
                &[
                    ("u", &usen::text(record, Branching::FromMain)),
                    ("move", &if branch == 0 { ply.to_string() } else { format!("{branch}.{ply}") }),
                    ("flip", near.pick("false", "true")),
                    ("bn", black),
                    ("wn", white),
                ],
            ),
            Self::Lishogi => lishogi(record.start(), &moves, ply, near),
            Self::Kento => {
                let pairs = [("initpos", start.as_deref().unwrap_or("")), ("moves", &joined(&moves, "."))];
                format!("{}#{ply}", with_query("https://www.kento-shogi.com/", &pairs))
            }
            Self::Piyo => {
                let start = start.map_or("startpos".to_owned(), |sfen| format!("sfen {sfen}"));
                let word = if moves.is_empty() { "" } else { " moves " };
                with_query(
                    "https://www.studiok-i.net/kifu/",
                    &[
                        ("sfen", &format!("position {start}{word}{}", joined(&moves, " "))),
                        ("game_name", record.headers.get(Headers::EVENT).unwrap_or("")),
                        ("sente_name", black),
                        ("gote_name", white),
                    ],
                )
            }
        };
        let held = match self {
            Self::ShogiHome | Self::Playground => record.move_count(),
            Self::Lishogi => moves.len().min(MOST_LISHOGI_MOVES),
            Self::Kento | Self::Piyo => moves.len(),
        };
        Link { address, has_all_moves: held == record.move_count() }
    }
}
