//! Adding sounds together, so that no number of them can clip.

use std::{io::Cursor, time::Duration};

use bevy::prelude::*;
use rodio::{ChannelCount, Decoder, SampleRate, Source, mixer::MixerSource};

use crate::game::assets;

/// Samples in a second, as in the files. There is one channel.
pub const RATE: SampleRate = SampleRate::new(22_050).unwrap();
pub(super) const MONO: ChannelCount = ChannelCount::MIN;
/// No sample is louder than this. The rest is room for the speakers' resampling to overshoot.
const CEILING: f32 = 0.8;
/// How quickly the limiter lets go after a peak, in seconds.
const RELEASE: f32 = 0.2;

/// Where sounds go in.
#[derive(Resource, Deref)]
pub struct Mixer(rodio::mixer::Mixer);

/// The sum of every sound, turned down for as long as it would be too loud. It never ends.
pub struct Mix {
    sum: MixerSource,
    /// The latest peak, dying away.
    peak: f32,
}

pub(super) fn new() -> (Mixer, Mix) {
    let (mixer, sum) = rodio::mixer::mixer(MONO, RATE);
    (Mixer(mixer), Mix { sum, peak: 0.0 })
}

impl Iterator for Mix {
    type Item = f32;

    // Rodio's own limiter takes time to act, and lets the start of a peak through.
    fn next(&mut self) -> Option<f32> {
        let sample = self.sum.next().unwrap_or(0.0);
        self.peak = (self.peak * (1.0 - per_sample(RELEASE))).max(sample.abs()).max(CEILING);
        Some(sample * CEILING / self.peak)
    }
}

/// The share of the way that each sample covers, in a change that takes about so many seconds.
pub(super) fn per_sample(seconds: f32) -> f32 {
    (seconds * RATE.get() as f32).recip()
}

/// A file in `assets`. One that has been replaced by something unreadable is silent.
pub(super) fn decode(name: &str) -> Option<impl Source + use<>> {
    Decoder::new(Cursor::new(assets::read(name))).ok()
}

/// Samples at the mixer's rate, as a source.
pub(super) struct Samples<I>(pub I);

impl<I: Iterator<Item = f32>> Iterator for Samples<I> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl<I: Iterator<Item = f32>> Source for Samples<I> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        MONO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
