//! Plays sounds on the system's audio device, from a thread of its own.

use std::collections::VecDeque;
use std::time::Duration;

use crossbeam_channel::Receiver;

use super::{Sound, device};

/// The device is open only from a sound until this long after the last, since an open one is never idle.
const LINGER: Duration = Duration::from_secs(20);

/// A function that plays a sound at a volume from 0 to 1, and never waits. With no device it does nothing.
pub fn speaker() -> impl FnMut(Sound, f32) {
    let (sender, requests) = crossbeam_channel::bounded(2);
    // With no thread there is no sound, which is no error either.
    let _ = std::thread::Builder::new().name("sound".into()).spawn(move || {
        while let Ok(first) = requests.recv() {
            play_until_quiet(first, &requests);
        }
    });
    move |sound, volume| _ = sender.try_send((sound, volume))
}

fn play_until_quiet(first: (Sound, f32), requests: &Receiver<(Sound, f32)>) {
    // One sound may wait for another; any more are dropped, so that quick games do not fall behind.
    let (sender, sounds) = crossbeam_channel::bounded(1);
    let mut playing = VecDeque::new();
    let _device = device::open(move |out| {
        if playing.is_empty()
            && let Ok(samples) = sounds.try_recv()
        {
            playing = samples;
        }
        out.fill_with(|| playing.pop_front().unwrap_or(0.0));
    });
    let later = std::iter::from_fn(|| requests.recv_timeout(LINGER).ok());
    for (sound, volume) in [first].into_iter().chain(later) {
        // The ear hears the square as an even slope.
        let _ = sender.try_send(sound.samples(volume * volume).into());
    }
}
