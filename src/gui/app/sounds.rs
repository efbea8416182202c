//! When the window makes a sound.

use std::time::Instant;

use super::App;
use crate::gui::sound::Sound;

impl App {
    /// `speaker` is given each sound, with a volume from 0 to 1. Without one the window is silent.
    pub fn with_speaker(mut self, speaker: impl FnMut(Sound, f32) + 'static) -> Self {
        self.speaker = Box::new(speaker);
        self
    }

    pub(super) fn sound(&mut self, sound: Sound) {
        let sounds = self.settings.sounds;
        if sounds.volume > 0 && if sound == Sound::Move { sounds.moves } else { sounds.byoyomi } {
            (self.speaker)(sound, f32::from(sounds.volume.min(100)) / 100.0);
        }
    }

    /// Counts down for each human whose clock is running, whichever tab is on show.
    pub(super) fn count_down(&mut self) {
        let games = self.tabs.iter_mut().filter_map(|tab| tab.game.as_mut());
        let counts: Vec<_> = games.filter_map(|game| game.count_down(Instant::now())).collect();
        for (sound, next) in counts {
            if let Some(sound) = sound {
                self.sound(sound);
            }
            self.ctx.request_repaint_after(next);
        }
    }
}
