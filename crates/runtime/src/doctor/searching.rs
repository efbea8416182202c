//! One search by the engine under test, watched for illegal, doubled and stale lines.

use std::time::{Duration, Instant};

use komadai_core::shogi::{Color, History, Move, Position, Score};
use komadai_core::tr;
use komadai_core::usi::{Answer, Info, STOP_WAIT, Tag, Words};

use super::tested_engine::{TestedEngine, ms};
use super::{Assessment, Check};

/// An odd opening with no capture, which is in no book and has no drop to misread.
const OPENING: &str = "startpos moves 9g9f 1c1d 5i5h 5a5b 7g7f 3c3d 6g6f 4c4d 3i3h 7a7b 2g2f 8c8d";
/// Every engine takes byoyomi.
pub(super) const QUICK: &str = "btime 0 wtime 0 byoyomi 200";
/// How long a second `bestmove` is waited for.
const LINGER: Duration = Duration::from_millis(30);
/// More lines than this in one short search cost the engine time.
const FLOOD: u64 = 2_000;

pub(super) struct TestSearch {
    pub history: History,
    pub tag: Tag,
    began: Instant,
    pub answer: Option<Answer>,
    /// Until the answer, or until it was given up.
    pub elapsed: Duration,
    /// How long after `go` it was sent `stop`.
    pub stopped: Option<Duration>,
    /// An illegal move that repeats the last answer, and so may be a late duplicate.
    suspect: Option<String>,
    may_pass: bool,
    infos: u64,
    stderr_before: u64,
    pub lines: u64,
    /// A line or the answer lacked the id.
    pub lacks_id: bool,
    /// It may go on after its answer, and has sent this many lines in doing so.
    pub ponder_lines: Option<u64>,
    pub nodes: u64,
    pub depth: u32,
    pub ranks: u64,
    pub score: Option<Score>,
}

impl TestSearch {
    pub fn played(&self) -> Option<Move> {
        if let Some(Answer::Move { mv, .. }) = self.answer { Some(mv) } else { None }
    }
}

pub(super) fn opening(turn: Color) -> History {
    position(&format!("{OPENING}{}", turn.pick("", " 1g1f")))
}

pub(super) fn position(text: &str) -> History {
    text.parse().expect("the doctor's own positions are legal")
}

/// The first word of a line that has the form of a move, and cannot be played.
fn illegal_move(pv: &[u8], mut position: Position) -> Option<Move> {
    Words::new(pv).map_while(Move::from_usi).find(|&mv| position.play(mv).is_err())
}

impl TestedEngine<'_> {
    /// The opening with the other side to move than last time, so that no old line can pass for a new one.
    pub fn next_opening(&self) -> History {
        opening(self.previous.as_ref().map_or(Color::Black, |(history, _)| !history.position().turn()))
    }

    pub fn begin(&mut self, history: History, words: &str) -> TestSearch {
        let tag = self.send_position(&history);
        self.send(&format!("go{tag} {words}"));
        let began = Instant::now();
        let stderr_before = self.stderr_lines();
        let may_pass = matches!(words, "book" | "declarewin");
        TestSearch {
            history,
            tag,
            began,
            answer: None,
            elapsed: Duration::ZERO,
            stopped: None,
            suspect: None,
            may_pass,
            infos: 0,
            stderr_before,
            lines: 0,
            lacks_id: false,
            ponder_lines: None,
            nodes: 0,
            depth: 0,
            ranks: 0,
            score: None,
        }
    }

    /// A whole search, which is stopped if it takes longer than `most`.
    pub async fn search(
        &mut self,
        history: History,
        words: &str,
        most: Duration,
    ) -> Result<TestSearch, Assessment> {
        let mut trial = self.begin(history, words);
        self.wait(&mut trial, most).await?;
        self.finish(&mut trial).await?;
        Ok(trial)
    }

    pub async fn quick_search(
        &mut self,
        history: History,
        more_words: &str,
    ) -> Result<TestSearch, Assessment> {
        self.search(history, format!("{QUICK} {more_words}").trim_end(), ms(700)).await
    }

    /// Listens until the answer, for `time` at most.
    pub async fn wait(&mut self, trial: &mut TestSearch, time: Duration) -> Result<(), Assessment> {
        let deadline = Instant::now() + time;
        while trial.answer.is_none() {
            let line = self.hear(deadline).await?;
            trial.elapsed = trial.began.elapsed();
            let Some(line) = line else { break };
            self.judge(trial, &line);
        }
        Ok(())
    }

    /// Goes on listening after the answer.
    pub async fn linger(&mut self, trial: &mut TestSearch, time: Duration) -> Result<(), Assessment> {
        let deadline = Instant::now() + time;
        while let Some(line) = self.hear(deadline).await? {
            self.judge(trial, &line);
        }
        Ok(())
    }

    /// Stops the search unless it is over. An engine that does not answer is ended.
    pub async fn finish(&mut self, trial: &mut TestSearch) -> Result<(), Assessment> {
        if trial.answer.is_none() {
            trial.stopped = Some(trial.began.elapsed());
            self.send(&format!("stop{}", trial.tag));
            let is_known_deaf = self.doctor.observations().ignores_stop;
            self.wait(trial, if is_known_deaf { STOP_WAIT / 6 } else { STOP_WAIT }).await?;
        }
        if let Some(written) = trial.suspect.take() {
            match trial.answer {
                Some(_) => {
                    self.note_fault(Check::DoubleBestmove, Assessment::fail(tr!("doctor-late-double")), None)
                }
                None => self.accept(trial, Answer::Illegal(written)),
            }
        }
        if trial.infos > FLOOD {
            self.note_fault(
                Check::Output,
                Assessment::warn(tr!("doctor-flood", lines = trial.infos, ms = trial.elapsed.as_millis())),
                None,
            );
        }
        if trial.answer.is_none() {
            self.doctor.observations().silences += 1;
            self.end().await;
            return Err(Assessment::fail(tr!("doctor-no-answer")));
        }
        self.linger(trial, LINGER).await?;
        if let lines @ FLOOD.. = self.stderr_lines().saturating_sub(trial.stderr_before) {
            self.note_fault(Check::Output, Assessment::warn(tr!("doctor-chatter", lines = lines)), None);
        }
        self.previous = Some((trial.history.clone(), trial.played()));
        Ok(())
    }

    fn judge(&mut self, trial: &mut TestSearch, line: &str) {
        let mended = line.replace('@', "*");
        let mut words = Words::new(mended.as_bytes());
        let kind = words.next().unwrap_or_default();
        let id = words.id();
        let is_foreign = trial.tag.0.is_some() && id.is_some() && id != trial.tag.0;
        match kind {
            // To check every line of a flood would hold up the engine, and make it look slow.
            b"info" if trial.infos > FLOOD => trial.infos += 1,
            b"info" => {
                let info = Info::parse(words, trial.history.position());
                trial.lacks_id |= info.has_line() && id != trial.tag.0;
                self.judge_info(trial, &info, is_foreign, line);
            }
            b"bestmove" | b"checkmate" if is_foreign || trial.answer.is_some() => {
                self.note_fault(Check::DoubleBestmove, Assessment::fail(tr!("doctor-double")), None);
            }
            b"bestmove" => {
                trial.lacks_id |= id != trial.tag.0;
                self.writes_at |= mended != line;
                let last = self.previous.as_ref().and_then(|previous| previous.1);
                match Answer::of_bestmove(words, trial.history.position()) {
                    Answer::Illegal(written) if last.is_some_and(|mv| mv.to_string() == written) => {
                        trial.suspect = Some(written)
                    }
                    answer => self.accept(trial, answer),
                }
            }
            b"checkmate" => self.accept(trial, Answer::of_checkmate(words, trial.history.position())),
            _ => {}
        }
    }

    fn accept(&mut self, trial: &mut TestSearch, answer: Answer) {
        if let Answer::Illegal(written) = &answer
            && !(trial.may_pass && written == "pass")
        {
            self.note_fault(
                Check::LegalMoves,
                Assessment::fail(tr!("doctor-illegal-move", text = written)),
                None,
            );
        }
        self.doctor.observations().answers += 1;
        trial.answer = Some(answer);
    }

    fn judge_info(&mut self, trial: &mut TestSearch, info: &Info<'_>, is_foreign: bool, line: &str) {
        trial.infos += 1;
        trial.nodes = trial.nodes.max(info.nodes.unwrap_or(0));
        if !info.has_line() {
            return;
        }
        let position = trial.history.position();
        let is_old = !info.fits(position)
            && self.previous.as_ref().is_some_and(|(history, _)| info.fits(history.position()));
        if is_foreign || is_old || trial.answer.is_some() && trial.ponder_lines.is_none() {
            let detail =
                if is_foreign || is_old { tr!("doctor-stale") } else { tr!("doctor-info-after-answer") };
            self.note_fault(Check::StaleInfo, Assessment::fail(detail), Some(line));
            return;
        }
        if let Some(mv) = illegal_move(info.pv, *position) {
            self.note_fault(
                Check::LegalLines,
                Assessment::fail(tr!("doctor-illegal-line", text = mv)),
                Some(line),
            );
        }
        if trial.answer.is_some() {
            if let Some(count) = &mut trial.ponder_lines {
                *count += 1;
            }
            return;
        }
        self.doctor.observations().has_given_a_line = true;
        trial.lines += 1;
        trial.depth = trial.depth.max(info.depth.unwrap_or(0));
        trial.ranks = trial.ranks.max(info.multipv.unwrap_or(1));
        trial.score = info.score.filter(|_| info.multipv.unwrap_or(1) == 1).or(trial.score);
        // The latest line stays in the log, as evidence of how far the search had gone.
        self.log.pop_if(|last| last.starts_with("< info"));
        self.log.push(format!("< {line}"));
    }
}
