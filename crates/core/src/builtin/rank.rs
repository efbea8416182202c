//! 級 and 段.

use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Kyu(u8),
    Dan(u8),
    Professional,
}

impl Rank {
    /// The nearest on Shogi Club 24's scale: 1 dan at 1,600, with 200 points to a dan and 100 to a kyu.
    pub fn of_rating(rating: i32) -> Self {
        match rating {
            3200.. => Self::Professional,
            1550.. => Self::Dan(((rating - 1300) / 200) as u8),
            _ => Self::Kyu(((1649 - rating) / 100).min(30) as u8),
        }
    }

    /// Its name in the user's language.
    pub fn name(self) -> String {
        match self {
            Self::Kyu(kyu) => tr!("rank-kyu", number = kyu),
            Self::Dan(1) => tr!("rank-first-dan"),
            Self::Dan(dan) => tr!("rank-dan", number = dan),
            Self::Professional => tr!("rank-professional"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::i18n::Language;

    #[test]
    fn ratings_have_the_ranks_of_shogi_club_24() {
        let names = [600, 1100, 1500, 1600, 2000, 2800].map(|rating| Rank::of_rating(rating).name());
        assert_eq!(names, ["10 kyu", "5 kyu", "1 kyu", "1 dan", "3 dan", "7 dan"]);
        assert_eq!(Language::Japanese.speaking(|| Rank::of_rating(1600).name()), "初段");
    }
}
