//! The terms of a game, as the server states them.

use std::collections::HashMap;
use std::time::Duration;

use komadai_core::game::{Limits, Rules};
use komadai_core::record::{self, NodeId, Record, Step};
use komadai_core::shogi::{ByColor, Color, History, ImpasseRule, Move};
use komadai_core::text::one_line;
use komadai_core::tr;

const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSummary {
    pub id: String,
    pub names: ByColor<String>,
    /// None for one who watches.
    pub own_side: Option<Color>,
    /// With no moves.
    pub start: History,
    /// Those of a game that is resumed, or has a set opening. Their times are charged.
    pub moves: Vec<(Move, Duration)>,
    pub times: ByColor<TimeRule>,
    pub max_plies: Option<u32>,
    pub allows_declaration: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeRule {
    pub limits: Limits,
    pub unit: Duration,
    /// Free time at the start of each move. It is left as a further margin.
    pub delay: Duration,
    /// The least that a move is charged.
    pub least: Duration,
    pub rounds_up: bool,
}

type Fields<'a> = HashMap<&'a str, &'a str>;

impl Default for TimeRule {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            unit: SECOND,
            delay: Duration::ZERO,
            least: Duration::ZERO,
            rounds_up: false,
        }
    }
}

fn bad(key: &str, value: &str) -> String {
    tr!("csa-bad-field", field = key, value = one_line(&value.chars().take(40).collect::<String>()))
}

fn times(count: &str, unit: Duration) -> Option<Duration> {
    let count: f64 = count.trim().parse().ok()?;
    Duration::try_from_secs_f64(count * unit.as_secs_f64()).ok().map(|time| time.min(Limits::LONGEST))
}

/// The clock in the name of one of shogi-server's games, as in `event+floodgate-300-10F+sente+gote+date`.
fn named_clock(id: &str) -> Option<(&str, &str)> {
    let mut parts = id.split('+').nth(1)?.rsplit('-');
    let (extra, main) = (parts.next()?, parts.next()?);
    main.parse::<u32>().ok().map(|_| (main, extra))
}

impl TimeRule {
    fn read(fields: &Fields, id: &str) -> Result<Self, String> {
        let written = fields.get("Time_Unit").copied().unwrap_or("1sec");
        let units = [("msec", Duration::from_millis(1)), ("sec", SECOND), ("min", SECOND * 60)];
        let unit = units.into_iter().find_map(|(name, unit)| times(written.strip_suffix(name)?, unit));
        let unit = unit.filter(|unit| !unit.is_zero()).ok_or_else(|| bad("Time_Unit", written))?;
        // shogi-server's stop-watch clock says minutes, and counts seconds.
        let is_stop_watch =
            named_clock(id).is_some_and(|(_, extra)| extra.len() > 1 && extra.starts_with('0'));
        let unit = if is_stop_watch && written == "1min" { SECOND } else { unit };
        let time = |key| match fields.get(key) {
            Some(value) => times(value, unit).ok_or_else(|| bad(key, value)),
            None => Ok(Duration::ZERO),
        };
        let given = |key| time(key).map(|time| Some(time).filter(|time| !time.is_zero()));
        Ok(Self {
            limits: Limits {
                time: given("Total_Time")?,
                byoyomi: given("Byoyomi")?,
                increment: given("Increment")?,
                ..Limits::default()
            },
            unit,
            delay: time("Delay")?,
            least: time("Least_Time_Per_Move")?,
            rounds_up: fields.get("Time_Roundup") == Some(&"YES"),
        })
    }

    fn of_name(id: &str) -> Option<Self> {
        let (main, extra) = named_clock(id)?;
        let extra_key = if extra.ends_with('F') { "Increment" } else { "Byoyomi" };
        Self::read(&Fields::from([("Total_Time", main), (extra_key, extra.trim_end_matches('F'))]), id).ok()
    }

    /// What `T` and `count` charge. The standard leaves open whether it counts seconds or units, so it is taken as
    /// whichever is nearer to what we have `measured`.
    pub(crate) fn charge(&self, count: &str, measured: Duration) -> Option<Duration> {
        let readings = [times(count, SECOND)?, times(count, self.unit)?];
        readings.into_iter().min_by_key(|reading| reading.abs_diff(measured))
    }

    /// What the server may charge beyond the time that a move takes.
    pub(crate) fn rounding(&self) -> Duration {
        if self.rounds_up { self.unit } else { Duration::ZERO }
    }
}

/// A record in the CSA format, whose moves must all be legal.
fn game_in(text: &str) -> Result<Record, String> {
    let mut reading = record::read_text(text).map_err(|error| bad("Position", &error.to_string()))?;
    let record = reading.games.remove(0);
    let damage = reading.damage.first().map(|damage| damage.cause.to_string());
    let cause =
        damage.or_else(|| record.history_at(record.end_of_main_line()).err().map(|error| error.to_string()));
    cause.map_or(Ok(record), |cause| Err(tr!("csa-bad-position", cause = cause)))
}

impl GameSummary {
    fn of_record(id: &str, record: &Record) -> Result<Self, String> {
        let timed = |node: NodeId| match *record[node].step() {
            Step::Move(mv) => Some((mv, record[node].time.unwrap_or_default())),
            _ => None,
        };
        Ok(Self {
            id: one_line(id),
            names: ByColor::from_fn(|color| one_line(&record.player_name(color))),
            own_side: None,
            start: record.history_at(NodeId::ROOT).map_err(|error| tr!("csa-bad-position", cause = error))?,
            moves: record.line_from(NodeId::ROOT).filter_map(timed).collect(),
            times: ByColor::from_fn(|_| TimeRule::of_name(id).unwrap_or_default()),
            max_plies: None,
            allows_declaration: true,
        })
    }

    /// From the record so far of a game that is watched.
    pub(crate) fn watched(id: &str, lines: &[String]) -> Result<Self, String> {
        Self::of_record(id, &game_in(&lines.join("\n"))?)
    }

    /// From the lines between `BEGIN Game_Summary` and its end.
    pub(crate) fn read(lines: &[String]) -> Result<Self, String> {
        let mut blocks: HashMap<&str, Fields> = HashMap::new();
        let mut block = "";
        let mut position = String::from("V2.2\n");
        for line in lines {
            match (line.split_once(' '), line.split_once(':')) {
                (Some(("BEGIN", name)), _) => block = name,
                (Some(("END", _)), _) => block = "",
                _ if block == "Position" => position.extend([line, "\n"]),
                (_, Some((key, value))) => _ = blocks.entry(block).or_default().insert(key, value.trim()),
                _ => {}
            }
        }
        let field =
            |key: &str| blocks.get("").and_then(|fields| fields.get(key)).copied().unwrap_or_default();
        let id = field("Game_ID");
        let rule = |color: Color| {
            let fields = blocks.get(color.pick("Time+", "Time-")).or(blocks.get("Time"));
            fields.map_or(Ok(TimeRule::default()), |fields| TimeRule::read(fields, id))
        };
        let own_side = match field("Your_Turn") {
            "+" => Color::Black,
            "-" => Color::White,
            other => return Err(bad("Your_Turn", other)),
        };
        let mut summary = Self {
            names: ByColor { black: "Name+", white: "Name-" }.map(|key| one_line(field(key))),
            own_side: Some(own_side),
            times: ByColor { black: rule(Color::Black)?, white: rule(Color::White)? },
            max_plies: field("Max_Moves").parse().ok().filter(|&most| most > 0),
            allows_declaration: field("Declaration").starts_with("Jishogi"),
            ..Self::of_record(id, &game_in(&position)?)?
        };
        summary.scale_earlier_times();
        Ok(summary)
    }

    /// The earlier moves were timed in units, if as seconds they would have lost on time.
    fn scale_earlier_times(&mut self) {
        let mut clocks = komadai_core::game::Clocks::new(self.limits());
        let movers = std::iter::successors(Some(self.start.position().turn()), |&color| Some(!color));
        let is_late = |(&(_, time), mover): (&(Move, Duration), Color)| {
            let is_late = clocks.allowance(mover).is_some_and(|allowance| time > allowance);
            clocks.charge(mover, time);
            is_late
        };
        if self.moves.iter().zip(movers.clone()).any(is_late) {
            for ((_, time), mover) in self.moves.iter_mut().zip(movers) {
                *time = self.times[mover].unit.min(SECOND).mul_f64(time.as_secs_f64());
            }
        }
    }

    pub fn limits(&self) -> ByColor<Limits> {
        self.times.map(|rule| rule.limits)
    }

    /// The server times the moves, so nothing is late by our own clock.
    pub fn rules(&self) -> Rules {
        let impasse = if self.allows_declaration { ImpasseRule::Points27 } else { ImpasseRule::Off };
        Rules { impasse, max_plies: self.max_plies, grace: Limits::LONGEST }
    }
}
