//! What one engine was told and said in one game, in ShogiArena's form.

use std::fmt::Write;
use std::path::Path;

use komadai_core::shogi::{Color, Move};
use komadai_core::text::one_line;
use komadai_core::usi::Go;
use komadai_runtime::engine::Channel;

use crate::Error;
use crate::config::Logging;
use crate::game::GameTranscript;
use crate::plan::ScheduledGame;

pub fn text(said: &GameTranscript, game: &ScheduledGame, color: Color, logging: Logging) -> String {
    let role = color.pick("black", "white");
    let mut text = format!(
        "# ShogiArena USI transcript\n# game_id: {}\n# role: {role}\n# engine: {}\n# initial_sfen: {}\n\
         # detail: {}\n# max_bytes: {}\n",
        game.game_id,
        color.pick(&game.black, &game.white),
        game.sfen,
        if logging.info { "commands_and_info" } else { "commands" },
        logging.most_bytes,
    );
    for (key, value) in &said.setup {
        text += &format!("# {key}: {}\n", one_line(value));
    }
    text += &format!("0000000000ms marker {role} start\n");
    let head = text.len();
    let mut state = "ready";
    for line in said.lines.lines() {
        let word = line.text.split_whitespace().next().unwrap_or_default();
        state = match (line.channel, word) {
            (Channel::Sent, "usi") => "waiting_for_usiok",
            (Channel::Sent, "isready") => "waiting_for_readyok",
            (Channel::Sent, "go") => "waiting_for_bestmove",
            _ => state,
        };
        let direction = match line.channel {
            Channel::Sent => "out",
            Channel::Received => "in",
            Channel::Stderr => "stderr",
            Channel::Note => "note",
        };
        writeln!(text, "{:010}ms {direction} {state} {}", line.time.as_millis(), line.text)
            .expect("a string takes any text");
        if line.channel == Channel::Received && ["usiok", "readyok", "bestmove"].contains(&word) {
            state = "ready";
        }
    }
    text += &format!("0000000000ms marker {role} close\n");
    // The end tells most about a failure, so it is the start that gives way.
    if let Some(excess) = text.len().checked_sub(logging.most_bytes)
        && let Some(rest) = memchr::memchr(b'\n', text.as_bytes().get(head + excess..).unwrap_or_default())
    {
        text.drain(head..=head + excess + rest);
    }
    text
}

/// What a transcript tells of how to play its game again.
#[derive(Default)]
pub struct TranscriptReading {
    pub options: Vec<(String, String)>,
    pub searches: Vec<Search>,
}

pub struct Search {
    /// From the start of the game's record. One that pondered has its guess too.
    pub moves: Vec<Move>,
    pub go: Go,
}

impl TranscriptReading {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = std::fs::read(path).map_err(Error::reading(path))?;
        let mut reading = Self::default();
        let mut moves = Vec::new();
        for line in String::from_utf8_lossy(&bytes).lines() {
            if let Some((name, value)) =
                line.strip_prefix("# setup: setoption name ").and_then(|option| option.split_once(" value "))
            {
                reading.options.push((name.to_owned(), value.replace("<empty>", "")));
            }
            let [_, "out", _, command, rest] = line.splitn(5, ' ').collect::<Vec<_>>()[..] else { continue };
            match command {
                "position" => {
                    let words = rest.split_whitespace().skip_while(|&word| word != "moves").skip(1);
                    moves = words.map_while(|word| word.replace('@', "*").parse().ok()).collect();
                }
                "go" => reading.searches.push(Search { moves: moves.clone(), go: Go::parse(rest) }),
                // An engine that ponders early is told its clocks only now.
                "ponderhit" => {
                    if let Some(Search { go, .. }) = reading.searches.last_mut() {
                        go.times = Go::parse(rest).times.or(go.times);
                    }
                }
                _ => {}
            }
        }
        // These are questions such as `go book`, and guesses that never got a clock.
        reading.searches.retain(|search| !search.go.is_infinite());
        Ok(reading)
    }
}
