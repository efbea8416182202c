//! The `sprt` block.

use komadai_core::stats::{Scale, Sprt};
use komadai_core::tr;

use crate::Error;
use crate::compat::yaml::Block;
use crate::config::{Bounds, Test};

impl Test {
    pub const TRINOMIAL: &str = "gsprt-trinomial-v1";
    pub const PENTANOMIAL: &str = "gsprt-pentanomial-v1";

    pub fn read(block: &Block<'_>) -> Result<Self, Error> {
        let block = block.clone().keys(
            "tested_engine model elo_scale elo0 elo1 alpha beta min_games max_games num_parallel",
            "",
        )?;
        let usual = Bounds::default();
        let elo0 = block.get("elo0").real_or(usual.elo0)?;
        let elo1 = block.get("elo1").real_or(usual.elo1)?;
        let alpha = block.get("alpha").real_or(usual.alpha)?;
        let beta = block.get("beta").real_or(usual.beta)?;
        // ShogiArena has no such key, so it stays out of the resolved config unless it is given.
        let scale = block.get("elo_scale");
        let scales = [("logistic", Scale::Logistic), ("normalized", Scale::Normalized)];
        let scale = if scale.is_given() { scale.choice(&scales)? } else { Scale::Logistic };
        Ok(Self {
            bounds: Bounds { elo0, elo1, alpha, beta },
            scale,
            sprt: Sprt::new(elo0, elo1, alpha, beta, scale).map_err(|error| block.error(error))?,
            by_pairs: block.get("model").choice(&[(Self::TRINOMIAL, false), (Self::PENTANOMIAL, true)])?,
            min_games: block.get("min_games").whole_or(0..=u32::MAX, 0)?,
        })
    }

    /// Checks it against a schedule of `games`.
    pub fn check(&self, block: &Block<'_>, games: u32, is_paired: bool) -> Result<(), Error> {
        if self.min_games > games {
            return Err(block.get("min_games").error(tr!("sprt-min-above-max", most = games)));
        }
        if self.by_pairs && !(is_paired && games.is_multiple_of(2)) {
            return Err(block.get("model").error(tr!("sprt-needs-pairs")));
        }
        Ok(())
    }
}
