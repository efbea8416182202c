//! The `initial_positions` block: where a run's openings come from, and in which order.

use std::path::{Path, PathBuf};

use komadai_core::files::read_text;
use komadai_core::record::Format;
use komadai_core::tr;

use crate::Error;
use crate::compat::yaml::{Block, Paths};
use crate::config::{Flip, GameRules, MOST_PLIES, Opening, OpeningSet, Selection};

/// The key that names a set of built-in openings.
pub const BUILT_IN_SET: &str = "builtin_set";

/// The only set that version 0.1.0 had.
pub const FIRST_SET: u32 = 200;

/// The usual one first. A set that has been released never changes, since stored runs go on with it.
const SETS: [(&str, &str); 2] = [
    ("large", include_str!("../../../../../assets/openings-large.txt")),
    ("200", komadai_core::builtin::OPENINGS),
];

/// How many moves of a record or a book make an opening, unless the config says.
const PLIES: u32 = 24;

impl OpeningSet {
    pub const KEYS: &str = "type source source_format plies builtin_set selection_policy start_index flip_policy \
        sync_scope preserve_line_metadata";

    pub fn read(block: &Block<'_>, paths: &Paths, rules: &GameRules) -> Result<Self, Error> {
        let block = block.clone().keys(Self::KEYS, "")?;
        let kind = block.get("type").word("startpos file builtin")?;
        let flip = block.get("flip_policy").choice(&[
            ("pair_both", Flip::PairBoth),
            ("alternate", Flip::Alternate),
            ("random", Flip::Random),
            ("none", Flip::None),
        ])?;
        if block.get("sync_scope").word("game pair")? == "pair" && flip != Flip::PairBoth {
            return Err(block.get("sync_scope").error(tr!("opening-needs-pairs")));
        }
        let selection = read_selection(&block, kind)?;
        let source = match kind {
            "file" => Some(read_source(&block.get("source"), paths)?),
            _ if block.get("source").is_given() => {
                return Err(block.get("source").error(tr!("opening-needs-type")));
            }
            "builtin" => Some("builtin".into()),
            _ => None,
        };
        let format = block.get("source_format").word("auto sfen usi_line records book")?;
        let lines = |text: &str| {
            Opening::parse_all(text, source.as_deref().unwrap_or(Path::new("")), format != "sfen", rules)
        };
        let entries = match &source {
            None => lines("startpos")?,
            Some(_) if kind == "builtin" => lines(block.get(BUILT_IN_SET).choice(&SETS)?)?,
            Some(path) => {
                let plies = block.get("plies");
                match if format == "auto" { format_of(path, plies.is_given()) } else { format } {
                    "records" => Opening::from_records(path, plies.whole_or(0..=MOST_PLIES, PLIES)?, rules)?,
                    "book" => Opening::from_book(path, plies.whole_or(1..=MOST_PLIES, PLIES)?, rules)?,
                    _ if plies.is_given() => return Err(plies.error(tr!("opening-plies-unused"))),
                    _ => lines(&read_text(path)?)?,
                }
            }
        };
        if source.is_some()
            && matches!(selection, Selection::Sequential { first } if first as usize >= entries.len())
        {
            return Err(block.get("start_index").error(tr!("opening-index-too-high", count = entries.len())));
        }
        Ok(Self {
            selection: if source.is_some() { selection } else { Selection::Cycle },
            keeps_metadata: block.get("preserve_line_metadata").flag_or(false)?,
            source,
            entries,
            flip,
        })
    }
}

fn read_selection(block: &Block<'_>, kind: &str) -> Result<Selection, Error> {
    let start = block.get("start_index");
    let index = start.whole(1..=u32::MAX)?;
    let sequential = Selection::Sequential { first: index.unwrap_or(1) - 1 };
    let mut policies = [
        ("with_replacement", Selection::WithReplacement),
        ("without_replacement", Selection::WithoutReplacement),
        ("sequential", sequential),
        ("cycle", Selection::Cycle),
    ];
    // The first is the default.
    policies.rotate_right(if index.is_some() { 2 } else { usize::from(kind == "builtin") });
    let selection = block.get("selection_policy").choice(&policies)?;
    if index.is_some() && selection != sequential {
        return Err(start.error(tr!("opening-index-needs-order")));
    }
    Ok(selection)
}

/// A file, or a folder of records.
fn read_source(source: &Block<'_>, paths: &Paths) -> Result<PathBuf, Error> {
    let Some(folder) = paths.read(source)?.filter(|path| path.is_dir()) else { return paths.file(source) };
    source.fill(folder.display().to_string());
    Ok(folder)
}

/// A file of USI lines holds whole openings, unless it `is_cut` at some number of plies as records are.
fn format_of(path: &Path, is_cut: bool) -> &'static str {
    if path.is_dir() {
        return "records";
    }
    if komadai_books::Format::of(path).is_ok() {
        return "book";
    }
    match Format::from_path(path) {
        None | Some(Format::Usi | Format::Sfen) if !is_cut => "usi_line",
        _ => "records",
    }
}
