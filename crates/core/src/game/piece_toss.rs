//! The piece toss (振り駒), which decides who has Sente.

const PAWNS: usize = 5;

/// How five pawns of the first player have landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceToss {
    /// Those that landed face up.
    pub pawns: usize,
}

impl PieceToss {
    pub fn throw(random: &mut fastrand::Rng) -> Self {
        Self { pawns: (0..PAWNS).filter(|_| random.bool()).count() }
    }

    pub fn tokins(self) -> usize {
        PAWNS - self.pawns
    }

    pub fn first_player_has_sente(self) -> bool {
        self.pawns > self.tokins()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_pawns_or_more_give_the_first_player_sente() {
        let sente = [0, 1, 2, 3, 4, 5].map(|pawns| PieceToss { pawns }.first_player_has_sente());
        assert_eq!(sente, [false, false, false, true, true, true]);
    }

    #[test]
    fn the_toss_is_fair() {
        let mut random = fastrand::Rng::with_seed(1);
        let won = (0..10_000).filter(|_| PieceToss::throw(&mut random).first_player_has_sente()).count();
        assert!((4_800..5_200).contains(&won), "{won}");
    }
}
