//! Plays sounds on the system's audio device, from a thread of its own.

use std::collections::VecDeque;
use std::time::Duration;

use crossbeam_channel::Receiver;
use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::Sound;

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

/// Plays each sound that it is sent, for as long as it is kept.
fn open(sounds: Receiver<VecDeque<f32>>) -> MaResult<Device<f32>> {
    // PipeWire answers as PulseAudio. ALSA and JACK are left out, for with no device they fill the console.
    let backends = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut output = DeviceBuilder::playback().f32();
    let mut playing = VecDeque::new();
    output.context(&context).playback_channels(1).sample_rate(SampleRate::Sr48000);
    let mut device = output.with_callback(move |_, out| {
        if playing.is_empty()
            && let Ok(samples) = sounds.try_recv()
        {
            playing = samples;
        }
        out.fill_with(|| playing.pop_front().unwrap_or(0.0));
    })?;
    device.device_start().map(|()| device)
}

fn play_until_quiet(first: (Sound, f32), requests: &Receiver<(Sound, f32)>) {
    // One sound may wait for another; any more are dropped, so that quick games do not fall behind.
    let (sender, sounds) = crossbeam_channel::bounded(1);
    let _device = open(sounds);
    let later = std::iter::from_fn(|| requests.recv_timeout(LINGER).ok());
    for (sound, volume) in [first].into_iter().chain(later) {
        // The ear hears the square as an even slope.
        let _ = sender.try_send(sound.samples(volume * volume).into());
    }
}
