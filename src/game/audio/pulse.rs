//! The speakers on Linux: PulseAudio's protocol, which PipeWire speaks too. It needs no C library.

use std::{fs, os::unix::net::UnixStream, thread};

use bevy::{prelude::*, tasks::block_on};
use pulseaudio::{
    AsPlaybackSource, Client, ClientError,
    protocol::{
        ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec,
        stream::{BufferAttr, StreamFlags},
    },
};

use super::{Mix, RATE};

/// From the mixer to the ear, in milliseconds.
const LATENCY: u32 = 60;
const SAMPLE_BYTES: usize = size_of::<f32>();
const COOKIE_BYTES: usize = 256;

/// On a thread of its own, so that a server that does not answer holds nothing up.
pub(super) fn connect(_: &mut World, mix: Mix) {
    thread::spawn(|| block_on(play(mix)));
}

async fn play(mut mix: Mix) -> Result<(), ClientError> {
    let (format, sample_rate) = (SampleFormat::Float32Le, RATE.get());
    let target_length = sample_rate * LATENCY / 1000 * SAMPLE_BYTES as u32;
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec { format, channels: 1, sample_rate },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length, ..default() },
        flags: StreamFlags { adjust_latency: true, ..default() },
        ..default()
    };
    let fill = move |buffer: &mut [u8]| {
        let (samples, _) = buffer.as_chunks_mut::<SAMPLE_BYTES>();
        samples.iter_mut().zip(&mut mix).for_each(|(bytes, sample)| *bytes = sample.to_le_bytes());
        samples.len() * SAMPLE_BYTES
    };
    let socket = pulseaudio::socket_path_from_env().ok_or(ClientError::ServerUnavailable)?;
    // Where there is no cookie, `Client::from_env` sends an empty one, and the server hangs up.
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
    let cookie = cookie.unwrap_or(vec![0; COOKIE_BYTES]);
    let client = Client::new_unix(c"Wassa", UnixStream::connect(socket)?, Some(cookie))?;
    client.create_playback_stream(params, fill.as_playback_source()).await?.play_all().await
}
