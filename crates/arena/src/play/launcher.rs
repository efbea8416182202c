//! Starts the entrants' engines, and checks and sends their options.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use komadai_core::tr;
use komadai_core::usi::{EngineSettings, Identity};
use komadai_runtime::config::{Launch, Warning};
use komadai_runtime::engine::{
    Engine, EngineContext, EngineEvent, EngineHandle, EngineNotice, EngineState, Relay, Retention,
};
use komadai_runtime::play::Watchdog;

use super::loading::LoadingTurns;
use super::process::{EngineProcess, Readiness};
use super::reports::Reported;
use crate::Error;
use crate::config::{Conditions, Entrant};
use crate::game::Variant;
use crate::store::Inputs;

/// What a console keeps of a game in case it goes wrong, where no transcript is asked for.
const EVIDENCE_BYTES: usize = 256 << 10;

/// Where warnings go: into a run's snapshot, or from a worker to its runner.
pub type Warn = Arc<dyn Fn(String) + Send + Sync>;

/// What all the games on one machine share.
pub struct Launcher {
    /// Those that may play here, by their place in the config.
    pub entrants: BTreeMap<usize, Entrant>,
    pub conditions: Conditions,
    /// The engines' files as they were when the run began. A worker has copies, which do not change.
    pub inputs: Option<Arc<Inputs>>,
    pub watchdog: Arc<Watchdog>,
    /// Closing it gives up the games that have not begun, and hurries the engines that quit.
    pub context: Arc<EngineContext>,
    turns: LoadingTurns,
    warn: Warn,
}

/// Nobody is there to be asked whether to wait longer. An engine gets more time only if we have just stalled.
fn on_overdue(engine: &EngineHandle, message: String, watchdog: &Watchdog, warn: &Warn) {
    let lately = Instant::now().checked_sub(Watchdog::THRESHOLD);
    if lately.is_some_and(|since| watchdog.stalled(since) != Some(Duration::ZERO)) {
        return engine.wait_longer();
    }
    if engine.state() == EngineState::Searching {
        warn(tr!("cli-told-to-stop", message = message));
    }
    engine.give_up();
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

impl Launcher {
    /// `host` is the program that has the built-in engine, if that is not this one.
    pub fn new(
        entrants: BTreeMap<usize, Entrant>,
        conditions: Conditions,
        host: Option<PathBuf>,
        warn: Warn,
    ) -> Self {
        let watchdog = Watchdog::start();
        let mut context = EngineContext::new({
            let watchdog = watchdog.clone();
            let warn = warn.clone();
            move |engine, notice| match notice {
                EngineNotice::Overdue(message) => on_overdue(engine, message, &watchdog, &warn),
                EngineNotice::Warning(warning) => warn(warning.to_string()),
            }
        });
        context.host = host;
        context.wait_setting = Some("system.engine_handshake_timeout");
        let turns = LoadingTurns::default();
        Self { entrants, conditions, inputs: None, watchdog, context: Arc::new(context), turns, warn }
    }

    fn warn(&self, warning: impl ToString) {
        (self.warn)(warning.to_string());
    }

    /// Its process starts with its handshake.
    pub fn process(&self, entrant: usize) -> EngineProcess {
        self.process_of(entrant, &self.entrants[&entrant].launch)
    }

    /// One that runs at the other end of `relay`, where the entrant is as `there` says.
    pub fn relayed(&self, entrant: usize, there: Arc<Entrant>, relay: Relay) -> EngineProcess {
        let mut process = self.process_of(entrant, &there.launch);
        process.engine.connect(relay);
        EngineProcess { there: Some(there), ..process }
    }

    fn process_of(&self, entrant: usize, launch: &Launch) -> EngineProcess {
        let logging = self.conditions.logging;
        let engine = Engine::new(launch.clone(), &launch.name, self.context.clone());
        let bytes = if logging.transcripts { logging.most_bytes } else { EVIDENCE_BYTES };
        engine.handle().console().retain(Retention { lines: bytes / 32, bytes, info: logging.info });
        EngineProcess {
            entrant,
            there: None,
            engine: Box::new(engine),
            readiness: Readiness::Fresh,
            reported: Reported::default(),
        }
    }

    /// Waits until a fresh engine has declared its options and has been sent its values, or has failed.
    /// Values that it cannot take are an error in the config, and no fault of the engine's.
    pub async fn handshake(&self, process: &mut EngineProcess) -> Result<(), Error> {
        while process.readiness == Readiness::Fresh && process.failure().is_none() {
            if let EngineEvent::Identified(identity) = process.engine.next().await {
                let settings = self.settings(
                    process.there.as_deref().unwrap_or(&self.entrants[&process.entrant]),
                    &identity,
                )?;
                let is_here = process.engine.launch().program.ssh.is_none();
                process.readiness =
                    Readiness::Configured(if is_here { settings.hash_mb(&identity) } else { 0 });
                process.engine.configure(settings);
            }
        }
        Ok(())
    }

    /// Tells an engine that has shaken hands the values of its next game, and has it load if it must take turns.
    pub async fn load(&self, process: &mut EngineProcess, variant: &Variant) {
        process.vary(variant);
        self.turns.load(process, &self.entrants[&process.entrant].loading).await;
    }

    fn settings(&self, entrant: &Entrant, identity: &Identity) -> Result<EngineSettings, Error> {
        let mut doubts = Vec::new();
        let given = entrant
            .options
            .fit(identity, &self.conditions.rules, &mut doubts)
            .map_err(|cause| Error::at(entrant.name(), cause))?;
        for misfit in doubts {
            self.warn(tr!("warning-misfit-sent", engine = entrant.name(), misfit = misfit));
        }
        let launch = Launch { given, ..entrant.launch.clone() };
        let warnings = Warning::of_launch(&launch, identity).into_iter();
        for warning in warnings.filter(|warning| !matches!(warning, Warning::Misfit { sent: true, .. })) {
            self.warn(warning);
        }
        let mut settings = launch.settings();
        settings.margin =
            launch.margin(&entrant.time_control.limits, entrant.time_control.overtime().grace());
        settings.ponder = settings.given.get("Ponder").is_some_and(|value| value == "true");
        if self.conditions.has_openings
            && (launch.book.is_some() || launch.own_book || has_own_book(identity, &settings))
        {
            self.warn(tr!("run-own-book", engine = entrant.name()));
        }
        Ok(settings)
    }
}
