//! How long a review's searches are, how its engine is set, and on what scale that engine scores.

use std::time::Duration;

use super::option_names::{HASH, changes_only_speed, is_among};
use super::{Query, ReviewSetup};
use crate::game::Limits;
use crate::pool::{PoolEngine, Stopped};
use crate::review::{Calibration, Method, Signature};
use crate::shogi::History;
use crate::usi::{EngineSettings, Family, Go, Quirk, THREADS};

/// The nodes of each pass, where the user gives no limit.
const NODES: [u64; 3] = [30_000, 120_000, 400_000];
/// With the user's own limit, a doubtful move gets this many times the time or nodes, or two more plies.
const DEEPER: u32 = 4;
/// The nodes for a position of the [`Calibration`].
const GLANCE: u64 = 10_000;
/// An engine that has not searched so many by then is taken to ignore the limit.
const PATIENCE: Duration = Duration::from_secs(5);

/// What the first searches of a review have found out.
pub(super) struct Passes {
    pub method: Method,
    pub limits: Vec<Limits>,
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// Byoyomi is the one limit that every engine knows.
pub(super) fn or_a_second(limits: Limits) -> Limits {
    if limits.is_none() { Limits { byoyomi: Some(Duration::from_secs(1)), ..limits } } else { limits }
}

fn with_times(limits: Limits, change: impl Fn(Duration) -> Duration) -> Limits {
    Limits {
        time: limits.time.map(&change),
        increment: limits.increment.map(&change),
        byoyomi: limits.byoyomi.map(&change),
        movetime: limits.movetime.map(&change),
        ..limits
    }
}

fn deeper(limits: Limits) -> Limits {
    Limits {
        nodes: limits.nodes.map(|nodes| nodes.saturating_mul(DEEPER.into())),
        depth: limits.depth.map(|depth| depth.saturating_add(DEEPER / 2)),
        ..with_times(limits, |time| time.saturating_mul(DEEPER))
    }
}

/// About a tenth of the work of `limits`.
pub(super) fn shallower(limits: Limits) -> Limits {
    Limits {
        nodes: limits.nodes.map(|nodes| nodes.div_ceil(10)),
        depth: limits.depth.map(|depth| depth.saturating_sub(4).max(1)),
        ..with_times(limits, |time| (time / 10).max(Duration::from_millis(1)))
    }
}

fn glance(limits: Limits) -> Limits {
    Limits {
        nodes: limits.nodes.map(|nodes| nodes.min(GLANCE)),
        depth: limits.depth.map(|depth| depth.min(6)),
        ..with_times(limits, |time| {
            time.min((time / 4).clamp(Duration::from_millis(10), Duration::from_millis(250)))
        })
    }
}

/// Whether a search under `limits` can be repeated, with the same result on any machine.
fn is_repeatable(limits: Limits) -> bool {
    !limits.has_clock() && limits.movetime.is_none()
}

/// The `go` for `history`. For a repeatable search, the engine first forgets all earlier ones.
pub(super) async fn prepare(
    engine: &mut PoolEngine,
    history: &History,
    limits: Limits,
) -> Result<Go, Stopped> {
    if is_repeatable(limits) {
        engine.new_game().await?;
    }
    Ok(Query { limits, ..Query::new(history.clone()) }.go())
}

impl ReviewSetup {
    /// The engine's options. Threads race one another, so where the searches could be repeated each copy has one.
    /// Its hash is cleared before each search, and is no larger than that needs.
    pub(super) fn settings(&self) -> EngineSettings {
        let launch = &self.launch;
        let mut settings = launch.review_settings();
        let is_automatic = self.limits.is_none();
        // Fewer copies cannot make up for the threads.
        let has_few_copies = self.engines.is_some() || launch.runs_alone(launch.identity.as_ref());
        let uses_gpu = match &launch.identity {
            Some(identity) if !identity.options.is_empty() => identity.known().uses_gpu(),
            _ => Family::of_program(&launch.program.path).is_some_and(|family| family.uses_gpu),
        };
        if uses_gpu || !is_automatic && (has_few_copies || !is_repeatable(self.limits)) {
            return settings;
        }
        settings.saved.retain(|name, _| !is_among(name, &THREADS));
        settings.saved.insert(THREADS[0].to_owned(), "1".to_owned());
        let most_nodes = if is_automatic { NODES.last().copied() } else { deeper(self.limits).nodes };
        if let Some(megabytes) =
            most_nodes.map(|nodes| (nodes >> 15).max(16)).filter(|&megabytes| megabytes <= 256)
        {
            settings.saved.retain(|name, _| !is_among(name, &HASH));
            settings.saved.insert(HASH[0].to_owned(), megabytes.to_string());
        }
        settings
    }

    /// What an earlier review must cover for a position to be skipped. With no limit given, one by nodes or by time does.
    pub(super) fn wanted_signature(&self, engine: String) -> Signature {
        let automatic = Limits { nodes: Some(NODES[0]), ..or_a_second(self.limits) };
        self.signature(engine, if self.limits.is_none() { automatic } else { self.limits })
    }

    fn signature(&self, engine: String, limits: Limits) -> Signature {
        let clock = limits
            .has_clock()
            .then(|| [limits.time, limits.increment, limits.byoyomi].into_iter().flatten().sum());
        let time: Option<Duration> = clock.into_iter().chain(limits.movetime).min();
        let mut options = self.launch.analysis_settings().saved;
        options.extend(self.launch.given.clone());
        options.retain(|name, _| !changes_only_speed(name));
        let mut checksum = flate2::Crc::new();
        for (name, value) in &options {
            checksum.update(format!("{name}={value}\n").as_bytes());
        }
        // The name that is typed, since a title such as Háo would not fit a record in Shift_JIS.
        let network = self.launch.network_title().map(|title| match &self.launch.network {
            Some(network) if network.title == title => network.name.clone(),
            _ => title,
        });
        Signature {
            engine: network
                .map_or_else(|| engine.clone(), |network| Signature::engine_with(&engine, &network)),
            milliseconds: time.map(|time| time.as_millis() as u64),
            nodes: limits.nodes,
            depth: limits.depth.map(u64::from),
            lines: (self.multipv > 1).then_some(self.multipv.into()),
            options: (!options.is_empty()).then(|| checksum.sum().into()),
            scale: None,
        }
    }

    /// Tries the engine on a few positions.
    pub(super) async fn passes(&self, engine: &mut PoolEngine) -> Result<Passes, Stopped> {
        let limits = if self.limits.is_none() && self.counts_nodes(engine).await? {
            NODES.map(nodes).to_vec()
        } else {
            vec![or_a_second(self.limits), deeper(or_a_second(self.limits))]
        };
        let scale = if !self.scale.follows_engine {
            Some(self.scale.centipawns.round() as u64)
        } else if engine.identity().known().keeps_one_start() {
            None
        } else {
            measured_scale(engine, glance(limits[0])).await?
        };
        let signature = Signature { scale, ..self.signature(engine.name(), limits[0]) };
        let has_multipv = engine.identity().multipv().is_some();
        Ok(Passes { method: Method { signature, passes: limits.len(), has_multipv }, limits })
    }

    /// Whether the engine keeps to a limit on nodes, and its nodes are those of an ordinary search.
    async fn counts_nodes(&self, engine: &mut PoolEngine) -> Result<bool, Stopped> {
        let identity = engine.identity();
        if identity.known().uses_gpu()
            || identity.known().ignores_nodes_and_stop()
            || self.launch.dialect.quirks_of(&identity).contains(&Quirk::NoNodes)
        {
            return Ok(false);
        }
        let history = Calibration::default().next_position().expect("there are positions");
        let go = Go { nodes: Some(GLANCE), movetime: Some(PATIENCE), ..Go::default() };
        let before = engine.pool().progress().engine_time;
        let (_, thinking) = engine.search_lines(&history, go, 1).await?;
        let is_prompt = engine.pool().progress().engine_time - before < PATIENCE * 4 / 5;
        Ok(is_prompt && thinking.nodes.is_some_and(|nodes| (GLANCE / 10..=GLANCE * 3).contains(&nodes)))
    }
}

async fn measured_scale(engine: &mut PoolEngine, limits: Limits) -> Result<Option<u64>, Stopped> {
    let mut calibration = Calibration::default();
    while let Some(history) = calibration.next_position() {
        let go = prepare(engine, &history, limits).await?;
        let (_, thinking) = engine.search_lines(&history, go, 1).await?;
        calibration.hear(&thinking);
    }
    Ok(calibration.scale())
}
