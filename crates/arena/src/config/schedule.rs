//! Who plays whom, from which opening and in what order. The seed decides all of it.

use blake2::Blake2s;
use blake2::digest::Digest;
use blake2::digest::consts::U6;
use komadai_core::shogi::ByColor;
use komadai_core::tr;

use super::openings::{Flip, OpeningSet, Selection};

pub const MOST_GAMES: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Pairwise,
    Interleave,
    Shuffle,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub engines: usize,
    /// In a gauntlet, how many of the first engines meet all the others.
    pub baselines: Option<usize>,
    pub games_per_pair: u32,
    pub order: Order,
    pub seed: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    black: u16,
    white: u16,
    pub opening: u32,
    /// Its place among all games, and among those of its pairing, before they are put in order.
    pub round: u32,
    pub turn: u32,
}

#[derive(Clone, Debug)]
pub struct Schedule {
    games: Vec<Fixture>,
    layout: Layout,
    /// The games of each pairing before each time that it was made longer.
    pub earlier_lengths: Vec<u32>,
    keeps_sides: bool,
}

impl Fixture {
    pub fn players(&self) -> ByColor<usize> {
        ByColor { black: self.black.into(), white: self.white.into() }
    }

    pub fn both(&self) -> [usize; 2] {
        [self.black, self.white].map(usize::from)
    }
}

impl Schedule {
    pub fn new(layout: &Layout, openings: &OpeningSet) -> Result<Self, String> {
        let engines = layout.engines as u16;
        let baselines = layout.baselines.map(|count| count as u16);
        let pairings: Vec<_> = (0..baselines.unwrap_or(engines))
            .flat_map(|first| (baselines.unwrap_or(first + 1)..engines).map(move |second| (first, second)))
            .collect();
        let total = pairings.len() as u64 * u64::from(layout.games_per_pair);
        if total > MOST_GAMES.into() {
            return Err(tr!("schedule-too-long", games = total, most = MOST_GAMES));
        }
        let share = if openings.flip == Flip::PairBoth { 2 } else { 1 };
        let needed = layout.games_per_pair.div_ceil(share);
        let has = openings.entries.len() as u32;
        if openings.selection == Selection::WithoutReplacement && needed > has {
            return Err(tr!("schedule-few-openings", needed = needed, has = has));
        }

        let mut random = fastrand::Rng::with_seed(layout.seed.cast_unsigned());
        // Every pairing meets the same openings, so that no engine is luckier with them than another.
        let mut drawn = Vec::new();
        while drawn.len() < needed as usize {
            let start = drawn.len();
            match openings.selection {
                Selection::WithReplacement => drawn.push(random.u32(..has)),
                Selection::Sequential { first } => {
                    drawn.extend((first..has).chain(0..first));
                    continue;
                }
                _ => drawn.extend(0..has),
            }
            random.shuffle(&mut drawn[start..]);
        }
        let mut games = Vec::with_capacity(total as usize);
        for (first, second) in pairings {
            for turn in 0..layout.games_per_pair {
                let is_swapped = match openings.flip {
                    Flip::PairBoth | Flip::Alternate => turn % 2 == 1,
                    Flip::Random => random.bool(),
                    Flip::None => false,
                };
                let (black, white) = if is_swapped { (second, first) } else { (first, second) };
                let opening = drawn[(turn / share) as usize];
                let round = games.len() as u32;
                games.push(Fixture { black, white, opening, round, turn });
            }
        }
        match layout.order {
            Order::Pairwise => {}
            Order::Interleave => games.sort_by_key(|game| game.turn),
            Order::Shuffle => random.shuffle(&mut games),
        }
        Ok(Self { games, layout: layout.clone(), earlier_lengths: Vec::new(), keeps_sides: false })
    }

    /// The games of each pairing in a schedule of the same engines with `total` games.
    pub fn per_pairing(&self, total: usize) -> u32 {
        (total as u64 * u64::from(self.layout.games_per_pair) / self.games.len().max(1) as u64) as u32
    }

    /// The same as it comes out if it first had each of `lengths` games for a pairing: the added games follow the
    /// earlier ones, which keep their places and their ids. None unless the lengths rise.
    pub fn extended_from(&self, lengths: &[u32], openings: &OpeningSet) -> Option<Self> {
        let mut games = Vec::with_capacity(self.games.len());
        let mut before = 0;
        for &length in lengths.iter().chain([&self.layout.games_per_pair]) {
            let added = length.checked_sub(before).filter(|&added| added > 0)?;
            let whole =
                Self::new(&Layout { games_per_pair: length, ..self.layout.clone() }, openings).ok()?;
            let first = games.len() as u32;
            for game in whole.games.into_iter().filter(|game| game.turn >= before) {
                let pairing = game.round / length;
                games.push(Fixture { round: first + pairing * added + game.turn - before, ..game });
            }
            before = length;
        }
        let mut extended = Self {
            games,
            layout: self.layout.clone(),
            earlier_lengths: lengths.to_vec(),
            keeps_sides: false,
        };
        if self.keeps_sides {
            extended.keep_sides();
        }
        Some(extended)
    }

    /// Gives the games at the `chosen` places to engines 2 and 3, in place of 0 and 1.
    pub fn hand_to_second_pair(&mut self, chosen: impl Fn(usize) -> bool) {
        for (_, game) in self.games.iter_mut().enumerate().filter(|&(index, _)| chosen(index)) {
            (game.black, game.white) = (game.black | 2, game.white | 2);
        }
    }

    /// Has the first engine play Black in every game, and the second White.
    pub fn keep_sides(&mut self) {
        self.keeps_sides = true;
        for game in &mut self.games {
            (game.black, game.white) = (0, 1);
        }
    }

    pub fn games(&self) -> &[Fixture] {
        &self.games
    }

    /// The id that ShogiArena gives a game.
    pub fn id(&self, round: u32, names: ByColor<&str>, sfen: &str) -> String {
        let ByColor { black, white } =
            names.map(|name| name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), ""));
        let digest = Blake2s::<U6>::digest(format!("{black}|{white}|{round}|{sfen}|{}|v1", self.layout.seed));
        format!("g{:04}-{}", round + 1, data_encoding::BASE32_NOPAD.encode(&digest).to_lowercase())
    }
}
