//! What must be done before a run's directory can be made: engines are built, and asked for their tunables.

use std::sync::Arc;
use std::time::Instant;

use super::roster::Hall;
use super::{Order, Shown};
use crate::engine::{EngineEvent, Retention};
use crate::tournament::config::Config;
use crate::tournament::spsa::Tuning;
use crate::tournament::{Error, Plan, Status};
use crate::usi::Typed;

/// The plan as it will be played, or None if the run is stopped first.
pub async fn prepare(plan: Arc<Plan>, shown: &Arc<Shown>) -> Result<Option<Arc<Plan>>, Error> {
    let mut orders = shown.order.subscribe();
    let work = async {
        for entrant in &plan.config.entrants {
            if let Some(artifact) = &entrant.artifact
                && !artifact.is_built()
            {
                shown.set_status(Status::Building(artifact.name.clone()));
                artifact.build().await?;
                shown.set_status(Status::Starting);
            }
        }
        with_tunables(plan.clone(), shown).await
    };
    tokio::select! {
        biased;
        plan = work => plan.map(Some),
        _ = orders.wait_for(|&order| order == Order::Stop) => Ok(None),
        () = shown.service.closing() => Ok(None),
    }
}

async fn with_tunables(plan: Arc<Plan>, shown: &Arc<Shown>) -> Result<Arc<Plan>, Error> {
    let Some((tuning, wanted)) =
        plan.config.tuning.as_ref().and_then(|tuning| Some((tuning, tuning.wanted.as_ref()?)))
    else {
        return Ok(plan);
    };
    let said = ask(&Hall::new(plan.clone(), shown.clone()), &wanted.command).await?;
    let (mut config, mut tuning) = (Config::clone(&plan.config), Tuning::clone(tuning));
    tuning.parameters.extend(wanted.select(&said)?);
    tuning.install(&mut config).map_err(Error)?;
    Ok(Arc::new(Plan { config: Arc::new(config), ..Plan::clone(&plan) }))
}

/// All that the first entrant says up to the end of its answer to `command`.
async fn ask(hall: &Hall, command: &str) -> Result<String, Error> {
    let mut contestant = hall.summon(0);
    contestant.engine.handle().console().retain(Retention { lines: 1 << 14, bytes: 1 << 22, info: false });
    let greeted = hall.greet(&mut contestant).await;
    if greeted.is_ok() {
        // `isready` follows it, so an engine that ignores it keeps nobody waiting.
        let is_sent = contestant.engine.session.type_line(command, Instant::now()) == Typed::Command;
        while is_sent
            && contestant.failure().is_none()
            && contestant.engine.next().await != EngineEvent::Ready
        {}
    }
    let (failure, said) = (contestant.failure(), contestant.engine.handle().console().text());
    contestant.engine.close().await;
    greeted.and(failure.map_or(Ok(said), |cause| Err(Error(cause))))
}
