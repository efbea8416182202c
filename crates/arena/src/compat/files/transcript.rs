//! What one engine was told and said in one game, in ShogiArena's form.

use std::fmt::Write;

use komadai_core::shogi::Color;
use komadai_runtime::engine::{Channel, Excerpt};

use crate::config::Logging;
use crate::plan::ScheduledGame;

pub fn text(excerpt: &Excerpt, game: &ScheduledGame, color: Color, logging: Logging) -> String {
    let role = color.pick("black", "white");
    let mut text = format!(
        "# ShogiArena USI transcript\n# game_id: {}\n# role: {role}\n# engine: {}\n# initial_sfen: {}\n\
         # detail: {}\n# max_bytes: {}\n0000000000ms marker {role} start\n",
        game.game_id,
        color.pick(&game.black, &game.white),
        game.sfen,
        if logging.info { "commands_and_info" } else { "commands" },
        logging.most_bytes,
    );
    let head = text.len();
    let mut state = "ready";
    for line in excerpt.lines() {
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
