//! The `spsa` block, and the match that it makes of a config with one engine.

use std::time::Duration;

use komadai_core::tr;
use sha2::{Digest, Sha256};

use super::space::{number, read_parameters};
use crate::Error;
use crate::compat::yaml::{Block, Paths};
use crate::config::{Entrant, MOST_GAMES, Regression, Subject, Test, Tuning};

fn optional(block: &Block<'_>, rule: &str, holds: impl Fn(f64) -> bool) -> Result<Option<f64>, Error> {
    block.is_given().then(|| number(block, rule, holds)).transpose()
}

fn count(block: &Block<'_>) -> Result<u32, Error> {
    block.whole(1..=MOST_GAMES / 2)?.ok_or_else(|| block.error(tr!("yaml-required")))
}

/// `A`, and whether it is a share of the pairs of the whole run.
fn stability(block: &Block<'_>) -> Result<(f64, bool), Error> {
    let (value, is_ratio) = if block.value().is_object() {
        let block = block.clone().keys("mode value", "")?;
        (block.get("value"), block.get("mode").choice(&[("absolute", false), ("ratio", true)])?)
    } else {
        (block.clone(), false)
    };
    Ok((optional(&value, "0 <= A < 1e15", |a| (0.0..1e15).contains(&a))?.unwrap_or(0.0), is_ratio))
}

fn stop_below(block: &Block<'_>) -> Result<Option<f64>, Error> {
    if !block.is_given() {
        return Ok(None);
    }
    let block = block.clone().keys("type threshold", "")?;
    block.get("type").word("delta_norm")?;
    Ok(optional(&block.get("threshold"), "0 < threshold", |least| least > 0.0)?.or(Some(0.001)))
}

impl Regression {
    fn read(block: &Block<'_>) -> Result<Option<Self>, Error> {
        let block =
            block.clone().keys("enabled every_n_updates total_pairs time_control pass_criteria", "")?;
        if block.get("enabled").flag()? != Some(true) {
            return Ok(None);
        }
        let criteria = block.get("pass_criteria").keys("min_winrate max_elo_drop sprt", "")?;
        let sprt = criteria.get("sprt");
        let is_share = |share: f64| (0.0..=1.0).contains(&share);
        let test = sprt.is_given().then(|| Test::read(&sprt)).transpose()?;
        Ok(Some(Self {
            every: count(&block.get("every_n_updates"))?,
            pairs: count(&block.get("total_pairs"))?,
            least_score: optional(&criteria.get("min_winrate"), "0 <= min_winrate <= 1", is_share)?,
            most_drop: criteria.get("max_elo_drop").real()?.map(f64::abs),
            sprt: sprt.meaning(),
            test,
        }))
    }
}

/// Makes the two sides of the one entrant, and the two of a regression check.
fn multiply(entrants: &mut Vec<Entrant>, check: Option<&Block<'_>>) -> Result<(), Error> {
    let engine = entrants.remove(0);
    let copy = |mark: &str, time_control| {
        let mut copy = Entrant { time_control, ..engine.clone() };
        copy.launch.name += mark;
        copy
    };
    entrants.extend([" (+)", " (-)"].map(|mark| copy(mark, engine.time_control)));
    if let Some(block) = check.map(|check| check.get("time_control")) {
        // A clock of another kind must not be mixed with the short one.
        let mut long = engine.time_control;
        if block.is_given() {
            long.limits = Default::default();
            long = long.overlaid(&block)?;
        }
        if long.limits.is_none() {
            return Err(block.error(tr!("clock-no-limit")));
        }
        entrants.extend([" (new)", " (old)"].map(|mark| copy(mark, long)));
    }
    Ok(())
}

impl Tuning {
    /// Reads the `spsa` block of `top`. `entrants` has the engine, and is left with all that play.
    pub(crate) fn read(top: &Block<'_>, paths: &Paths, entrants: &mut Vec<Entrant>) -> Result<Self, Error> {
        let others =
            top.get("tournament").entries()?.into_iter().filter(|(key, _)| *key != "engine_lifecycle");
        if let Some(other) = others.map(|(_, block)| block).chain([top.get("sprt")]).find(Block::is_given) {
            return Err(other.error(tr!("spsa-not-a-tournament")));
        }
        let flip = top.get("rules").get("initial_positions").get("flip_policy");
        if flip.text()?.is_some_and(|policy| !policy.eq_ignore_ascii_case("pair_both")) {
            return Err(flip.error(tr!("spsa-needs-pairs")));
        }
        let block = top.get("spsa").keys(
            "space num_updates pairs_per_update num_parallel inflight_factor run_seed algorithm variants \
             snap_float_to_step int_ck_floor early_stop derived_json_min_interval_s ltc_regression",
            "",
        )?;
        let algorithm = block.get("algorithm").keys("name alpha gamma A", "")?;
        let variants = block.get("variants").keys("pairing crn integer_rounding apply", "")?;
        let apply = variants.get("apply").keys("clear_hash after_setoption", "")?;
        algorithm.get("name").word("classic")?;
        variants.get("pairing").word("plus_minus")?;
        // These make no difference here: both sides share their openings, every game begins with `isready`,
        // and no game is queued before its values are known.
        variants.get("crn").flag()?;
        apply.get("after_setoption").word("isready none")?;
        block.get("inflight_factor").whole(1..=u32::MAX)?;

        let (parameters, wanted) = read_parameters(&block.get("space"), paths)?;
        let updates = count(&block.get("num_updates"))?;
        let pairs = block.get("pairs_per_update").whole_or(1..=MOST_GAMES / 2, 1)?;
        let seed = Sha256::digest(block.get("run_seed").text()?.unwrap_or_default().to_lowercase());
        let interval = block.get("derived_json_min_interval_s");
        let interval = optional(&interval, "0 <= s <= 3600", |seconds| (0.0..=3600.0).contains(&seconds))?;
        let (stability, is_ratio) = stability(&algorithm.get("A"))?;
        let tuning = Self {
            subject: Subject::of(&entrants[0]),
            alpha: optional(&algorithm.get("alpha"), "0.5 < alpha <= 1", |a| 0.5 < a && a <= 1.0)?
                .unwrap_or(0.602),
            gamma: optional(&algorithm.get("gamma"), "0 < gamma <= 0.5", |g| 0.0 < g && g <= 0.5)?
                .unwrap_or(0.101),
            stability: if is_ratio { stability * (f64::from(updates) * f64::from(pairs)) } else { stability },
            stability_ratio: is_ratio.then_some(stability),
            first_updates: None,
            seed: i64::from_le_bytes(std::array::from_fn(|index| seed[index])),
            least_nudge: optional(&block.get("int_ck_floor"), "0 <= int_ck_floor", |c| c >= 0.0)?
                .unwrap_or(0.5),
            snaps: block.get("snap_float_to_step").flag_or(false)?,
            rounds_randomly: variants
                .get("integer_rounding")
                .choice(&[("stochastic", true), ("none", false)])?,
            clears_hash: apply.get("clear_hash").flag_or(true)?,
            stop_below: stop_below(&block.get("early_stop"))?,
            regression: Regression::read(&block.get("ltc_regression"))?,
            mirror_every: Duration::from_secs_f64(interval.unwrap_or(0.0)),
            parameters,
            updates,
            pairs,
            wanted,
        };
        if tuning.games() > MOST_GAMES as usize {
            let complaint = tr!("schedule-too-long", games = tuning.games(), most = MOST_GAMES);
            return Err(block.get("num_updates").error(complaint));
        }
        multiply(entrants, tuning.regression.is_some().then(|| block.get("ltc_regression")).as_ref())?;
        Ok(tuning)
    }
}
