//! An entrant's process: started, checked against its options, and readied for the next game.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use komadai_core::tr;
use komadai_core::usi::{EngineSettings, Identity, Phase};
use komadai_runtime::config::{Launch, Warning};
use komadai_runtime::engine::{
    Engine, EngineContext, EngineEvent, EngineHandle, EngineNotice, EngineState, Retention,
};
use komadai_runtime::play::Watchdog;

use super::Shown;
use super::logbook::Logbook;
use crate::spsa::Variant;
use crate::{Error, Plan};

/// What a console keeps of a game in case it goes wrong, where no transcript is asked for.
const EVIDENCE_BYTES: usize = 256 << 10;

/// What all the games of a run share.
#[derive(Clone)]
pub struct Hall {
    pub plan: Arc<Plan>,
    pub shown: Arc<Shown>,
    pub watchdog: Arc<Watchdog>,
    pub context: Arc<EngineContext>,
}

pub struct Contestant {
    pub entrant: usize,
    pub engine: Box<Engine>,
    pub stage: Stage,
    pub logbook: Logbook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Fresh,
    /// It has its options, and will need this many megabytes.
    Configured(u64),
    HasPlayed,
}

/// Nobody is there to be asked whether to wait longer. An engine gets more time only if we have just stalled.
fn lose_patience(engine: &EngineHandle, message: String, watchdog: &Watchdog, shown: &Shown) {
    let lately = Instant::now().checked_sub(Watchdog::THRESHOLD);
    if lately.is_some_and(|since| watchdog.stalled(since) != Some(Duration::ZERO)) {
        return engine.wait_longer();
    }
    if engine.state() == EngineState::Searching {
        shown.warn(tr!("cli-told-to-stop", message = message));
    }
    engine.give_up();
}

/// Takes from each entrant's `idle` engines until they fit in `room`, first from those that have the most.
pub fn surplus(mut idle: Vec<&mut Vec<Contestant>>, room: usize) -> Vec<Contestant> {
    let count: usize = idle.iter().map(|engines| engines.len()).sum();
    (room..count).filter_map(|_| idle.iter_mut().max_by_key(|engines| engines.len())?.pop()).collect()
}

/// Whether the engine will play from a book of its own.
fn has_own_book(identity: &Identity, settings: &EngineSettings) -> bool {
    let values = settings.resolve(identity);
    let value = |name: &str| {
        let option = identity.option(name)?;
        values
            .iter()
            .find(|(name, _)| *name == option.name)
            .map(|(_, value)| value.clone())
            .or(option.default_value())
    };
    let switch = value("USI_OwnBook").or_else(|| value("OwnBook")).map(|value| value == "true");
    let file =
        value("BookFile").or_else(|| value("Book_File")).map(|file| !["no_book", ""].contains(&&*file));
    switch.or(file) == Some(true) && file != Some(false)
}

impl Hall {
    pub fn new(plan: Arc<Plan>, shown: Arc<Shown>) -> Self {
        let watchdog = Watchdog::start();
        let listener = (watchdog.clone(), shown.clone());
        let mut context = EngineContext::new(move |engine, notice| match notice {
            EngineNotice::Overdue(message) => lose_patience(engine, message, &listener.0, &listener.1),
            EngineNotice::Warning(warning) => listener.1.warn(warning),
        });
        context.host.clone_from(&shown.service.host);
        Self { plan, shown, watchdog, context: Arc::new(context) }
    }

    /// Its process starts when it is first greeted.
    pub fn summon(&self, entrant: usize) -> Contestant {
        let launch = &self.plan.config.entrants[entrant].launch;
        let logging = self.plan.config.logging;
        let engine = Engine::new(launch.clone(), &launch.name, self.context.clone());
        let bytes = if logging.transcripts { logging.most_bytes } else { EVIDENCE_BYTES };
        engine.handle().console().retain(Retention { lines: bytes / 32, bytes, info: logging.info });
        Contestant { entrant, engine: Box::new(engine), stage: Stage::Fresh, logbook: Logbook::default() }
    }

    /// Waits until a fresh engine has declared its options and has been sent its values, or has failed.
    /// Values that it cannot take are an error in the config, and no fault of the engine's.
    pub async fn greet(&self, contestant: &mut Contestant) -> Result<(), Error> {
        while contestant.stage == Stage::Fresh && contestant.failure().is_none() {
            if let EngineEvent::Identified(identity) = contestant.engine.next().await {
                let settings = self.settings(contestant.entrant, &identity)?;
                let is_here = contestant.engine.launch().program.ssh.is_none();
                contestant.stage = Stage::Configured(if is_here { settings.hash_mb(&identity) } else { 0 });
                contestant.engine.configure(settings);
            }
        }
        Ok(())
    }

    fn settings(&self, entrant: usize, identity: &Identity) -> Result<EngineSettings, Error> {
        let config = &self.plan.config;
        let mut doubts = Vec::new();
        let entrant = &config.entrants[entrant];
        let given = entrant
            .options
            .fit(identity, &config.rules, &mut doubts)
            .map_err(|cause| Error::at(entrant.name(), cause))?;
        for misfit in doubts {
            self.shown.warn(tr!("warning-misfit-sent", engine = entrant.name(), misfit = misfit));
        }
        let launch = Launch { given, ..entrant.launch.clone() };
        let warnings = Warning::of_launch(&launch, identity).into_iter();
        for warning in warnings.filter(|warning| !matches!(warning, Warning::Misfit { sent: true, .. })) {
            self.shown.warn(warning);
        }
        let mut settings = launch.settings();
        settings.margin =
            launch.margin(&entrant.time_control.limits, entrant.time_control.overtime().grace());
        settings.ponder = settings.given.get("Ponder").is_some_and(|value| value == "true");
        if config.openings.source.is_some()
            && (launch.book.is_some() || launch.own_book || has_own_book(identity, &settings))
        {
            self.shown.warn(tr!("run-own-book", engine = entrant.name()));
        }
        Ok(settings)
    }
}

impl Contestant {
    /// The `isready` that begins a game makes the values take effect.
    pub fn vary(&mut self, variant: &Variant) {
        const CLEAR_HASH: &str = "Clear Hash";
        let has_button =
            self.engine.handle().identity().is_some_and(|known| known.option(CLEAR_HASH).is_some());
        self.engine.session.set_options(&variant.values, Instant::now());
        if variant.clears_hash && has_button {
            self.engine.session.set_option(CLEAR_HASH, None, Instant::now());
        }
    }

    /// What became of it, if it is no longer running.
    pub fn failure(&self) -> Option<String> {
        match self.engine.handle().state() {
            EngineState::Failed(failure) => Some(failure.to_string()),
            _ => None,
        }
    }

    /// Waits until it has ended any search and has been told `gameover`, or has been ended for not doing so.
    pub async fn settle(&mut self) {
        poll_fn(|cx| {
            while self.engine.poll_next(cx).is_ready() {}
            let is_busy = matches!(self.engine.session.phase(), Phase::Stopping | Phase::Ended);
            if is_busy && self.failure().is_none() { Poll::Pending } else { Poll::Ready(()) }
        })
        .await;
    }
}
