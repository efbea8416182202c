//! A set of problems in a tab: which one is on the board, and how the attempt at it stands.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use egui::Ui;

use super::{panel, table};
use crate::gui::board::Board;
use crate::gui::play::GameAction;
use crate::gui::record::{BoardAction, Export, OpenRecord};
use crate::gui::shell::{Actions, Command, Menu, Shell, TabAction, View, panes};
use crate::gui::sound::Sound;
use crate::gui::stored::{Layout, ProblemResult, TsumeProgress};
use crate::play::GameCommand;
use crate::record::{Editor, Format, Record};
use crate::search::mate::{Defence, MateResult};
use crate::service::Task;
use crate::shogi::{Color, Move, Position};
use crate::tr;
use crate::tsume::{Attempt, AttemptState, Grade, MateProblem, ProblemSet, Source};

const SEARCH_TIME: Duration = Duration::from_secs(20);
/// The defender waits this long, so that the check is seen before its answer.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

/// As an action, it opens in a tab.
pub struct TsumePage {
    pub(super) set: ProblemSet,
    /// The best result at each problem.
    pub(super) results: Vec<Option<ProblemResult>>,
    pub(super) index: usize,
    pub(super) work: Work,
    /// How many of the attempt's moves the board shows.
    pub(super) shown: usize,
    is_flipped: bool,
    /// The time for which this problem has been on show, unfinished.
    pub(super) spent: Duration,
    last_seen: Option<Instant>,
    /// The defender's answer, and when it may be played.
    reply: Option<(Task<Defence>, Instant)>,
    /// The grade still to be earned and the time spent at each problem that was left, so that leaving undoes neither.
    earlier: HashMap<usize, (Grade, Duration)>,
    board: Board,
}

pub(super) enum Work {
    /// The record gives no solution, so the solver looks for one.
    Solving(Option<Task<MateResult>>),
    NoSolution(String),
    Attempt(Box<Attempt>),
}

pub enum TsumeAction {
    Replace(Box<TsumePage>),
    GoTo(usize),
    Next,
    Previous,
    Move(Move),
    /// Shows the position this many plies on, or back.
    Step(isize),
    Hint,
    TakeBack,
    ShowAnswer,
    OpenAsRecord,
}

impl TsumePage {
    /// It opens at the first problem that is not solved.
    pub fn new(set: ProblemSet, progress: &TsumeProgress) -> Self {
        let results: Vec<_> = set.problems.iter().map(|problem| progress.of(problem.start())).collect();
        let index = results.iter().position(|result| !result.is_some_and(ProblemResult::is_solved));
        let mut page = Self {
            set,
            results,
            index: 0,
            work: Work::Solving(None),
            shown: 0,
            is_flipped: false,
            spent: Duration::ZERO,
            last_seen: None,
            reply: None,
            earlier: HashMap::new(),
            board: Board::default(),
        };
        page.go_to(index.unwrap_or(0));
        page
    }

    pub fn title(&self) -> String {
        self.set.source.title()
    }

    pub fn source(&self) -> &Source {
        &self.set.source
    }

    pub fn has_keyboard(&self) -> bool {
        self.board.keyboard_place().is_some()
    }

    pub(super) fn solved(&self) -> usize {
        self.results.iter().flatten().filter(|result| result.is_solved()).count()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.solved() == self.results.len()
    }

    pub(super) fn problem(&self) -> &MateProblem {
        &self.set.problems[self.index]
    }

    pub(super) fn attempt(&self) -> Option<&Attempt> {
        if let Work::Attempt(attempt) = &self.work { Some(attempt) } else { None }
    }

    pub(super) fn position(&self) -> Position {
        self.attempt().map_or(*self.problem().start(), |attempt| attempt.position_after(self.shown))
    }

    pub(super) fn near(&self) -> Color {
        let attacker = self.problem().start().turn();
        if self.is_flipped { !attacker } else { attacker }
    }

    pub fn allows(&self, command: Command) -> bool {
        let attempt = self.attempt();
        match command {
            Command::NextProblem => self.index + 1 < self.results.len(),
            Command::PreviousProblem => self.index > 0,
            Command::Hint => attempt.is_some_and(Attempt::can_hint),
            Command::TakeBack | Command::Undo => attempt.is_some_and(Attempt::can_take_back),
            Command::Back | Command::First => self.shown > 0,
            Command::Forward | Command::Last => attempt.is_some_and(|it| self.shown < it.moves().len()),
            Command::Flip | Command::UseKeys | Command::CopyPosition | Command::ShareDiagram => true,
            _ => false,
        }
    }

    pub fn at_hand(&self, menu: &mut Menu) {
        menu.item_if(self.attempt().is_some(), tr!("tsume-answer"), TsumeAction::ShowAnswer);
        menu.item(tr!("tsume-restart"), TsumeAction::GoTo(self.index));
        menu.item(tr!("tsume-as-record"), TsumeAction::OpenAsRecord);
    }

    fn go_to(&mut self, index: usize) {
        if index >= self.results.len() {
            return;
        }
        if let Some(grade) = self.attempt().map(Attempt::grade) {
            self.earlier.insert(self.index, (grade, self.spent));
        }
        self.index = index;
        self.spent = self.earlier.get(&index).map_or(Duration::ZERO, |&(_, spent)| spent);
        self.shown = 0;
        self.reply = None;
        self.last_seen = None;
        self.work = match self.problem().solution.clone() {
            Some(solution) => self.begin(solution),
            None => Work::Solving(None),
        };
    }

    fn begin(&self, solution: Vec<Move>) -> Work {
        let grade = self.earlier.get(&self.index).map_or(Grade::Unaided, |&(grade, _)| grade);
        Work::Attempt(Attempt::new(*self.problem().start(), solution, grade).into())
    }

    /// The problem as a record like any other, with all that its file has.
    fn to_record(&self) -> OpenRecord {
        let problem = self.problem();
        let title = tr!("tsume-record-title", title = self.title(), number = self.index + 1);
        let mut record = OpenRecord::new(Editor::new(problem.record.clone()));
        record.document.file = problem.file.clone();
        OpenRecord { source: Some(title), near: self.near(), ..record }
    }

    pub fn carry_out(&mut self, action: TsumeAction, shell: &mut Shell) {
        self.count_time(true);
        match action {
            TsumeAction::Replace(page) => *self = *page,
            TsumeAction::GoTo(index) => self.go_to(index),
            TsumeAction::Next => self.go_to(self.index + 1),
            TsumeAction::Previous => self.go_to(self.index.saturating_sub(1)),
            TsumeAction::Step(plies) => {
                let played = self.attempt().map_or(0, |attempt| attempt.moves().len());
                self.shown = self.shown.saturating_add_signed(plies).min(played);
            }
            TsumeAction::Move(mv) => self.check(mv, shell),
            TsumeAction::Hint => self.change(Attempt::ask_for_hint),
            TsumeAction::TakeBack => {
                self.reply = None;
                self.change(Attempt::take_back);
            }
            TsumeAction::ShowAnswer => {
                let was_over = self.attempt().is_none_or(Attempt::is_over);
                self.reply = None;
                self.change(Attempt::show_answer);
                self.shown = self.shown.min(1);
                if !was_over {
                    self.keep_result(shell);
                }
            }
            TsumeAction::OpenAsRecord => {
                let otherwise = self.to_record().into();
                match self.problem().file.clone() {
                    Some(file) => shell.push(TabAction::SelectShowing {
                        path: file.path,
                        modified: file.modified,
                        otherwise,
                    }),
                    None => shell.push(otherwise),
                }
            }
        }
    }

    /// A hint and a take-back have the keys that they have in a game.
    pub fn carry_out_in_game(&mut self, action: GameAction, shell: &mut Shell) {
        match action {
            GameAction::Hint => self.carry_out(TsumeAction::Hint, shell),
            GameAction::Send(GameCommand::TakeBack) => self.carry_out(TsumeAction::TakeBack, shell),
            _ => {}
        }
    }

    pub fn carry_out_on_board(&mut self, action: BoardAction, shell: &mut Shell) {
        let export = match action {
            BoardAction::Flip => return self.is_flipped ^= true,
            BoardAction::Undo => return self.carry_out(TsumeAction::TakeBack, shell),
            BoardAction::Redo => return,
            BoardAction::Copy => Export::Copy(Format::Sfen),
            BoardAction::Export(export) => export,
        };
        let record = OpenRecord::new(Editor::new(Record::new(self.position())));
        OpenRecord { source: Some(self.title()), near: self.near(), ..record }.export(export, shell);
    }

    /// Changes the attempt, and shows its last position.
    fn change(&mut self, change: impl FnOnce(&mut Attempt)) {
        if let Work::Attempt(attempt) = &mut self.work {
            change(attempt);
            self.shown = attempt.moves().len();
        }
    }

    fn check(&mut self, mv: Move, shell: &mut Shell) {
        let Work::Attempt(attempt) = &mut self.work else { return };
        if !attempt.check(mv) {
            return;
        }
        self.shown = attempt.moves().len();
        shell.sound(Sound::Move);
        let position = attempt.position_after(self.shown);
        let defence = match attempt.known_defence() {
            Some(defence) => Task::done(defence),
            None => shell.service.defend(position, attempt.plies_left(), SEARCH_TIME),
        };
        let pause = if position.is_mated() { Duration::ZERO } else { REPLY_PAUSE };
        self.reply = Some((defence, Instant::now() + pause));
        shell.ctx.request_repaint();
    }

    fn keep_result(&mut self, shell: &mut Shell) {
        let Some(attempt) = self.attempt() else { return };
        let plies = attempt.plies().try_into().unwrap_or(u16::MAX);
        let result = ProblemResult { grade: attempt.grade(), plies, seconds: self.spent.as_secs() as u32 };
        self.results[self.index] = Some(result.best_of(self.results[self.index]));
        let start = *self.problem().start();
        let home = shell.home.clone();
        let count = move |progress: &mut TsumeProgress| {
            progress.count(&start, result);
            Ok(())
        };
        shell.try_on_disk(move || home.update(count), |_, _| {});
    }

    fn count_time(&mut self, is_shown: bool) {
        let now = Instant::now();
        let is_running = is_shown && self.attempt().is_some_and(|attempt| !attempt.is_over());
        if let Some(last_seen) = std::mem::replace(&mut self.last_seen, is_running.then_some(now)) {
            self.spent += now - last_seen;
        }
    }

    /// Takes in what the solver has found.
    pub fn tick(&mut self, is_shown: bool, shell: &mut Shell) {
        let start = *self.problem().start();
        if let Work::Solving(task) = &mut self.work {
            let task = task.get_or_insert_with(|| shell.service.solve_problem(start, SEARCH_TIME));
            match task.take() {
                Some(MateResult::Mate { moves, .. }) => self.work = self.begin(moves),
                Some(MateResult::NoMate) => self.work = Work::NoSolution(tr!("mate-none")),
                Some(MateResult::Unknown) => self.work = Work::NoSolution(tr!("mate-unknown")),
                None => {}
            }
        }
        self.count_time(is_shown);
        let Some((task, due)) = &mut self.reply else { return };
        if let Some(wait) = due.checked_duration_since(Instant::now()) {
            return shell.ctx.request_repaint_after(wait);
        }
        let Some(defence) = task.take() else { return };
        self.reply = None;
        self.change(|attempt| attempt.defend(defence));
        match self.attempt().map(Attempt::state) {
            Some(AttemptState::Solved) => {
                self.last_seen = None;
                self.keep_result(shell);
            }
            Some(AttemptState::ToMove | AttemptState::Refuted { .. }) => shell.sound(Sound::Move),
            _ => {}
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, view: View, layout: &mut Layout, actions: &mut Actions) {
        panes::side_panel(ui, &mut layout.side_share, |ui| {
            panes::padded(ui).show(ui, |ui| panel::panel(ui, view, self, actions));
        });
        let mut board = std::mem::take(&mut self.board);
        panes::middle(ui, |ui| table::table(ui, view, self, &mut board, actions));
        self.board = board;
    }
}
