//! `state.json`, `spsa/current.json` and `completion_status.json`, which only mirror the database.

use std::path::Path;

use komadai_core::stats::{Decision, Sample, Tally};
use komadai_runtime::play::Watchdog;
use serde_json::{Value, json};

use super::layout::{SPSA, STATE, now, write_json};
use super::manifest::Manifest;
use crate::Error;
use crate::completion::RunEnd;
use crate::config::Test;
use crate::game::Incident;
use crate::mode::{Check, Mode, Moment, Sequential, SprtState, TuningState};
use crate::results::{Scoreboard, Snapshot};

pub fn write_state_files(
    folder: &Path,
    manifest: &Manifest,
    scoreboard: &Scoreboard,
    end: Option<&RunEnd>,
) -> Result<(), Error> {
    let total = manifest.scheduled();
    let mut state = json!({
        "schema_version": 1,
        "schedule_hash": manifest.hashes.schedule_hash,
        "resume_hash": manifest.hashes.resume_hash,
        "total_games": total,
        "original_total_games": total,
        "completed_games_count": scoreboard.games.len(),
        "valid_games_count": scoreboard.games.len() - scoreboard.invalid,
        "cancelled_game_ids": end.map_or(&[][..], |end| &end.cancelled),
        "is_finished": end.is_some_and(|end| end.completion.reason.is_complete()),
        "created_at": manifest.created_at,
        "updated_at": now(),
    });
    match &scoreboard.mode {
        Mode::Tournament => {}
        Mode::Sprt(test) => state["sprt_state"] = test.state.json(),
        Mode::Spsa(tuner) => write_json(&folder.join(SPSA).join("current.json"), &tuner.state.json())?,
    }
    write_json(&folder.join(STATE), &state)
}

pub fn completion_json(
    manifest: &Manifest,
    scoreboard: &Scoreboard,
    end: &RunEnd,
    timeouts: &Value,
) -> Value {
    let scheduled = manifest.scheduled().unwrap_or_default();
    let completed = scoreboard.games.len();
    let watchdog = end.watchdog;
    let ms = |time: std::time::Duration| time.as_secs_f64() * 1000.0;
    let mut status = json!({
        "schema_version": 1,
        "status": null,
        "termination_reason": null,
        "scheduled": scheduled,
        "completed": completed,
        "cancelled": end.cancelled.len(),
        "not_played": scheduled.saturating_sub(completed + end.cancelled.len()),
        "spoiled_games": end.spoiled,
        "timeouts_by_origin": timeouts,
        "coverage_incomplete_timeouts": watchdog.dropped.min(timeouts["unknown"].as_u64().unwrap_or(0)),
        "watchdog": {
            "loop_lag_events": watchdog.games.events,
            "thread_lag_events": watchdog.idle.events,
            "max_loop_lag_ms": ms(watchdog.games.longest),
            "max_thread_lag_ms": ms(watchdog.idle.longest),
            "loop_threshold_ms": ms(Watchdog::THRESHOLD),
            "thread_threshold_ms": ms(Watchdog::THRESHOLD),
            "dropped_loop_events": watchdog.dropped,
            "is_coverage_complete": watchdog.dropped == 0,
        },
    });
    for (key, value) in json!(end.completion).as_object().into_iter().flatten() {
        status[key] = value.clone();
    }
    status["error_games"] = scoreboard.invalid.into();
    status
}

impl Sequential {
    /// Takes over the `sprt_state` that ShogiArena stored, since its decision is the one that was made.
    pub fn adopt(&mut self, stored: &Value) {
        let state = &mut self.state;
        let count = |name| stored[name].as_u64().unwrap_or_default();
        state.tally = Tally { wins: count("wins"), draws: count("draws"), losses: count("losses") };
        state.sample = match state.sample {
            Sample::Games(_) => state.tally.sample(),
            pairs => serde_json::from_value(stored["penta_bins"].clone()).map_or(pairs, Sample::Pairs),
        };
        state.llr = stored["llr"].as_f64().unwrap_or(state.llr);
        state.late_games = count("late_games");
        if stored["is_decision_latched"] == true {
            state.decision = self.test.sprt.decide(state.llr);
        }
    }
}

impl SprtState {
    /// ShogiArena's `sprt_state`, with the bounds and the decision added.
    pub(crate) fn json(&self) -> Value {
        let pairs = matches!(self.sample, Sample::Pairs(_)).then(|| self.sample.counts());
        json!({
            "model": if pairs.is_some() { Test::PENTANOMIAL } else { Test::TRINOMIAL },
            "elo_scale": self.scale,
            "elo0": self.bounds.elo0,
            "elo1": self.bounds.elo1,
            "alpha": self.bounds.alpha,
            "beta": self.bounds.beta,
            "wins": self.tally.wins,
            "draws": self.tally.draws,
            "losses": self.tally.losses,
            "games_played": self.tally.games(),
            "penta_bins": pairs.unwrap_or(&[0; 5]),
            "llr": self.llr,
            "lower_bound": self.lower,
            "upper_bound": self.upper,
            "decision": self.decision,
            "is_decision_latched": self.decision != Decision::Continue,
            "late_games": self.late_games,
        })
    }
}

impl TuningState {
    /// As `spsa/current.json` has it.
    pub fn json(&self) -> Value {
        let Moment { update, values } = self.present();
        let parameters = self.tuning.parameters.iter();
        let check = |Check { update, tally, has_passed }: &Check| {
            let Tally { wins, draws, losses } = tally;
            json!({ "update_idx": update, "passed": has_passed, "wins": wins, "draws": draws, "losses": losses })
        };
        json!({
            "schema_version": 1,
            "update_idx": update,
            "total_updates": self.tuning.updates,
            "pair_index_end": update * self.tuning.pairs,
            "theta": parameters.map(|parameter| &parameter.id).zip(values.iter().copied()).collect::<Value>(),
            "options": self.options(),
            "ltc_checks": self.checks.iter().map(check).collect::<Value>(),
        })
    }
}

impl Snapshot {
    pub fn incidents_json(&self) -> Value {
        let entry = |incident: &Incident| {
            json!({
                "engine": self.engines[incident.engine],
                "kind": incident.kind,
                "count": incident.count,
                "example": incident.example,
                "transcript": incident.transcript,
                "text": self.incident_text(incident),
            })
        };
        self.incidents.iter().map(entry).collect()
    }
}
