//! Measuring an engine's scale. One engine's +600 is another's +1000, and a network's scores move with its
//! `FV_SCALE`, so the engine is asked about some positions in which one side is clearly ahead.

use super::VerdictScale;
use crate::shogi::Color::{self, Black, White};
use crate::shogi::{History, Score};
use crate::usi::Thinking;

/// From games of the hand-made evaluation against itself, each with the side that leads.
const POSITIONS: [(Color, &str); 16] = [
    (White, "ln3g2l/2s1g4/p1p1p1kpp/9/3b1np2/P1S2PP2/2P1P1bPP/4G1SK1/LN3G2L b RS3Prn2p 1"),
    (Black, "1n5nl/1r4gk1/l3sg1pp/2ppppsP1/pp7/2PPP1p1B/PPSS1P2P/1KG4R1/LN4PNL b Gb 1"),
    (White, "ln5nl/1ks4r1/pppp1g1pp/4p4/6p2/2P2P1P1/PPSPPSP1P/1KG1G3B/LN4gNL b SPrb 1"),
    (Black, "ln4knl/1+B1sg1g2/p1ppppspp/9/2r3PP1/6S2/PGNPPP2P/3SG2R1/L1K4NL w 4Pb 1"),
    (Black, "l4g1nl/1r1s2sk1/2n1g2pp/p1P1pp3/bp4p1P/2p1P4/PP3PPP1/1BSRG1SK1/LN3G1NL b 2p 1"),
    (White, "1n4knl/l2sg1g2/2pp1sbP1/p1r2p2p/1P5R1/P7P/L1PPPPP1N/1BGSGS3/1NK6 w 3Plp 1"),
    (White, "ln2Gs2l/1rs4k1/pppp1pnpp/9/6p2/2P6/PP1P1PPPP/1b1S2SK1/LN1G1G1NL w GPrbp 1"),
    (Black, "l+P5nl/6gk1/p4gspp/r2+bppp2/1P1P3P1/2S1P4/P2GSPP1P/1KG4R1/LN5NL w SN3Pb 1"),
    (White, "5g2l/l3g1sk1/2nsb1n1p/p1ppp1pp1/8P/PPP1PpP1L/2S3NP+b/3R1GSK1/LN3G3 b R2Pp 1"),
    (White, "ln4knl/1r2g1gb1/p1pps1ppp/9/5R3/2P6/PP1PPPP1P/L1GSG1Sb1/1NK4NL w S4P 1"),
    (Black, "1r4kn1/3sg1g1l/l1np1sbp1/2p1p1p1p/Pp5P1/2PPPBP1P/1PSG5/1KG4RL/LN4SN1 b 2Pp 1"),
    (Black, "ln1g3nl/1ks4p1/pppg2s1p/3+Bp1p2/5r3/2PPP3P/PPS2SP2/1K2G2R1/LN1G3NL b 3Pbp 1"),
    (White, "ln3g1nl/1r1sg2k1/p1p1p1spp/3p1p3/1p1B2p2/2PPPP3/P+r4PPP/3S2SK1/LNG2G1NL b Bp 1"),
    (Black, "+R3sk1nl/4gsgb1/p2pppp1p/2p1r2p1/2Pn5/9/PP1PPPP1P/1BGSGS3/LNK4NL w L2p 1"),
    (White, "l4g1n1/1r3bskl/2n4p1/p1p1Ssp2/3Pp3p/PPP3P2/2N2GNPP/6SK1/L3RG2L w G2Pb3p 1"),
    (White, "l2g4l/1ks4r1/1p1ppgnpp/Ps4p2/p2s1pbP1/1Np1P1N2/1P1GSPP1P/1KG4R1/L3B2NL b 2p 1"),
];

/// Their mean lead is taken as this many times the scale, which is a win rate of 82%.
const MEAN_LEAD: f64 = 1.5;
/// An engine that sees no lead in more positions than this is not measured.
const MOST_MISSES: usize = 3;
/// A scale within this factor of the usual one is the usual one: the measurement is no finer.
const TOLERANCE: f64 = 1.25;

#[derive(Default)]
pub struct Calibration {
    /// The leading side's score in each position so far.
    leads: Vec<Option<i32>>,
}

impl Calibration {
    pub fn next_position(&self) -> Option<History> {
        let (_, sfen) = POSITIONS.get(self.leads.len()).filter(|_| self.is_sound())?;
        Some(sfen.parse().expect("the tests read these"))
    }

    /// Takes the search of [`Calibration::next_position`].
    pub fn hear(&mut self, thinking: &Thinking) {
        let (leader, _) = POSITIONS[self.leads.len()];
        self.leads.push(match thinking.lines.first().and_then(|line| Some(line.score?.seen_by(leader))) {
            Some(Score::Cp(lead)) => Some(lead),
            _ => None,
        });
    }

    fn is_sound(&self) -> bool {
        self.leads.iter().filter(|lead| lead.is_none_or(|lead| lead <= 0)).count() <= MOST_MISSES
    }

    /// The engine's score for a win rate of 73%, unless that is the usual one or cannot be told.
    pub fn scale(&self) -> Option<u64> {
        let leads: Vec<_> = self.leads.iter().flatten().map(|&lead| f64::from(lead)).collect();
        let scale = leads.iter().sum::<f64>() / leads.len() as f64 / MEAN_LEAD;
        let is_usual = (1.0 / TOLERANCE..=TOLERANCE).contains(&(scale / Score::WIN_RATE_SCALE));
        (self.is_sound() && VerdictScale::CENTIPAWNS.contains(&scale) && !is_usual)
            .then(|| (scale / 10.0).round() as u64 * 10)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::usi::PvLine;

    /// For an engine that scores by the side that leads and the side to move.
    fn scale(score: impl Fn(Color, Color) -> Option<Score>) -> Option<u64> {
        let mut calibration = Calibration::default();
        while let Some(history) = calibration.next_position() {
            let score = score(POSITIONS[calibration.leads.len()].0, history.position().turn());
            let lines = vec![PvLine { score, ..PvLine::default() }];
            calibration.hear(&Thinking { lines, ..Thinking::new(*history.position()) });
        }
        calibration.scale()
    }

    #[test]
    fn the_scale_follows_the_size_of_the_engines_scores() {
        let scales = [300, 850, 1800].map(|lead| scale(|leader, _| Some(Score::from_cp(leader, lead))));
        assert_eq!(scales, [Some(200), None, Some(1200)]);
    }

    #[test]
    fn an_engine_that_sees_no_lead_keeps_the_usual_scale() {
        assert_eq!(scale(|_, turn| Some(Score::from_cp(turn, 2000))), None);
        assert_eq!(scale(|_, _| None), None);
    }
}
