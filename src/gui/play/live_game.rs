//! A game that the service is playing, or has played, in a tab.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::game::{ClockReading, Clocks, Outcome};
use crate::gui::engines::RunningEngine;
use crate::gui::sound::Sound;
use crate::gui::stored::{Challenge, GameForm, Player, Settings, UserResult};
use crate::play::GameEvent;
use crate::record::{Document, NodeId};
use crate::service::{Game, Search};
use crate::shogi::{Color, Handicap, History, Move};

/// With no clock running, an engine's reply is shown no sooner than this after a human's move.
const BREATH: Duration = Duration::from_millis(450);

pub struct LiveGame {
    pub handle: Game,
    /// With the sides as they were drawn.
    pub form: GameForm,
    pub start: History,
    /// The node of the position in play.
    pub tip: NodeId,
    pub paused: bool,
    /// For a game on a server: the side that is played here, unless it is only watched.
    pub on_server: Option<Option<Color>>,
    pub outcome: Option<Outcome>,
    /// The file that the service keeps the game in, or why it cannot.
    pub copy: Option<Result<PathBuf, String>>,
    pub hint_search: Option<Search>,
    pub hint: Option<Move>,
    /// A human has taken a move back, or seen an engine's thoughts.
    pub(super) had_help: bool,
    /// The second on a human's clock that was last counted, or none before its last stretch; unset as a turn begins.
    counted: Option<Option<u64>>,
    /// Events that are not shown yet, and the earliest time for the next move among them.
    pub waiting: VecDeque<GameEvent>,
    next_move_at: Instant,
}

/// The time left, if the game is lost when it is gone: byoyomi, or main time that none follows.
pub fn last_stretch(reading: ClockReading) -> Option<Duration> {
    match reading
        .byoyomi
        .filter(|byoyomi| !byoyomi.is_zero() || reading.main.is_none_or(|main| main.is_zero()))
    {
        Some(byoyomi) => reading.main.is_none_or(|main| main.is_zero()).then_some(byoyomi),
        None => reading.main,
    }
}

impl LiveGame {
    pub fn new(handle: Game, form: GameForm, start: History, tip: NodeId) -> Self {
        Self {
            handle,
            form,
            start,
            tip,
            paused: false,
            on_server: None,
            outcome: None,
            copy: None,
            hint_search: None,
            hint: None,
            had_help: false,
            counted: None,
            waiting: VecDeque::new(),
            next_move_at: Instant::now(),
        }
    }

    /// Whether a human is to move, with the game's own position on the board.
    pub fn awaits_human(&self, document: &Document) -> bool {
        self.is_running()
            && !self.paused
            && self.tip == document.cursor()
            && self.form.is_human(document.position().turn())
    }

    /// Whether an engine's thoughts must be kept from the human who is playing it.
    pub fn conceals(&self, settings: &Settings) -> bool {
        !settings.show_thinking && self.is_running() && self.form.has_human()
    }

    pub fn note_help(&mut self) {
        self.had_help |= self.is_running();
    }

    /// What it counts as among the user's results. A game from a position in the middle of another does not.
    pub fn challenge(&self) -> Option<Challenge> {
        let handicap = Handicap::of(self.start.start()).filter(|_| self.start.moves().is_empty())?;
        Challenge::of(&self.form, handicap)
    }

    /// The challenge and how it went, once it is over and if it counts.
    pub fn counted_result(&self) -> Option<(Challenge, UserResult)> {
        let result = UserResult::of(self.outcome.as_ref()?, self.form.lone_human()?, self.had_help)?;
        Some((self.challenge()?, result))
    }

    pub fn engines(&self) -> Vec<RunningEngine> {
        let mut engines = Vec::new();
        for color in Color::ALL {
            if let Player::Engine(choice) = &self.form.players[color]
                && let Some(handle) = self.handle.engine(color)
            {
                engines.push(RunningEngine { handle: handle.clone(), choice: Some(choice.clone()) });
            }
        }
        engines
    }

    pub fn is_running(&self) -> bool {
        self.outcome.is_none()
    }

    /// The clocks at the move on show: the game's own at its present position, and elsewhere as they stood then.
    pub fn clocks(&self, document: &Document) -> Clocks {
        if document.cursor() == self.tip {
            return self.handle.clocks();
        }
        let record = document.record();
        let mut clocks = Clocks::new(self.form.limits);
        let mut mover = record.start().turn();
        for &(node, _) in &document.line()[1..=document.ply()] {
            if let Some(time) = record[node].time {
                clocks.charge(mover, time);
            }
            mover = !mover;
        }
        clocks
    }

    /// The next event to show, or how long it must still wait. A reply that came in the same instant as the
    /// human's move would leave them wondering what had happened.
    pub fn next_event(&mut self, document: &Document, now: Instant) -> Result<GameEvent, Option<Duration>> {
        if let Some(GameEvent::Moved { .. }) = self.waiting.front() {
            let mover = document.position_at(self.tip).turn();
            if self.on_server.is_none()
                && self.form.lone_human() == Some(mover)
                && !self.form.limits[mover].has_clock()
            {
                self.next_move_at = now + BREATH;
            } else if now < self.next_move_at {
                return Err(Some(self.next_move_at - now));
            }
        }
        self.waiting.pop_front().ok_or(None)
    }

    /// While a human's clock runs, or with `every_clock` anyone's: the sound that is due, if any, and how soon to ask again.
    pub fn count_down(&mut self, now: Instant, every_clock: bool) -> Option<(Option<Sound>, Duration)> {
        let clocks = self.handle.clocks();
        let color = clocks
            .running()
            .filter(|&color| self.is_running() && (every_clock || self.form.is_human(color)))?;
        let reading = clocks.reading(color, now);
        let left = last_stretch(reading).or(reading.main)?;
        let second = last_stretch(reading).map(|left| left.as_secs_f64().ceil() as u64);
        let sound = match (self.counted.replace(second), second) {
            (before, _) if before.is_none_or(|before| before == second) => None,
            (_, Some(1..=5)) => Some(Sound::Hurry),
            (Some(None), _) | (_, Some(10 | 20 | 30)) => Some(Sound::Count),
            _ => None,
        };
        Some((sound, Duration::from_millis(u64::from(left.subsec_millis()) + 20)))
    }

    /// Brings `event` into the record. A watcher who has stepped back, or is typing, stays where they are.
    pub fn mirror(&mut self, event: GameEvent, document: &mut Document, is_typing: bool) {
        let following =
            document.cursor() == self.tip && !is_typing || matches!(event, GameEvent::TookBack { .. });
        let was_saved = document.is_saved();
        self.tip = document.change(|record| event.apply(record, self.tip));
        if following {
            document.go_to(self.tip);
        }
        // The service saves the game itself, so only the user's own edits are unsaved work.
        if was_saved && document.file.is_none() && !matches!(self.copy, Some(Err(_))) {
            document.mark_saved(document.revision());
        }
        self.hint_search = None;
        self.hint = None;
        self.counted = None;
        match event {
            GameEvent::TookBack { .. } => self.note_help(),
            GameEvent::Paused => self.paused = true,
            GameEvent::Resumed => self.paused = false,
            GameEvent::Ended(outcome) => self.outcome = Some(outcome),
            _ => {}
        }
    }
}
