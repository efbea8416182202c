//! Checks of the extensions that an engine announces, or that are switched on for it.

use komadai_core::shogi::{History, Move, Square};
use komadai_core::tr;
use komadai_core::usi::{AnalyzeCommand, Answer, Drawing, Extension, MoveDifference, STANDARD_COMMANDS};

use super::Assessment;
use super::positions::DECLARABLE;
use super::searching::{QUICK, position};
use super::tested_engine::{TestedEngine, ms};

/// It has a pinned piece, optional and forced promotions, and a file with a pawn.
const TRICKY: &str = "7nk/2P6/L1S3G2/1N7/4r4/9/4B3P/9/4K4 b PLN";
const PAWN_MATE: &str = "7nk/9/7G1/9/9/9/4P4/9/4K4 b PL";
const MOST_COMMANDS: usize = 30;

fn in_a_row(moves: &[Move]) -> String {
    if moves.is_empty() {
        "-".to_owned()
    } else {
        moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
    }
}

fn is_pass(answer: &Option<Answer>) -> bool {
    matches!(answer, Some(Answer::Illegal(written)) if written == "pass")
}

fn passes_if(is_right: bool, pass: String, fail: String) -> Result<Assessment, Assessment> {
    Ok(if is_right { Assessment::pass(pass) } else { Assessment::fail(fail) })
}

impl TestedEngine<'_> {
    pub async fn extension(&mut self, extension: Extension) -> Result<Assessment, Assessment> {
        match extension {
            _ if !self.extensions.has(extension) => Err(Assessment::skip(tr!("doctor-unannounced"))),
            Extension::ListCommands => self.list_commands().await,
            Extension::Id => self.id().await,
            Extension::IgnoreMoves => self.ignoremoves().await,
            Extension::Book => self.book().await,
            Extension::DeclareWin => self.declarewin().await,
            Extension::FreePonder => self.freeponder().await,
            Extension::LegalMoves => self.legalmoves().await,
            Extension::AnalyzeCommands => self.analyze_commands().await,
        }
    }

    async fn list_commands(&mut self) -> Result<Assessment, Assessment> {
        let count = self.query(Extension::ListCommands.word(), "").await?.len();
        Ok(Assessment::pass(tr!("doctor-list-pass", count = count)))
    }

    async fn id(&mut self) -> Result<Assessment, Assessment> {
        let mut trial = self.begin(self.next_opening(), "infinite");
        self.wait(&mut trial, ms(100)).await?;
        let was_searching = trial.answer.is_none();
        self.send(&format!("stop id={}", self.ids + 1_000));
        self.wait(&mut trial, ms(200)).await?;
        let obeyed = was_searching && trial.answer.is_some();
        self.finish(&mut trial).await?;
        let faults =
            [trial.lacks_id.then(|| tr!("doctor-id-missing")), obeyed.then(|| tr!("doctor-id-foreign-stop"))];
        Ok(Assessment::of_faults(faults, tr!("doctor-id-pass")))
    }

    async fn ignoremoves(&mut self) -> Result<Assessment, Assessment> {
        for kept in [1, 0] {
            let history = self.next_opening();
            let moves: Vec<_> = history.position().legal_moves().collect();
            let trial =
                self.quick_search(history, &format!("ignoremoves {}", in_a_row(&moves[kept..]))).await?;
            if trial.played() != moves[..kept].first().copied() {
                return Err(Assessment::fail(tr!("doctor-ignoremoves-wrong")));
            }
        }
        Ok(Assessment::pass(tr!("doctor-ignoremoves-pass")))
    }

    async fn ask(&mut self, history: History, question: &str) -> Result<Option<Answer>, Assessment> {
        Ok(self.search(history, question, ms(1_000)).await?.answer)
    }

    async fn book(&mut self) -> Result<Assessment, Assessment> {
        let known = self.ask(History::default(), "book").await?;
        let is_right = (is_pass(&known) || matches!(known, Some(Answer::Move { .. })))
            && is_pass(&self.ask(position(TRICKY), "book").await?);
        passes_if(is_right, tr!("doctor-book-pass"), tr!("doctor-book-wrong"))
    }

    async fn declarewin(&mut self) -> Result<Assessment, Assessment> {
        let is_right = self.ask(position(DECLARABLE), "declarewin").await? == Some(Answer::Win)
            && is_pass(&self.ask(self.next_opening(), "declarewin").await?);
        passes_if(is_right, tr!("doctor-declarewin-pass"), tr!("doctor-declarewin-wrong"))
    }

    async fn freeponder(&mut self) -> Result<Assessment, Assessment> {
        self.set_option("USI_Ponder", "true");
        let mut trial = self.begin(self.next_opening(), QUICK);
        trial.ponder_lines = Some(0);
        self.wait(&mut trial, ms(700)).await?;
        self.finish(&mut trial).await?;
        self.linger(&mut trial, ms(200)).await?;
        // Lines that cross the `position` come before `readyok`.
        self.send_position(&History::default());
        self.set_option("USI_Ponder", "false");
        self.ready().await?;
        let count = trial.ponder_lines.unwrap_or(0);
        self.linger(&mut trial, ms(300)).await?;
        if trial.ponder_lines > Some(count) {
            self.end().await;
        }
        passes_if(
            trial.ponder_lines == Some(count),
            tr!("doctor-freeponder-pass", count = count),
            tr!("doctor-freeponder-endless"),
        )
    }

    async fn legalmoves(&mut self) -> Result<Assessment, Assessment> {
        for history in [self.next_opening(), position(TRICKY), position(PAWN_MATE)] {
            self.log.clear();
            self.send_position(&history);
            let reply = self.query(Extension::LegalMoves.word(), "").await?;
            let difference = MoveDifference::read(&reply, history.position())
                .map_err(|error| Assessment::fail(error.to_string()))?;
            let detail = tr!(
                "doctor-legalmoves-differ",
                missing = in_a_row(&difference.missing),
                illegal = in_a_row(&difference.illegal)
            );
            if !difference.is_none() {
                // Many engines leave out moves that no one would play, such as a pawn's refusal to promote.
                return Err(if difference.illegal.is_empty() {
                    Assessment::warn(detail)
                } else {
                    Assessment::fail(detail)
                });
            }
        }
        Ok(Assessment::pass(tr!("doctor-legalmoves-pass")))
    }

    async fn analyze_commands(&mut self) -> Result<Assessment, Assessment> {
        let (commands, fault) =
            AnalyzeCommand::list(&self.query(Extension::AnalyzeCommands.word(), "").await?);
        fault.map_or(Ok(()), |fault| Err(Assessment::fail(fault.to_string())))?;
        let history = self.next_opening();
        let mut tried = 0;
        // What text a command expects cannot be known.
        let filled =
            commands.iter().filter_map(|command| Some((command, command.filled(Square::new(7, 6), None)?)));
        for (command, line) in filled.take(MOST_COMMANDS) {
            let (word, arguments) = line.split_once(' ').unwrap_or((&line, ""));
            let fail = |cause: String| {
                Assessment::fail(tr!("doctor-command-wrong", label = command.label, cause = cause))
            };
            if STANDARD_COMMANDS.contains(&word) {
                return Err(fail(tr!("doctor-command-standard", word = word)));
            }
            self.log.clear();
            self.send_position(&history);
            let reply = self.query(word, arguments).await?;
            Drawing::read(command.kind, &reply, history.position())
                .map_err(|error| fail(error.to_string()))?;
            tried += 1;
        }
        Ok(Assessment::pass(tr!("doctor-commands-pass", all = commands.len(), tried = tried)))
    }
}
