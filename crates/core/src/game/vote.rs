//! A council's vote on one move.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::shogi::{Move, Position, Score};
use crate::tr;
use crate::usi::PvLine;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum VoteRule {
    /// The move with the most weight behind it. A tie goes to the member who is listed first.
    #[default]
    Majority,
    /// The move of the member with the best score. A tie goes to the heavier member, and then to the first.
    BestScore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    Move(Move),
    Resign,
    Declare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// With the move that it leans to so far.
    Thinking(Option<Proposal>),
    Voted(Proposal),
    /// The vote was over before it had answered.
    Stopped(Option<Proposal>),
    /// It has failed, or has answered with something illegal.
    Out,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ballot {
    pub member: String,
    pub weight: u32,
    pub stance: Stance,
    pub line: Option<PvLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vote {
    pub position: Position,
    pub rule: VoteRule,
    pub ballots: Vec<Ballot>,
    pub result: Option<Proposal>,
}

impl VoteRule {
    pub const ALL: [Self; 2] = [Self::Majority, Self::BestScore];

    /// The name in JSON and on the command line.
    pub fn key(self) -> &'static str {
        match self {
            Self::Majority => "majority",
            Self::BestScore => "score",
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Majority => tr!("vote-majority"),
            Self::BestScore => tr!("vote-best-score"),
        }
    }
}

impl Ballot {
    pub fn cast(&self) -> Option<Proposal> {
        if let Stance::Voted(proposal) = self.stance { Some(proposal) } else { None }
    }

    /// Its vote, or else what it leans to.
    pub fn proposal(&self) -> Option<Proposal> {
        if let Stance::Thinking(leaning) | Stance::Stopped(leaning) = self.stance {
            leaning
        } else {
            self.cast()
        }
    }

    pub fn is_awaited(&self) -> bool {
        matches!(self.stance, Stance::Thinking(_))
    }
}

impl Vote {
    /// The ballot that wins once nothing that the others may still say can change it.
    pub fn settled(&self) -> Option<usize> {
        let leader = self.elect(Ballot::cast)?;
        let is_safe = match self.rule {
            _ if !self.ballots.iter().any(Ballot::is_awaited) => true,
            VoteRule::BestScore => self.merit(&self.ballots[leader]) >= i64::MAX - 1,
            // The worst that can happen is that all the rest agree, on a move that has votes or on a new one.
            VoteRule::Majority => self.ballots.iter().map(Ballot::cast).all(|rival| {
                let choice =
                    |ballot: &Ballot| if ballot.is_awaited() { Some(rival) } else { ballot.cast().map(Some) };
                self.elect(choice).and_then(|winner| choice(&self.ballots[winner]))
                    == Some(self.ballots[leader].cast())
            }),
        };
        is_safe.then_some(leader)
    }

    /// The ballot that would win if everyone voted as they lean now.
    pub fn leading(&self) -> Option<usize> {
        self.elect(Ballot::proposal)
    }

    /// Ends the vote, for the proposal of this ballot.
    pub fn close(&mut self, winner: usize) {
        self.result = self.ballots[winner].proposal();
        for ballot in self.ballots.iter_mut().filter(|ballot| ballot.is_awaited()) {
            ballot.stance = Stance::Stopped(ballot.proposal());
        }
    }

    fn elect<T: PartialEq>(&self, choice: impl Fn(&Ballot) -> Option<T>) -> Option<usize> {
        let support = |own: &Ballot| {
            let allies = self.ballots.iter().filter(|other| choice(other) == choice(own));
            allies.map(|ally| i64::from(ally.weight)).sum()
        };
        let voters = self.ballots.iter().enumerate().filter(|(_, ballot)| choice(ballot).is_some());
        let strength = |&(index, ballot): &(usize, &Ballot)| match self.rule {
            VoteRule::Majority => (support(ballot), 0, Reverse(index)),
            VoteRule::BestScore => (self.merit(ballot), ballot.weight, Reverse(index)),
        };
        voters.max_by_key(strength).map(|(index, _)| index)
    }

    /// How well the member thinks that its proposal does for the council.
    fn merit(&self, ballot: &Ballot) -> i64 {
        let turn = self.position.turn();
        match (ballot.proposal(), ballot.line.as_ref().and_then(|line| line.score)) {
            (Some(Proposal::Declare), _) => i64::MAX,
            (Some(Proposal::Move(mv)), _) if self.position.after(mv).is_mated() => i64::MAX - 1,
            (Some(Proposal::Resign) | None, _) => i64::MIN,
            (_, None) => i64::MIN + 1,
            (_, Some(Score::Cp(cp))) => i64::from(cp) * turn.pick(1, -1),
            (_, Some(Score::Mate { winner, plies })) => {
                ((1 << 40) - i64::from(plies.unwrap_or(u32::MAX))) * if winner == turn { 1 } else { -1 }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::VoteRule::*;
    use super::*;

    /// Each ballot is a weight, a move or `?` or `out`, and a score for Black. White is to move.
    fn settled(rule: VoteRule, ballots: &[(u32, &str, i32)]) -> Option<usize> {
        let ballot = |&(weight, word, cp): &(u32, &str, i32)| {
            let stance = match word {
                "?" => Stance::Thinking(None),
                "out" => Stance::Out,
                "resign" => Stance::Voted(Proposal::Resign),
                _ => Stance::Voted(Proposal::Move(word.parse().unwrap())),
            };
            Ballot {
                member: String::new(),
                weight,
                stance,
                line: Some(PvLine { score: Some(Score::Cp(cp)), ..PvLine::default() }),
            }
        };
        let position = Position::start().after("7g7f".parse().unwrap());
        Vote { position, rule, ballots: ballots.iter().map(ballot).collect(), result: None }.settled()
    }

    #[test]
    fn a_majority_is_settled_as_soon_as_it_cannot_be_overturned() {
        for (ballots, winner) in [
            (&[(1, "3c3d", 0), (1, "?", 0), (1, "?", 0)][..], None),
            (&[(1, "?", 0), (1, "3c3d", 0), (1, "3c3d", 0)], Some(1)),
            (&[(1, "3c3d", 0), (1, "8c8d", 0), (1, "?", 0)], None),
            (&[(1, "?", 0), (3, "8c8d", 0), (1, "3c3d", 0)], Some(1)),
            (&[(1, "3c3d", 0), (1, "?", 0)], Some(0)),
            (&[(1, "?", 0), (1, "3c3d", 0)], None),
            (&[(9, "out", 0), (1, "3c3d", 0), (1, "8c8d", 0)], Some(1)),
            (&[(1, "out", 0)], None),
        ] {
            assert_eq!(settled(Majority, ballots), winner, "{ballots:?}");
        }
    }

    #[test]
    fn the_best_score_is_the_movers_and_waits_for_all() {
        assert_eq!(settled(BestScore, &[(5, "3c3d", -900), (1, "?", 0)]), None);
        assert_eq!(settled(BestScore, &[(5, "3c3d", 40), (1, "8c8d", -20), (9, "resign", -999)]), Some(1));
        assert_eq!(settled(BestScore, &[(1, "3c3d", 7), (2, "8c8d", 7)]), Some(1));
    }
}
