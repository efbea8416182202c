//! The `generate` and `records_output` blocks: one engine plays itself, and its games become training data.

use komadai_books::training::Format;
use komadai_core::files::safe_name;
use komadai_core::tr;

use crate::Error;
use crate::compat::yaml::{Block, Paths};
use crate::config::{Entrant, Flip, OpeningSet, TrainingOutput};

/// Whether the config `top` is of self-play, which ShogiArena also tells by its name.
pub fn is_self_play(top: &Block<'_>) -> bool {
    let says = |block: Block<'_>, word: &str| {
        block.value().as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
    };
    let is_alone = top.get("engines").items().len() == 1 && !top.get("spsa").is_given();
    top.get("generate").is_given()
        || says(top.get("tournament").get("scheduler"), "selfplay")
        || is_alone && says(top.get("experiment_name"), "generate")
}

/// Makes the two sides of the one entrant, and gives each game an opening of its own unless the config says otherwise.
pub fn arrange(top: &Block<'_>, entrants: &mut Vec<Entrant>, openings: &mut OpeningSet) -> Result<(), Error> {
    if let Some(other) = ["sprt", "spsa"].map(|name| top.get(name)).into_iter().find(Block::is_given) {
        return Err(other.error(tr!("generate-not-a-test")));
    }
    let engine = entrants.remove(0);
    for mark in [" (sente)", " (gote)"] {
        let mut side = engine.clone();
        side.launch.name += mark;
        entrants.push(side);
    }
    let positions = top.get("rules").get("initial_positions");
    if !positions.get("flip_policy").is_given() && positions.get("sync_scope").value() != "pair" {
        openings.flip = Flip::None;
        positions.get("flip_policy").fill("none");
    }
    top.get("generate").keys("games seed num_parallel", "").map(drop)
}

impl TrainingOutput {
    /// Self-play has one even if it is not asked for.
    pub fn read(top: &Block<'_>, paths: &Paths) -> Result<Option<Self>, Error> {
        let block = top.get("records_output");
        if !block.is_given() && !is_self_play(top) {
            return Ok(None);
        }
        let block =
            block.keys("format max_positions_per_file max_games_per_file output_dir file_prefix", "")?;
        let format = block.get("format").choice(&Format::ALL.map(|format| (format.extension(), format)))?;
        let prefix = block.get("file_prefix").text()?.unwrap_or_else(|| format.extension().to_owned());
        if prefix.trim().is_empty() || safe_name(&prefix) != prefix {
            return Err(block.get("file_prefix").error(tr!("training-bad-prefix")));
        }
        let place = block.get("output_dir");
        // It need not exist, so it is not looked for.
        let folder = paths.read_from(&place, &[top.document.folder().unwrap_or("".as_ref())])?;
        if let Some(folder) = &folder {
            place.fill(folder.display().to_string());
        }
        Ok(Some(Self {
            format,
            folder,
            prefix,
            most_positions: block.get("max_positions_per_file").whole(1..=u64::MAX)?.unwrap_or(1_000_000),
            most_games: block.get("max_games_per_file").whole(1..=u64::MAX)?,
        }))
    }
}
