//! A run from its preparation to its last file.

use std::sync::Arc;

use komadai_runtime::engine::lock;
use tokio::sync::mpsc;

use super::director::Director;
use super::preparation::prepare;
use super::state::{Control, RunState};
use super::writer::Writer;
use crate::compat::files::open_run;
use crate::completion::{Completion, Status, Termination};
use crate::error::on_thread;
use crate::plan::Plan;
use crate::results::Snapshot;
use crate::store::OpenError;

pub async fn direct(plan: Arc<Plan>, state: Arc<RunState>) {
    match carry_out(plan.clone(), state.clone()).await {
        Ok(completion) => state.update(|snapshot| {
            snapshot.status = Status::Ended(completion);
            snapshot.time_left = None;
            snapshot.resumable = snapshot.folder.is_some() && !snapshot.status.is_complete();
        }),
        Err(OpenError { error, refusal }) => {
            // The games that are there already are still shown.
            let stored = on_thread(move || open_run(plan.run_dir.as_ref()?).ok()).await.ok().flatten();
            state.update(|snapshot| {
                if let Some(stored) = stored.filter(|_| snapshot.folder.is_none()) {
                    let warnings = std::mem::take(&mut snapshot.warnings);
                    *snapshot = Snapshot { resumed: stored.games.len(), warnings, ..stored };
                }
                snapshot.status = Status::Ended(Completion::new(Termination::RuntimeError, Some(error.0)));
                snapshot.refusal = Some(refusal);
                snapshot.time_left = None;
                snapshot.resumable = snapshot.folder.is_some();
            });
        }
    }
}

async fn carry_out(plan: Arc<Plan>, state: Arc<RunState>) -> Result<Completion, OpenError> {
    let Some((plan, declared)) = prepare(plan, &state).await? else {
        return Ok(Completion::new(Termination::Cancelled, None));
    };
    let shared = state.clone();
    let open =
        move || Writer::open(plan, &declared, shared).map(|writer| (writer.directory.completed(), writer));
    let (completed, writer) = on_thread(open).await??;
    let plan = writer.plan.clone();
    if let Some(completion) = completed {
        on_thread(move || drop(writer)).await?;
        return Ok(completion);
    }
    // No game starts while this many wait for the disk. Transcripts make a game large.
    let (messages, inbox) = mpsc::channel(if plan.config.logging.transcripts { 16 } else { 128 });
    let mut launcher = state.launcher(&plan.config);
    launcher.inputs = Some(writer.inputs.clone());
    let context = launcher.context.clone();
    let director = Director::new(plan, state.clone(), launcher, &writer.scoreboard, messages);
    let stopwatch = director.stopwatch.clone();
    let closing = tokio::spawn(async move {
        state.service.closing().await;
        context.close();
        state.command(Control::Stop);
    });
    let (writer, end) =
        tokio::join!(on_thread(move || writer.work(inbox, || lock(&stopwatch).read())), director.run());
    closing.abort();
    Ok(on_thread(move || writer.map(|writer| writer.finish(end))).await??)
}
