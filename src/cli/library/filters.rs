//! The arguments that choose games.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use crate::cli::arguments::{history, side};
use crate::cli::remark;
use crate::library::naming::{known_name, known_names, label};
use crate::library::{Filter, GameId, Library, Moment, Outcome, Pieces, Players, Score};
use crate::shogi::{Color, Position};
use crate::tr;

#[derive(clap::Args)]
pub(super) struct Filters {
    #[arg(long, value_name = "NAME", help = tr!("cli-library-player"))]
    player: Vec<String>,
    #[arg(long, conflicts_with = "player", help = tr!("cli-library-mine"))]
    mine: bool,
    #[arg(long, value_name = "NAME", help = tr!("cli-library-opponent"))]
    opponent: Vec<String>,
    #[arg(long, value_name = "black|white", value_parser = side, help = tr!("cli-library-side"))]
    side: Option<Color>,
    #[arg(long, value_name = "win|loss|draw|black|white", value_parser = result, help = tr!("cli-library-result"))]
    result: Option<Wanted>,
    #[arg(long, value_name = "NAME", help = tr!("cli-library-tag"))]
    tag: Vec<String>,
    #[arg(long, value_name = "NAME", help = tr!("cli-library-opponent-tag"))]
    opponent_tag: Vec<String>,
    #[arg(long, value_name = "DATE", value_parser = |text: &str| day(text, false), help = tr!("cli-library-since"))]
    since: Option<Moment>,
    #[arg(long, value_name = "DATE", value_parser = |text: &str| day(text, true), help = tr!("cli-library-until"))]
    until: Option<Moment>,
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true, help = tr!("cli-library-event"))]
    event: String,
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true, help = tr!("cli-library-words"))]
    words: String,
    #[arg(long, num_args = 1.., help = tr!("cli-library-position"))]
    position: Vec<String>,
    #[arg(long, value_name = "SFEN", num_args = 1.., help = tr!("cli-library-pieces"))]
    pieces: Vec<String>,
    #[arg(long, value_name = "ID", value_delimiter = ',', help = tr!("cli-library-ids"))]
    id: Vec<u32>,
    #[arg(long, help = tr!("cli-library-deleted"))]
    deleted: bool,
}

#[derive(Clone, Copy)]
enum Wanted {
    Score(Score),
    Outcome(Outcome),
}

fn result(text: &str) -> Result<Wanted, String> {
    Ok(match &*text.to_lowercase() {
        "win" | "won" | "wins" | "勝ち" => Wanted::Score(Score::Win),
        "loss" | "lost" | "lose" | "losses" | "負け" => Wanted::Score(Score::Loss),
        "draw" | "drawn" | "draws" | "引き分け" => Wanted::Outcome(Outcome::Drawn),
        _ => Wanted::Outcome(Outcome::Won(side(text).map_err(|_| tr!("cli-library-bad-result"))?)),
    })
}

fn day(text: &str, is_last: bool) -> Result<Moment, String> {
    Moment::typed(text, is_last).ok_or_else(|| tr!("library-bad-date"))
}

/// Any name is searched for, since a record may give one of its own. A part of a known one is probably a slip.
fn tag(typed: &str) -> &str {
    known_name(typed).unwrap_or_else(|| {
        let part = typed.to_lowercase();
        let spellings = known_names().filter_map(|(name, _)| {
            [name, label(name)].into_iter().find(|spelling| spelling.to_lowercase().contains(&part))
        });
        let names: Vec<_> = spellings.take(6).collect();
        if !names.is_empty() {
            remark(tr!("cli-library-part-of-name", typed = typed, names = names.join(", ")));
        }
        typed
    })
}

impl Filters {
    pub fn filter(&self, library: &Library) -> Result<Filter> {
        let tags = |typed: &[String]| typed.iter().map(|typed| tag(typed.trim()).to_owned()).collect();
        let pieces = self.pieces.join(" ");
        let pieces = pieces.trim().trim_start_matches("sfen ");
        let mut filter = Filter {
            player: Players::new(&self.player),
            opponent: Players::new(&self.opponent),
            side: self.side,
            tags: tags(&self.tag),
            opponent_tags: tags(&self.opponent_tag),
            since: self.since,
            until: self.until,
            event: self.event.clone(),
            words: self.words.clone(),
            position: (!self.position.is_empty())
                .then(|| history(&self.position).map(|game| *game.position()))
                .transpose()?,
            pieces: (!pieces.is_empty())
                .then(|| Position::from_sfen(pieces))
                .transpose()?
                .as_ref()
                .map(Pieces::of),
            among: (!self.id.is_empty()).then(|| Arc::new(self.id.iter().copied().map(GameId).collect())),
            deleted: self.deleted,
            ..Filter::default()
        };
        ensure!(
            filter.player.is_empty() == self.player.is_empty()
                && filter.opponent.is_empty() == self.opponent.is_empty(),
            tr!("cli-library-empty-name")
        );
        match self.result {
            Some(Wanted::Score(score)) => filter.score = Some(score),
            Some(Wanted::Outcome(outcome)) => filter.outcome = Some(outcome),
            None => {}
        }
        if self.mine || filter.score.is_some() && !filter.has_one_side() {
            filter.player = me(library)?;
        }
        Ok(filter)
    }
}

pub(super) fn me(library: &Library) -> Result<Players> {
    match library.me()? {
        me if me.is_empty() => bail!(tr!("cli-library-who")),
        me => Ok(me),
    }
}
