//! Checks of how an engine starts, stops, ponders and ends.

use std::time::Instant;

use encoding_rs::UTF_8;
use komadai_core::tr;
use komadai_core::usi::{OptionKind, OptionSpec, STOP_WAIT};

use super::Assessment;
use super::searching::QUICK;
use super::tested_engine::{TestedEngine, ms};

/// A slower answer to `stop` can outlast the grace of a game.
const PROMPT_MS: u128 = 500;
/// Some GUIs wait only ten seconds for `usiok`.
const SLOW_GREETING_MS: u128 = 3_000;

fn received(line: &String) -> String {
    format!("< {line}")
}

impl TestedEngine<'_> {
    pub async fn handshake(&mut self) -> Result<Assessment, Assessment> {
        self.greet().await?;
        let time = self.start.greeting_time.as_millis();
        let is_stray =
            |line: &&String| !matches!(line.split(' ').next(), Some("" | "id" | "option" | "info"));
        let stray: Vec<_> = self.start.greeting.iter().filter(is_stray).map(received).collect();
        let faults = [
            self.identity.name.is_empty().then(|| tr!("doctor-no-name")),
            (time > SLOW_GREETING_MS).then(|| tr!("doctor-slow-usiok", ms = time)),
            (self.encoding != UTF_8).then(|| tr!("doctor-encoding", encoding = self.encoding.name())),
            (!stray.is_empty()).then(|| tr!("doctor-stray-lines", count = stray.len())),
        ];
        self.log = ["> usi".to_owned()]
            .into_iter()
            .chain(stray.into_iter().take(3))
            .chain(["< usiok".to_owned()])
            .collect();
        Ok(Assessment::of_faults(faults, tr!("doctor-handshake-pass", ms = time)))
    }

    pub fn options(&mut self) -> Result<Assessment, Assessment> {
        self.doctor
            .observations()
            .identity
            .as_ref()
            .ok_or_else(|| Assessment::skip(tr!("doctor-not-started")))?;
        let declared = self
            .start
            .greeting
            .iter()
            .filter_map(|line| Some((line, OptionSpec::parse(line.strip_prefix("option ")?))));
        let declared: Vec<_> = declared.collect();
        let mut find = |is_faulty: &dyn Fn(Option<&OptionSpec>) -> bool| {
            let faulty: Vec<_> = declared.iter().filter(|(_, option)| is_faulty(option.as_ref())).collect();
            self.log.extend(faulty.iter().take(2).map(|(line, _)| received(line)));
            (!faulty.is_empty()).then_some(faulty.len())
        };
        let is_outside = |option: &OptionSpec| matches!(option.kind, OptionKind::Spin { default, min, max } if !(min..=max).contains(&default));
        let faults = [
            find(&|option| option.is_none()).map(|count| tr!("doctor-unreadable-options", count = count)),
            find(&|option| option.is_some_and(|option| option.name.contains(' ')))
                .map(|count| tr!("doctor-spaced-options", count = count)),
            find(&|option| option.is_some_and(is_outside))
                .map(|count| tr!("doctor-default-outside", count = count)),
        ];
        Ok(Assessment::of_faults(faults, tr!("doctor-options-pass", count = declared.len())))
    }

    pub async fn loading(&mut self) -> Result<Assessment, Assessment> {
        self.ensure_running().await?;
        self.load().await?;
        let is_complaint = |line: &String| {
            !line.starts_with("info") && (line.contains("USI_Hash") || line.contains("USI_Ponder"))
        };
        self.log.retain(|line| line.contains("USI_Hash") || line.contains("USI_Ponder"));
        let fault = self.start.loading.iter().any(is_complaint).then(|| tr!("doctor-refuses-usi-options"));
        Ok(Assessment::of_faults(
            [fault],
            tr!("doctor-isready-pass", ms = self.start.loading_time.as_millis()),
        ))
    }

    pub async fn infinite(&mut self) -> Result<Assessment, Assessment> {
        let mut trial = self.begin(self.next_opening(), "infinite");
        // The delay is that of an engine that is well into its search.
        for _ in 0..8 {
            if trial.lines == 0 {
                self.wait(&mut trial, ms(100)).await?;
            }
        }
        self.wait(&mut trial, ms(300)).await?;
        if let Err(note) = self.finish(&mut trial).await {
            let is_silent = trial.elapsed >= STOP_WAIT && trial.answer.is_none();
            self.doctor.observations().ignores_stop = is_silent;
            return Err(if is_silent {
                Assessment::fail(tr!("doctor-deaf", seconds = STOP_WAIT.as_secs()))
            } else {
                note
            });
        }
        Ok(match trial.stopped.map(|stopped| trial.elapsed.saturating_sub(stopped).as_millis()) {
            None => Assessment::warn(tr!("doctor-hasty")),
            Some(delay @ ..PROMPT_MS) => Assessment::pass(tr!("doctor-stop-pass", ms = delay)),
            Some(delay) => Assessment::warn(tr!("doctor-slow-stop", ms = delay)),
        })
    }

    pub async fn idle_stop(&mut self) -> Result<Assessment, Assessment> {
        let trial = self.quick_search(self.next_opening(), "").await?;
        self.send(&format!("stop{}", trial.tag));
        let deadline = Instant::now() + ms(200);
        while let Some(line) = self.hear(deadline).await? {
            if line.starts_with("bestmove") {
                return Err(Assessment::fail(tr!("doctor-idle-stop")));
            }
        }
        Ok(Assessment::pass(tr!("doctor-idle-stop-pass")))
    }

    pub async fn ponder(&mut self) -> Result<Assessment, Assessment> {
        let mut hit = self.begin(self.next_opening(), &format!("ponder {QUICK}"));
        self.wait(&mut hit, ms(350)).await?;
        let is_early = hit.answer.is_some();
        if !is_early {
            self.send(&format!("ponderhit{}", hit.tag));
            self.wait(&mut hit, ms(1_500)).await?;
        }
        self.finish(&mut hit).await?;
        if is_early {
            return Ok(Assessment::warn(tr!("doctor-ponder-early")));
        } else if hit.stopped.is_some() {
            return Err(Assessment::fail(tr!("doctor-ponderhit-ignored")));
        }
        self.search(self.next_opening(), &format!("ponder {QUICK}"), ms(100)).await?;
        Ok(Assessment::pass(tr!("doctor-ponder-pass")))
    }

    pub async fn quit(&mut self) -> Result<Assessment, Assessment> {
        self.send("quit");
        Ok(match self.exit(false, ms(2_000)).await {
            Some((_, true)) => Assessment::pass(tr!("doctor-quit-pass")),
            Some((status, false)) => Assessment::warn(tr!("doctor-quit-status", status = status)),
            None => Assessment::warn(tr!("doctor-immortal")),
        })
    }

    pub async fn end_of_input(&mut self) -> Result<Assessment, Assessment> {
        let fault = self.exit(true, ms(1_000)).await.is_none().then(|| tr!("doctor-outlives-input"));
        Ok(Assessment::of_faults([fault], tr!("doctor-end-of-input-pass")))
    }
}
