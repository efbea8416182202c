//! The engine doctor. It tries an engine on each part of USI, says what it finds in plain words, and learns
//! the engine's dialect.
//!
//! Two copies of the engine share the checks, and one that crashes or hangs is replaced for the next check.

mod check;
mod extensions;
mod limits;
mod manners;
mod positions;
mod report;
mod searching;
mod tested_engine;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

pub use self::check::Check;
use self::report::Assessment;
pub use self::report::{CheckResult, CheckStatus, DoctorReport};
use self::tested_engine::TestedEngine;
use crate::config::Launch;
use crate::engine::{EngineContext, lock};
use komadai_core::tr;
use komadai_core::usi::{Identity, Quirk};

/// These go in this order to the first copy, since each depends on what the earlier ones found.
const IN_ORDER: [Check; 10] = [
    Check::Handshake,
    Check::Options,
    Check::Loading,
    Check::Movetime,
    Check::Byoyomi,
    Check::Increment,
    Check::Clocks,
    Check::MateScore,
    Check::Mated,
    Check::Quit,
];

/// These have no search of their own: every search is watched for them.
const WATCHED: [Check; 5] =
    [Check::LegalMoves, Check::LegalLines, Check::DoubleBestmove, Check::StaleInfo, Check::Output];

pub struct Doctor {
    launch: Launch,
    context: Arc<EngineContext>,
    observations: Mutex<Observations>,
}

/// What both copies have shown so far.
#[derive(Default)]
struct Observations {
    waiting: VecDeque<Check>,
    findings: Vec<CheckResult>,
    /// The first sign of trouble for each of the watched checks.
    first_faults: Vec<CheckResult>,
    identity: Option<Identity>,
    answers: u32,
    silences: u32,
    has_given_a_line: bool,
    ignores_stop: bool,
}

impl Observations {
    /// An engine that fails at every search has no quirk with any one kind, and no limit can be kept for
    /// one that cannot be stopped.
    fn can_remedy(&self, quirk: Quirk) -> bool {
        self.answers > 0 && !(self.ignores_stop && matches!(quirk, Quirk::NoNodes | Quirk::NoDepth))
    }

    fn quirks(&self) -> impl Iterator<Item = Quirk> {
        self.findings.iter().filter_map(|finding| finding.quirk).filter(|&quirk| self.can_remedy(quirk))
    }
}

impl Doctor {
    pub fn new(launch: Launch, context: Arc<EngineContext>) -> Self {
        let waiting =
            Check::all().filter(|check| !IN_ORDER.contains(check) && !WATCHED.contains(check)).collect();
        Self {
            launch,
            context,
            observations: Mutex::new(Observations { waiting, ..Observations::default() }),
        }
    }

    fn observations(&self) -> MutexGuard<'_, Observations> {
        lock(&self.observations)
    }

    /// What has been found so far.
    pub fn report(&self) -> DoctorReport {
        let observations = self.observations();
        let mut findings = observations.findings.clone();
        findings.sort_by_key(|finding| finding.check);
        let worked_around = self.launch.dialect.quirks_of(&observations.identity.clone().unwrap_or_default());
        for finding in &mut findings {
            finding.quirk.take_if(|quirk| !observations.can_remedy(*quirk));
            let Some(quirk) = finding.quirk else { continue };
            finding.detail = if worked_around.contains(&quirk) {
                finding.verdict = CheckStatus::Warn;
                tr!("doctor-worked-around", finding = finding.detail, remedy = quirk)
            } else {
                tr!("doctor-remedy", finding = finding.detail, remedy = quirk)
            };
        }
        let named =
            observations.identity.as_ref().map(|identity| &identity.name).filter(|name| !name.is_empty());
        let engine = named.filter(|_| self.launch.identity.is_none()).unwrap_or(&self.launch.name).clone();
        DoctorReport {
            engine,
            identity: observations.identity.clone(),
            findings,
            quirks: observations.quirks().collect(),
        }
    }

    pub async fn examine(&self) {
        let first = async {
            let mut engine = TestedEngine::new(self, "first");
            for check in IN_ORDER {
                self.run(check, &mut engine).await;
            }
            self.run_waiting(&mut engine).await;
        };
        // Some engines cannot run twice at once. The first copy then does it all.
        let second = async {
            let mut engine = TestedEngine::new(self, "second");
            if engine.ensure_running().await.is_ok() {
                self.run_waiting(&mut engine).await;
            }
        };
        tokio::join!(first, second);
        let observations = &mut *self.observations();
        for check in WATCHED {
            let note = match check {
                _ if observations.answers == 0 => Assessment::skip(tr!("doctor-no-search")),
                Check::LegalMoves => Assessment::pass(tr!("doctor-moves-pass")),
                Check::DoubleBestmove => Assessment::pass(tr!("doctor-double-pass")),
                Check::Output if !observations.has_given_a_line => Assessment::warn(tr!("doctor-no-info")),
                _ if !observations.has_given_a_line => Assessment::skip(tr!("doctor-no-lines")),
                Check::LegalLines => Assessment::pass(tr!("doctor-lines-pass")),
                Check::StaleInfo => Assessment::pass(tr!("doctor-stale-pass")),
                _ => Assessment::pass(tr!("doctor-output-pass")),
            };
            let fault = observations.first_faults.iter().find(|fault| fault.check == check).cloned();
            observations.findings.push(fault.unwrap_or_else(|| note.about(check, &[])));
        }
        self.context.changes.report();
    }

    async fn run_waiting(&self, engine: &mut TestedEngine<'_>) {
        let next = || self.observations().waiting.pop_front();
        while let Some(check) = next() {
            self.run(check, engine).await;
        }
        engine.end().await;
    }

    async fn run(&self, check: Check, engine: &mut TestedEngine<'_>) {
        let is_hopeless = {
            let observations = self.observations();
            observations.answers == 0
                && observations.silences >= 2
                && ![Check::Quit, Check::EndOfInput].contains(&check)
        };
        let note = match check {
            Check::Handshake => engine.handshake().await,
            Check::Options => engine.options(),
            Check::Loading => engine.loading().await,
            _ if is_hopeless => Err(Assessment::skip(tr!("doctor-no-search"))),
            _ if engine.ensure_running().await.is_err() => Err(Assessment::skip(tr!("doctor-not-started"))),
            _ => engine.try_on(check).await,
        };
        let finding = note.unwrap_or_else(|note| note).about(check, &std::mem::take(&mut engine.log));
        self.observations().findings.push(finding);
        self.context.changes.report();
    }
}

impl TestedEngine<'_> {
    async fn try_on(&mut self, check: Check) -> Result<Assessment, Assessment> {
        self.log.clear();
        match check {
            Check::Movetime => self.movetime().await.map_err(Assessment::blaming(Quirk::NoMovetime)),
            Check::Byoyomi => self.byoyomi().await,
            Check::Increment => self.increment().await.map_err(Assessment::blaming(Quirk::NoIncrement)),
            Check::Clocks => self.clocks().await,
            Check::Nodes => self.nodes().await.map_err(Assessment::blaming(Quirk::NoNodes)),
            Check::Depth => self.depth().await.map_err(Assessment::blaming(Quirk::NoDepth)),
            Check::Searchmoves => self.searchmoves().await.map_err(Assessment::blaming(Quirk::NoSearchmoves)),
            Check::MultiPv => self.multipv().await,
            Check::Stop => self.infinite().await,
            Check::IdleStop => self.idle_stop().await,
            Check::Ponder => self.ponder().await.map_err(Assessment::blaming(Quirk::NoPonder)),
            Check::MateSearch => self.mate_search().await,
            Check::MateScore => self.mate_score().await,
            Check::Mated => self.mated().await,
            Check::Declaration => self.declaration().await,
            Check::Drops => self.drops().await,
            Check::NoKing => self.no_king().await,
            Check::Extension(extension) => self.extension(extension).await,
            Check::Quit => self.quit().await,
            Check::EndOfInput => self.end_of_input().await,
            _ => unreachable!("{check:?} needs no search of its own"),
        }
    }
}
