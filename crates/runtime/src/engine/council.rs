//! A council as one engine. It drives its members, and speaks plain USI to the session above it, so that
//! whatever can use an engine can use a council.

use std::fmt::Write;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use komadai_core::game::{Ballot, Proposal, Stance, Vote, VoteRule};
use komadai_core::shogi::{Declaration, History, Move};
use komadai_core::text::one_line;
use komadai_core::usi::{Answer, ENTERING_KING_RULES, EngineSettings, Extension, Go, PvLine, score_words};
use tokio::time::{Sleep, sleep};

use super::{Engine, EngineContext, EngineEvent, EngineHandle, EngineNotice, EngineState};
use crate::config::{Council, Launch, Warning};

/// How long members have to answer `stop`, before they are counted for the moves that they lean to.
const MEMBER_STOP_WAIT: Duration = Duration::from_millis(50);

pub(super) struct CouncilEngine {
    rule: VoteRule,
    voters: Vec<Voter>,
    /// The council's own, on which the votes are shown.
    handle: EngineHandle,
    context: Arc<EngineContext>,
    /// What the council has been told, and passes on to each member.
    settings: EngineSettings,
    history: History,
    state: CouncilState,
    output: String,
}

struct Voter {
    engine: Engine,
    weight: u32,
    /// It has been asked `isready`, and has not answered.
    is_loading: bool,
}

enum CouncilState {
    /// No member is started until the council has its options.
    NotStarted,
    Loading,
    Idle,
    Pondering(Go),
    Voting(Box<Voting>),
}

struct Voting {
    vote: Vote,
    /// The reply that each member expects.
    guesses: Vec<Option<Move>>,
    /// What the last member to answer with no legal move wrote.
    foul: String,
    timer: Option<Pin<Box<Sleep>>>,
    urgency: Urgency,
    is_shown: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Urgency {
    None,
    Stopped,
    Overdue,
}

/// What follows `position`, with an SFEN's move number: members count their move limit from that.
fn game_of(words: &str) -> Option<History> {
    let game: History = words.parse().ok()?;
    match words.split(' ').nth(4).and_then(|number| number.parse().ok()) {
        Some(number) => {
            History::numbered(*game.start(), number).ok()?.followed_by(game.moves().to_vec()).ok()
        }
        None => Some(game),
    }
}

impl CouncilEngine {
    pub fn new(
        council: &Council<Launch>,
        label: &str,
        handle: EngineHandle,
        context: Arc<EngineContext>,
    ) -> Self {
        let mut voters = Vec::new();
        for (member, number) in council.members.iter().zip(1..) {
            let mut launch = member.engine.clone();
            // Members ponder on the one reply that the council expects.
            launch.dialect.switches.insert(Extension::FreePonder, false);
            let mut engine = Engine::new(launch, &format!("{label}/{number}"), context.clone());
            engine.watch();
            voters.push(Voter { engine, weight: member.weight, is_loading: false });
        }
        handle.status().members = voters.iter().map(|voter| voter.engine.handle().clone()).collect();
        Self {
            rule: council.rule,
            voters,
            handle,
            context,
            settings: EngineSettings::default(),
            history: History::default(),
            state: CouncilState::NotStarted,
            output: String::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.voters.iter().all(|voter| voter.engine.is_gone())
    }

    pub fn end_members(&mut self) {
        for engine in self.running_members() {
            engine.mark_ended(EngineState::Ended);
        }
    }

    fn running_members(&mut self) -> impl Iterator<Item = &mut Engine> {
        self.voters.iter_mut().map(|voter| &mut voter.engine).filter(|engine| !engine.is_gone())
    }

    fn say(&mut self, line: std::fmt::Arguments<'_>) {
        writeln!(self.output, "{line}").expect("a string takes any text");
    }

    /// Takes what is wanted of the council that no option of its own can say, since each member has its own
    /// options for it.
    pub fn inherit(&mut self, settings: &EngineSettings) {
        // These four come as `setoption` lines.
        let EngineSettings { saved: _, given: _, ponder: _, game: _, margin, reviews } = *settings;
        self.settings.margin = margin;
        self.settings.reviews = reviews;
    }

    pub fn obey(&mut self, line: &str) {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        let now = Instant::now();
        match (command, &mut self.state) {
            ("usi", _) => self.introduce(),
            ("setoption", _) => self.set_option(rest),
            ("isready", _) => self.ready_members(now),
            ("position", _) => self.history = game_of(rest).unwrap_or_default(),
            ("go", _) => self.go(rest, now),
            ("ponderhit", CouncilState::Pondering(go)) => {
                let go = std::mem::take(go);
                self.open_vote(&go, now);
            }
            ("stop", CouncilState::Pondering(_)) => self.answer("resign", now),
            ("stop", CouncilState::Voting(_)) => self.hurry(now),
            ("gameover", _) => {
                let result = ["win", "lose"].into_iter().find(|&result| result == rest).unwrap_or("draw");
                for engine in self.running_members() {
                    engine.session.tell_result(result, now);
                }
            }
            ("quit", CouncilState::NotStarted) => self.end_members(),
            ("quit", _) => {
                for engine in self.running_members() {
                    engine.session.quit(now);
                }
            }
            _ => {}
        }
    }

    fn introduce(&mut self) {
        let name = self.handle.name();
        let rules = ENTERING_KING_RULES.map(|rule| rule.0).join(" var ");
        self.say(format_args!(
            "id name {name}\n\
             option name USI_Hash type spin default 0 min 0 max 33554432\n\
             option name EnteringKingRule type combo default CSARule27 var {rules}\n\
             option name MaxMovesToDraw type spin default 0 min 0 max 100000\n\
             usiok"
        ));
    }

    fn set_option(&mut self, words: &str) {
        let ["name", name, "value", value] = words.split(' ').collect::<Vec<_>>()[..] else { return };
        let settings = &mut self.settings;
        let number = value.parse::<u32>().ok().filter(|&number| number > 0);
        match name {
            "USI_Ponder" => {
                settings.given.insert(name.to_owned(), value.to_owned());
            }
            // With 0 each member keeps the size in its own profile.
            "USI_Hash" if number.is_some() => {
                settings.given.insert(name.to_owned(), value.to_owned());
            }
            "MaxMovesToDraw" => settings.game.get_or_insert_default().1 = number,
            "EnteringKingRule" => {
                let rule = ENTERING_KING_RULES.iter().find(|rule| value.starts_with(rule.0));
                settings.game.get_or_insert_default().0 = rule.map(|rule| rule.1).unwrap_or_default();
            }
            _ => {}
        }
    }

    /// Readies the members for a game. One that failed in the last game gets another chance.
    fn ready_members(&mut self, now: Instant) {
        let is_first = matches!(self.state, CouncilState::NotStarted);
        for Voter { engine, is_loading, .. } in &mut self.voters {
            if engine.is_gone() {
                engine.restart();
            }
            let settings = EngineSettings { saved: engine.launch().saved.clone(), ..self.settings.clone() };
            if is_first || engine.settings != settings {
                engine.configure(settings);
            }
            engine.session.new_game(now);
            *is_loading = true;
        }
        self.state = CouncilState::Loading;
    }

    fn go(&mut self, words: &str, now: Instant) {
        let go = Go::parse(words);
        match self.history.moves().last() {
            _ if go.mate => self.say(format_args!("checkmate notimplemented")),
            Some(&guess) if words.starts_with("ponder") => {
                let mut before = self.history.clone();
                let ponder = Go { ponder: Some(guess), ..go.clone() };
                before.truncate(before.moves().len() - 1);
                for engine in self.running_members() {
                    engine.session.search(&before, &ponder, now);
                }
                self.state = CouncilState::Pondering(go);
            }
            _ => self.open_vote(&go, now),
        }
    }

    fn open_vote(&mut self, go: &Go, now: Instant) {
        let position = *self.history.position();
        let mut ballots = Vec::new();
        for Voter { engine, weight, .. } in &mut self.voters {
            let stance = if engine.is_gone() { Stance::Out } else { Stance::Thinking(None) };
            if stance != Stance::Out {
                engine.session.search(&self.history, go, now);
            }
            ballots.push(Ballot { member: engine.handle().name(), weight: *weight, stance, line: None });
        }
        self.state = CouncilState::Voting(Box::new(Voting {
            vote: Vote { position, rule: self.rule, ballots, result: None },
            guesses: vec![None; self.voters.len()],
            foul: "resign".to_owned(),
            // One member that hangs must not use up the clock of all.
            timer: go.times.map(|times| Box::pin(sleep(times.longest_thought(position.turn())))),
            urgency: Urgency::None,
            is_shown: false,
        }));
    }

    fn hurry(&mut self, now: Instant) {
        if let CouncilState::Voting(voting) = &mut self.state
            && voting.urgency == Urgency::None
        {
            voting.urgency = Urgency::Stopped;
            voting.timer = Some(Box::pin(sleep(MEMBER_STOP_WAIT)));
            for engine in self.running_members() {
                engine.session.stop(now);
            }
        }
    }

    /// Answers, and stops those who are still thinking.
    fn answer(&mut self, words: &str, now: Instant) {
        self.say(format_args!("bestmove {words}"));
        for engine in self.running_members() {
            engine.session.cancel(now);
        }
        self.state = CouncilState::Idle;
    }

    /// Hears the members, and gives `take` what the council has to say. Tells whether there was anything.
    pub fn read(&mut self, cx: &mut Context<'_>, mut take: impl FnMut(&[u8], Instant, bool)) -> bool {
        if !matches!(self.state, CouncilState::NotStarted) {
            self.poll_timer(cx);
            for index in 0..self.voters.len() {
                while let Poll::Ready(event) = self.voters[index].engine.poll_next(cx) {
                    self.hear(index, event);
                }
                let member = self.voters[index].engine.handle();
                if matches!(member.state(), EngineState::Starting { overdue: true, .. }) {
                    member.give_up();
                }
            }
            self.conclude();
        }
        let output = std::mem::take(&mut self.output);
        let now = Instant::now();
        for line in output.lines() {
            take(line.as_bytes(), now, true);
        }
        !output.is_empty()
    }

    fn poll_timer(&mut self, cx: &mut Context<'_>) {
        while let CouncilState::Voting(voting) = &mut self.state
            && voting.timer.take_if(|timer| timer.as_mut().poll(cx).is_ready()).is_some()
        {
            match voting.urgency {
                Urgency::None => self.hurry(Instant::now()),
                _ => voting.urgency = Urgency::Overdue,
            }
        }
    }

    fn hear(&mut self, index: usize, event: EngineEvent) {
        if matches!(event, EngineEvent::Ready | EngineEvent::Failed(_)) {
            self.voters[index].is_loading = false;
        }
        if let EngineEvent::Failed(failure) = &event {
            self.say(format_args!("info string {}", one_line(&failure.explanation)));
            let warning =
                Warning::MemberLeft { council: self.handle.name(), cause: failure.explanation.clone() };
            self.context.tell(&self.handle, EngineNotice::Warning(warning));
        }
        let CouncilState::Voting(voting) = &mut self.state else { return };
        let session = &self.voters[index].engine.session;
        let ballot = &mut voting.vote.ballots[index];
        let impasse = self.settings.game.unwrap_or_default().0;
        ballot.stance = match event {
            _ if !ballot.is_awaited() => return,
            EngineEvent::Thinking(thinking)
                if session.has_begun() && thinking.position == voting.vote.position =>
            {
                ballot.line = thinking.lines.first().cloned();
                Stance::Thinking(
                    ballot.line.as_ref().and_then(|line| line.moves.first().copied()).map(Proposal::Move),
                )
            }
            EngineEvent::Finished { answer: Answer::Move { mv, ponder }, .. } => {
                ballot.line = session.line_for(mv);
                voting.guesses[index] = ponder;
                Stance::Voted(Proposal::Move(mv))
            }
            EngineEvent::Finished { answer: Answer::Resign, .. } => Stance::Voted(Proposal::Resign),
            EngineEvent::Finished { answer: Answer::Win, .. }
                if self.history.declaration(impasse) != Declaration::Loses =>
            {
                Stance::Voted(Proposal::Declare)
            }
            EngineEvent::Finished { answer, .. } => {
                voting.foul = if let Answer::Illegal(written) = answer { written } else { "win".to_owned() };
                Stance::Out
            }
            EngineEvent::Failed(_) => Stance::Out,
            _ => return,
        };
        voting.is_shown = false;
    }

    /// Says what has come of the members' latest answers.
    fn conclude(&mut self) {
        let is_empty = self.is_empty();
        let voting = match &mut self.state {
            CouncilState::Loading if !is_empty && self.voters.iter().all(|voter| !voter.is_loading) => {
                self.state = CouncilState::Idle;
                self.say(format_args!("readyok"));
                return;
            }
            CouncilState::Voting(voting) => voting,
            _ => return,
        };
        let vote = &mut voting.vote;
        let winner = vote.settled().or_else(|| vote.leading().filter(|_| voting.urgency == Urgency::Overdue));
        if let Some(winner) = winner {
            vote.close(winner);
        }
        if std::mem::replace(&mut voting.is_shown, true) && winner.is_none() {
            return;
        }
        let answer = match (vote.result, winner.and_then(|winner| voting.guesses[winner])) {
            (Some(Proposal::Move(mv)), Some(guess)) => Some(format!("{mv} ponder {guess}")),
            (Some(Proposal::Move(mv)), None) => Some(mv.to_string()),
            (Some(Proposal::Resign), _) => Some("resign".to_owned()),
            (Some(Proposal::Declare), _) => Some("win".to_owned()),
            (None, _) => {
                (!is_empty && !vote.ballots.iter().any(Ballot::is_awaited)).then(|| voting.foul.clone())
            }
        };
        let line = winner.or_else(|| vote.leading()).and_then(|index| vote.ballots[index].line.clone());
        self.handle.status().vote = Some(Arc::new(vote.clone()));
        self.context.changes.report();
        if let Some(line) = line {
            self.inform(&line);
        }
        if let Some(answer) = answer {
            self.answer(&answer, Instant::now());
        }
    }

    /// Gives a member's line as the council's.
    fn inform(&mut self, line: &PvLine) {
        let turn = self.history.position().turn();
        let words = [
            line.depth.map(|depth| format!(" depth {depth}")),
            line.nodes.map(|nodes| format!(" nodes {nodes}")),
            line.score.map(|score| format!(" score {}", score_words(score, line.bound, turn))),
            line.moves.first().map(|_| " pv".to_owned()),
        ];
        let words: String =
            words.into_iter().flatten().chain(line.moves.iter().map(|mv| format!(" {mv}"))).collect();
        self.say(format_args!("info{words}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_told_the_move_number_that_the_council_was_told() {
        let start = "sfen 4k4/9/9/9/9/9/9/9/4K4 b G 41";
        let mut game = game_of(&format!("{start} moves 5i5h 5a5b")).unwrap();
        assert_eq!(game.usi(), format!("{start} moves 5i5h 5a5b"));

        // As for pondering, which begins a move earlier.
        game.truncate(1);
        assert_eq!(game.usi(), format!("{start} moves 5i5h"));
        assert_eq!(game_of("startpos moves 7g7f 3c3d 2g2f").unwrap().moves().len(), 3);
    }
}
