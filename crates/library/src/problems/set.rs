//! A set of problems as a file, in ShogiHome's format.

use komadai_core::shogi::{ByColor, Color, Move, Position, Score};
use komadai_core::tr;
use serde::{Deserialize, Serialize};

use super::problem::{Candidate, Origin, Problem};

const FORMAT: &str = "shogihome-next-move";
const VERSION: u32 = 1;
/// The length that ShogiHome gives a mate of unknown length.
const SOME_MATE: i32 = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProblemSet {
    pub title: Option<String>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetError {
    #[error("{}", tr!("problems-not-a-set", cause = .0))]
    NotASet(String),
    #[error("{}", tr!("problems-newer"))]
    Newer,
    #[error("{}", tr!("problems-bad-problem", number = .0, cause = .1))]
    BadProblem(usize, String),
}

#[derive(Serialize, Deserialize)]
struct SetJson<P> {
    format: String,
    version: u32,
    #[serde(default)]
    metadata: Metadata,
    problems: Vec<P>,
}

#[derive(Default, Serialize, Deserialize)]
struct Metadata {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ProblemJson {
    sfen: String,
    candidates: Vec<CandidateJson>,
    actual_move: ActualMove,
    #[serde(skip_serializing_if = "Option::is_none")]
    previous_move: Option<PreviousMove>,
    #[serde(default)]
    source: SourceJson,
}

/// From Sente's side.
#[derive(Default, Serialize, Deserialize)]
struct ScoreJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<serde_json::Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<i32>,
}

#[derive(Serialize, Deserialize)]
struct CandidateJson {
    usi: Move,
    #[serde(flatten)]
    score: ScoreJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(default)]
    accepted: bool,
    #[serde(default)]
    pv: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
struct ActualMove {
    usi: Move,
    #[serde(flatten)]
    score: ScoreJson,
}

#[derive(Serialize, Deserialize)]
struct PreviousMove {
    usi: Move,
    sfen: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SourceJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    black_player: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    white_player: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
}

impl ScoreJson {
    fn of(score: Option<Score>) -> Self {
        match score {
            None => Self::default(),
            Some(Score::Cp(cp)) => Self { score: Some(cp.into()), mate: None },
            Some(Score::Mate { winner, plies }) => {
                let plies = plies.map_or(SOME_MATE, |plies| plies.clamp(1, SOME_MATE as u32) as i32);
                Self { score: None, mate: Some(winner.pick(plies, -plies)) }
            }
        }
    }

    fn read(&self) -> Option<Score> {
        let mate = self.mate.map(|mate| Score::Mate {
            winner: if mate >= 0 { Color::Black } else { Color::White },
            plies: Some(mate.unsigned_abs()).filter(|&plies| plies < SOME_MATE as u32),
        });
        mate.or_else(|| Some(Score::Cp(self.score.as_ref()?.as_f64()? as i32)))
    }
}

fn position(sfen: &str) -> Result<Position, String> {
    let history: komadai_core::shogi::History =
        format!("sfen {sfen}").parse().map_err(|error| format!("{error}"))?;
    Ok(*history.position())
}

impl ProblemJson {
    pub fn of(problem: &Problem) -> Self {
        let candidate = |candidate: &Candidate| CandidateJson {
            usi: candidate.line[0],
            score: ScoreJson::of(candidate.score),
            depth: candidate.depth,
            accepted: candidate.is_accepted,
            pv: candidate.line.clone(),
        };
        let Origin { path, ply, players, date, .. } = problem.origin.clone();
        Self {
            sfen: problem.position.sfen() + " 1",
            candidates: problem.candidates.iter().map(candidate).collect(),
            actual_move: ActualMove { usi: problem.played.0, score: ScoreJson::of(problem.played.1) },
            previous_move: problem
                .previous
                .map(|(usi, before)| PreviousMove { usi, sfen: before.sfen() + " 1" }),
            source: SourceJson { path, ply, black_player: players.black, white_player: players.white, date },
        }
    }

    pub fn read(self) -> Result<Problem, String> {
        let start = position(&self.sfen)?;
        let legal = |mv: Move| start.checked(mv).map_err(|foul| format!("{mv}: {foul}"));
        let mut candidates = Vec::new();
        for CandidateJson { usi, score, depth, accepted, pv } in self.candidates {
            let mut position = legal(usi)?;
            let rest = pv.strip_prefix(&[usi]).unwrap_or_default().iter().copied();
            let line = [usi].into_iter().chain(rest.take_while(|&mv| position.play(mv).is_ok())).collect();
            candidates.push(Candidate {
                line,
                score: score.read(),
                depth,
                is_accepted: accepted || candidates.is_empty(),
            });
        }
        if candidates.is_empty() {
            return Err(tr!("problems-no-answer"));
        }
        legal(self.actual_move.usi)?;
        let previous =
            self.previous_move.and_then(|PreviousMove { usi, sfen }| Some((usi, position(&sfen).ok()?)));
        let SourceJson { path, ply, black_player: black, white_player: white, date } = self.source;
        Ok(Problem {
            position: start,
            candidates,
            played: (self.actual_move.usi, self.actual_move.score.read()),
            previous: previous.filter(|(mv, before)| before.checked(*mv) == Ok(start)),
            origin: Origin { game: None, path, ply, players: ByColor { black, white }, date },
        })
    }
}

impl ProblemSet {
    pub fn read(text: &str) -> Result<Self, SetError> {
        let set: SetJson<serde_json::Value> =
            serde_json::from_str(text).map_err(|error| SetError::NotASet(error.to_string()))?;
        if set.format != FORMAT {
            return Err(SetError::NotASet(format!("format: {}", komadai_core::text::one_line(&set.format))));
        }
        if set.version > VERSION {
            return Err(SetError::Newer);
        }
        let problem = |(json, number)| {
            let json = serde_json::from_value::<ProblemJson>(json).map_err(|error| error.to_string());
            json.and_then(ProblemJson::read).map_err(|cause| SetError::BadProblem(number, cause))
        };
        let problems = set.problems.into_iter().zip(1..).map(problem).collect::<Result<_, _>>()?;
        Ok(Self { title: set.metadata.title, problems })
    }

    pub fn write(&self) -> String {
        let set = SetJson {
            format: FORMAT.to_owned(),
            version: VERSION,
            metadata: Metadata { title: self.title.clone() },
            problems: self.problems.iter().map(ProblemJson::of).collect(),
        };
        format!("{:#}\n", serde_json::json!(set))
    }
}
