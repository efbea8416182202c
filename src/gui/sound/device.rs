//! The system's audio device. For as long as it is kept, it plays what `fill` gives: one channel at 48 kHz.

#[cfg(not(windows))]
pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<maudio::device::Device<f32>> {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::backend::Backend;
    use maudio::context::ContextBuilder;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    // PipeWire answers as PulseAudio. ALSA and JACK are left out, for with no device they fill the console.
    let backends = [Backend::CoreAudio, Backend::PulseAudio];
    let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;
    let mut output = DeviceBuilder::playback().f32();
    output.context(&context).playback_channels(1).sample_rate(SampleRate::Sr48000);
    let mut device = output.with_callback(move |_, out| fill(out)).ok()?;
    device.device_start().ok()?;
    Some(device)
}

#[cfg(windows)]
pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<cpal::Stream> {
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    let config =
        cpal::StreamConfig { channels: 1, sample_rate: 48_000, buffer_size: cpal::BufferSize::Default };
    let device = cpal::default_host().default_output_device()?;
    let stream = device.build_output_stream(config, move |out, _| fill(out), drop, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
