//! Each sound is computed, so there are no recordings to ship.

use std::f32::consts::TAU;

use super::Sound;

const RATE: u32 = 48_000;

impl Sound {
    /// One channel at [`RATE`], with `peak` as its largest value.
    pub(super) fn samples(self, peak: f32) -> Vec<f32> {
        let (seconds, level, wave): (f32, f32, &dyn Fn(f32) -> f32) = match self {
            Self::Move => (0.16, 1.0, &knock),
            Self::Count => (0.22, 0.4, &|time| beep(time, 880.0, 0.22)),
            Self::Hurry => (0.14, 0.5, &|time| beep(time, 1320.0, 0.14)),
            Self::LowCount => (0.22, 0.5, &|time| beep(time, 440.0, 0.22)),
            Self::LowHurry => (0.14, 0.6, &|time| beep(time, 660.0, 0.14)),
        };
        let times = (0..(seconds * RATE as f32) as u32).map(|index| index as f32 / RATE as f32);
        let samples: Vec<_> = times.map(wave).collect();
        let loudest = samples.iter().fold(f32::EPSILON, |most, sample| most.max(sample.abs()));
        samples.into_iter().map(|sample| sample / loudest * level * peak).collect()
    }
}

/// Boxwood on kaya. The piece's edge lands first, and its face snaps down a moment later.
fn knock(time: f32) -> f32 {
    // Hertz, strength, and seconds to fade: the board's low notes, then the piece's bright ones.
    const MODES: [(f32, f32, f32); 7] = [
        (310.0, 0.35, 0.022),
        (740.0, 0.5, 0.017),
        (1270.0, 0.9, 0.012),
        (1930.0, 1.0, 0.009),
        (2810.0, 0.8, 0.006),
        (4150.0, 0.55, 0.004),
        (6300.0, 0.3, 0.002),
    ];
    let strike = |time: f32| {
        let ring =
            MODES.map(|(hertz, strength, fade)| strength * (TAU * hertz * time).sin() * (-time / fade).exp());
        let crack =
            (fastrand::Rng::with_seed(time.to_bits().into()).f32() - 0.5) * 3.0 * (-time / 0.0015).exp();
        if time < 0.0 { 0.0 } else { ring.iter().sum::<f32>() + crack }
    };
    0.25 * strike(time) + strike(time - 0.007)
}

/// A soft tone that rises and falls without a click.
fn beep(time: f32, hertz: f32, seconds: f32) -> f32 {
    let swell = (time / 0.006).min((seconds - time) / (seconds * 0.5)).min(1.0);
    ((TAU * hertz * time).sin() + 0.15 * (2.0 * TAU * hertz * time).sin()) * swell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_is_heard_keeps_to_its_volume_and_ends_in_silence() {
        for sound in [Sound::Move, Sound::Count, Sound::Hurry, Sound::LowCount, Sound::LowHurry] {
            let samples = sound.samples(0.5);

            let peak = samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
            assert!((0.19..=0.5).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples.last().unwrap().abs() < 0.001, "{sound:?} ends with a click");
        }
    }
}
