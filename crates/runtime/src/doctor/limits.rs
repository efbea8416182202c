//! Checks of the clocks and of the other limits of `go`.

use std::time::Duration;

use komadai_core::shogi::{ByColor, Color};
use komadai_core::tr;
use komadai_core::usi::{Dialect, Extra, Go, Quirk, Times};

use super::Assessment;
use super::searching::{TestSearch, opening};
use super::tested_engine::{TestedEngine, ms};

/// How late a move may be in a game.
const GRACE: Duration = Duration::from_millis(500);

fn overrun(trial: &TestSearch, allowed: Duration) -> String {
    tr!(
        "doctor-overrun",
        allowed = allowed.as_millis(),
        ms = trial.stopped.unwrap_or(trial.elapsed).as_millis()
    )
}

fn in_time(trial: &TestSearch, allowed: Duration) -> Assessment {
    Assessment::pass(tr!("doctor-in-time", allowed = allowed.as_millis(), ms = trial.elapsed.as_millis()))
}

impl TestedEngine<'_> {
    pub async fn movetime(&mut self) -> Result<Assessment, Assessment> {
        let trial = self.search(self.next_opening(), "movetime 300", ms(300) + GRACE).await?;
        self.thinks = trial.lines > 0;
        if trial.stopped.is_some() {
            Err(Assessment::warn(overrun(&trial, ms(300))))
        } else {
            Ok(in_time(&trial, ms(300)))
        }
    }

    pub async fn byoyomi(&mut self) -> Result<Assessment, Assessment> {
        let trial =
            self.search(self.next_opening(), "btime 0 wtime 0 byoyomi 1000", ms(1_000) + GRACE).await?;
        Ok(match trial.stopped {
            Some(_) => Assessment::fail(overrun(&trial, ms(1_000))),
            None if self.thinks && trial.lines == 0 && trial.elapsed < ms(200) => {
                Assessment::blaming(Quirk::NoByoyomi)(Assessment::warn(tr!("doctor-byoyomi-ignored")))
            }
            None => in_time(&trial, ms(1_000)),
        })
    }

    pub async fn increment(&mut self) -> Result<Assessment, Assessment> {
        let trial = self
            .search(self.next_opening(), "btime 700 wtime 700 binc 300 winc 300", ms(1_000) + GRACE)
            .await?;
        if trial.stopped.is_some() {
            Err(Assessment::fail(overrun(&trial, ms(1_000))))
        } else {
            Ok(in_time(&trial, ms(1_000)))
        }
    }

    /// Each side moves once with a second against a minute, and once with a minute against a second.
    pub async fn clocks(&mut self) -> Result<Assessment, Assessment> {
        let little = ms(1_000);
        let much = ms(60_000);
        let first = self.next_opening().position().turn();
        let mut trials = Vec::new();
        for (own, other, most) in [(little, much, little + GRACE), (much, little, ms(400))] {
            for turn in [first, !first] {
                trials.push(self.think_on(turn, own, other, most).await?);
            }
        }
        let (short, long) = trials.split_at(2);
        let misreads = [0, 1].map(|side| {
            long[side].stopped.is_none() && short[side].elapsed > ms(200).max(long[side].elapsed * 3)
        });
        // Without this, one stall of the computer could pass for a misreading.
        let heeds_a_clock =
            [0, 1].iter().any(|&side| long[side].elapsed > ms(200).max(short[side].elapsed * 3));
        let late = short.iter().find(|trial| trial.stopped.is_some()).map(|trial| overrun(trial, little));
        let shown = usize::from(!misreads[0]);
        let side = short[shown].history.position().turn().name();
        let [little, much] = [short, long].map(|trials| trials[shown].elapsed.as_millis());
        self.log.retain(|line| line.starts_with("> go") || line.starts_with("< bestmove"));
        Ok(match (misreads, late) {
            ([true, true], _) => Assessment::blaming(Quirk::SwappedClocks)(Assessment::warn(tr!(
                "doctor-swapped",
                little = little,
                much = much
            ))),
            ([true, _] | [_, true], _) if heeds_a_clock => Assessment::blaming(Quirk::OneClock)(
                Assessment::warn(tr!("doctor-one-clock", side = side, little = little, much = much)),
            ),
            (_, Some(late)) => Assessment::fail(late),
            _ => Assessment::pass(tr!("doctor-clocks-pass", ms = little)),
        })
    }

    async fn think_on(
        &mut self,
        turn: Color,
        own: Duration,
        other: Duration,
        most: Duration,
    ) -> Result<TestSearch, Assessment> {
        let main = ByColor::from_fn(|color| if color == turn { own } else { other });
        let mut go =
            Go { times: Some(Times { main, extra: Extra::Byoyomi(Duration::ZERO) }), ..Go::default() };
        let dialect = Dialect { quirks: self.doctor.observations().quirks().collect(), ..Dialect::default() };
        dialect.translate(&mut go, turn);
        self.ensure_running().await?;
        let mut trial = self.begin(opening(turn), go.to_string().trim_start_matches("go "));
        self.wait(&mut trial, most).await?;
        match self.finish(&mut trial).await {
            // It had time left, and the check of `stop` tells of an engine that cannot be stopped.
            Err(note) if own < other || trial.stopped.is_none() => Err(note),
            _ => Ok(trial),
        }
    }

    pub async fn nodes(&mut self) -> Result<Assessment, Assessment> {
        self.fixed_limit("nodes 1000", |trial| trial.nodes > 20_000).await
    }

    pub async fn depth(&mut self) -> Result<Assessment, Assessment> {
        self.fixed_limit("depth 2", |trial| trial.depth > 2).await
    }

    async fn fixed_limit(
        &mut self,
        words: &str,
        is_past: fn(&TestSearch) -> bool,
    ) -> Result<Assessment, Assessment> {
        let mut trial = self.begin(self.next_opening(), words);
        self.wait(&mut trial, ms(800)).await?;
        match (self.finish(&mut trial).await, trial.stopped) {
            (Err(_), _) if is_past(&trial) => {
                Err(Assessment::fail(tr!("doctor-limit-and-stop-ignored", words = words)))
            }
            (Err(note), _) => Err(note),
            (_, Some(_)) if is_past(&trial) => {
                Err(Assessment::warn(tr!("doctor-limit-ignored", words = words)))
            }
            (_, Some(_)) => Ok(Assessment::skip(tr!("doctor-limit-unreached", words = words))),
            (_, None) => Ok(Assessment::pass(tr!("doctor-limit-pass", words = words))),
        }
    }

    pub async fn searchmoves(&mut self) -> Result<Assessment, Assessment> {
        let history = self.next_opening();
        let only = history.position().turn().pick("9i9h", "1a1b");
        let trial = self.quick_search(history, &format!("searchmoves {only}")).await?;
        if trial.played() == only.parse().ok() {
            Ok(Assessment::pass(tr!("doctor-searchmoves-pass")))
        } else {
            Err(Assessment::warn(tr!("doctor-searchmoves-ignored")))
        }
    }

    pub async fn multipv(&mut self) -> Result<Assessment, Assessment> {
        let option =
            self.identity.multipv().cloned().ok_or_else(|| Assessment::skip(tr!("doctor-no-multipv")))?;
        self.set_option(&option.name, "2");
        let trial = self.quick_search(self.next_opening(), "").await?;
        self.set_option(&option.name, "1");
        self.log.pop();
        Ok(Assessment::of_faults(
            [(trial.ranks < 2).then(|| tr!("doctor-one-line"))],
            tr!("doctor-multipv-pass"),
        ))
    }
}
