//! What can be asked of a game, and what it tells.

use std::time::Duration;

use komadai_core::game::{Clocks, Outcome};
use komadai_core::record::{Evaluation, Headers, NodeId, Record, Source, Step};
use komadai_core::shogi::Move;
use komadai_core::usi::SearchStats;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum GameCommand {
    /// The move of the human whose turn it is.
    Move(Move),
    /// The human's resignation. Only the side to move can resign, so an engine on move first moves at once.
    Resign,
    /// Goes back to the last position with a human to move; between engines, one move.
    TakeBack,
    MoveNow,
    Pause,
    Resume,
    /// The entering-king declaration of the human whose turn it is. One that fails loses.
    Declare,
    Abort,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum GameEvent {
    /// The engines are ready, and the clocks begin.
    Started {
        headers: Headers,
    },
    Moved {
        mv: Move,
        time: Duration,
        evaluation: Option<Evaluation>,
    },
    TookBack {
        plies: usize,
    },
    Paused,
    Resumed,
    /// A command could not be carried out, for this reason.
    Refused(String),
    /// The last event of every game, even one that never started.
    Ended(Outcome),
}

pub trait GameListener {
    fn event(&mut self, event: GameEvent);

    /// A clock has started or stopped.
    fn clocks(&mut self, clocks: &Clocks);

    /// An engine has answered with the move that the next event tells, `elapsed` after it was asked.
    fn searched(&mut self, _elapsed: Duration, _stats: SearchStats) {}
}

impl GameEvent {
    /// Writes the event into `record`, in which the game stood at `tip`, and returns where it stands now.
    /// The game stays the main line, and moves that were taken back become a variation.
    pub fn apply(&self, record: &mut Record, tip: NodeId) -> NodeId {
        match self {
            Self::Started { headers } => {
                for (key, value) in headers.iter() {
                    record.headers.set(key, value);
                }
                tip
            }
            Self::Moved { mv, time, evaluation } => {
                let node = continue_with(record, tip, Step::Move(*mv));
                record[node].time = Some(*time);
                if let Some(evaluation) = evaluation {
                    let evaluations = &mut record[node].notes_mut().evaluations;
                    evaluations.retain(|earlier| earlier.source != Source::Player);
                    evaluations.push(evaluation.clone());
                }
                node
            }
            Self::TookBack { plies } => {
                (0..*plies).fold(tip, |node, _| record[node].parent().unwrap_or(node))
            }
            Self::Ended(outcome) => {
                let tip = outcome.foul.map_or(tip, |mv| continue_with(record, tip, Step::Foul(mv)));
                let node = continue_with(record, tip, Step::End(outcome.ending.clone()));
                if outcome.reason.needs_comment() || (outcome.origin.is_some() && outcome.winner.is_none()) {
                    record[node].notes_mut().comment.clone_from(&outcome.explanation);
                }
                record.headers.set(Headers::ENDED, timestamp());
                node
            }
            Self::Paused | Self::Resumed | Self::Refused(_) => tip,
        }
    }
}

/// The local time as KIF headers give it.
pub fn timestamp() -> String {
    jiff::Zoned::now().strftime("%Y/%m/%d %H:%M:%S").to_string()
}

fn continue_with(record: &mut Record, tip: NodeId, step: Step) -> NodeId {
    let node = record.add(tip, step);
    if record[tip].next() != Some(node) {
        let others = record.children(tip).filter(|&child| child != node);
        record.set_children(tip, &[node].into_iter().chain(others).collect::<Vec<_>>());
    }
    node
}
