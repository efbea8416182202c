//! What must be done before a run's directory can be made: engines are built, and asked for their options and
//! their tunables.

use std::sync::Arc;
use std::time::Instant;

use komadai_core::usi::{Identity, Typed};
use komadai_runtime::config::Launch;
use komadai_runtime::engine::{Engine, EngineEvent, Retention};
use tokio::task::JoinSet;

use super::state::{Control, RunState};
use crate::Error;
use crate::compat::files::begun_run;
use crate::completion::Status;
use crate::config::{Config, ModeConfig, Tuning};
use crate::plan::Plan;
use crate::play::Launcher;
use crate::store::{Declared, check_option_files};

/// How many programs are asked for their options at a time.
const ASKED_AT_ONCE: usize = 16;

/// The plan as it will be played and what its programs declare, or None if the run is stopped first.
pub async fn prepare(plan: Arc<Plan>, state: &Arc<RunState>) -> Result<Option<(Arc<Plan>, Declared)>, Error> {
    let mut controls = state.control.subscribe();
    let work = async {
        for entrant in &plan.config.entrants {
            if let Some(artifact) = &entrant.artifact
                && !artifact.is_built()
            {
                state.set_status(Status::Building(artifact.name.clone()));
                artifact.build().await?;
                state.set_status(Status::Starting);
            }
        }
        let plan = with_tunables(plan.clone(), state).await?;
        let declared = declarations(&plan.config, &state.launcher(&plan.config)).await;
        let mut config = Config::clone(&plan.config);
        let identity_of = |launch: &Launch| {
            let (_, identity) = declared.iter().find(|(program, _)| *program == launch.program)?;
            Some(Identity::clone(identity))
        };
        // A run that has begun goes on as it was played.
        if plan.afresh || begun_run(&plan).is_none() {
            for entrant in &config.entrants {
                if let Some(identity) = identity_of(&entrant.launch) {
                    check_option_files(entrant, &identity)?;
                }
            }
        }
        if let Some(warning) = config.count_defaults(identity_of) {
            state.warn(warning);
        }
        Ok((Arc::new(Plan { config: Arc::new(config), ..Plan::clone(&plan) }), declared))
    };
    tokio::select! {
        biased;
        plan = work => plan.map(Some),
        _ = controls.wait_for(|&control| control == Control::Stop) => Ok(None),
        () = state.service.closing() => Ok(None),
    }
}

/// The options of each program that plays on this machine. Their defaults tell which files it reads.
async fn declarations(config: &Config, launcher: &Launcher) -> Declared {
    let mut launches = Vec::<Launch>::new();
    for (index, entrant) in config.entrants.iter().enumerate() {
        let is_here = config.places([index; 2]).any(|place| config.instances[place[0]].machine.is_none());
        let members = entrant.launch.council.iter().flat_map(|council| &council.members);
        for launch in [&entrant.launch].into_iter().chain(members.map(|member| &member.engine)) {
            let is_new = launches.iter().all(|known| known.program != launch.program);
            if is_here && is_new && launch.program.working_folder().is_some() {
                launches.push(launch.clone());
            }
        }
    }
    let probe = |launch: &Launch| {
        let mut engine = Engine::new(launch.clone(), &launch.name, launcher.context.clone());
        async move {
            let declared = loop {
                match engine.next().await {
                    EngineEvent::Identified(identity) => {
                        break Some((engine.launch().program.clone(), identity));
                    }
                    // Its first game tells how.
                    EngineEvent::Failed(_) => break None,
                    _ => {}
                }
            };
            engine.close().await;
            declared
        }
    };
    let mut declared = Declared::new();
    for batch in launches.chunks(config.most_running().clamp(1, ASKED_AT_ONCE)) {
        declared
            .extend(batch.iter().map(probe).collect::<JoinSet<_>>().join_all().await.into_iter().flatten());
    }
    declared
}

async fn with_tunables(plan: Arc<Plan>, state: &Arc<RunState>) -> Result<Arc<Plan>, Error> {
    let ModeConfig::Spsa(tuning) = &plan.config.mode else { return Ok(plan) };
    let Some(wanted) = &tuning.wanted else { return Ok(plan) };
    let said = ask(&state.launcher(&plan.config), &wanted.command).await?;
    let mut config = Config::clone(&plan.config);
    let mut tuning = Tuning::clone(tuning);
    tuning.parameters.extend(wanted.select(&said)?);
    config.tune(tuning).map_err(Error)?;
    Ok(Arc::new(Plan { config: Arc::new(config), ..Plan::clone(&plan) }))
}

/// All that the first entrant says up to the end of its answer to `command`.
async fn ask(launcher: &Launcher, command: &str) -> Result<String, Error> {
    let mut process = launcher.process(0);
    process.engine.handle().console().retain(Retention { lines: 1 << 14, bytes: 1 << 22, info: false });
    let configured = launcher.handshake(&mut process).await;
    if configured.is_ok() {
        // `isready` follows it, so an engine that ignores it keeps nobody waiting.
        let is_sent = process.engine.session.type_line(command, Instant::now()) == Typed::Command;
        while is_sent && process.failure().is_none() && process.engine.next().await != EngineEvent::Ready {}
    }
    let failure = process.failure();
    let said = process.engine.handle().console().text();
    process.engine.close().await;
    configured.and(failure.map_or(Ok(said), |cause| Err(Error(cause))))
}
