//! `--screenshot`: a picture after a moment of play, then exit.

use std::path::PathBuf;

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

/// Seconds to wait, and frames, since shaders take a few to compile.
const WAIT_TIME: f32 = 2.5;
const WAIT_FRAMES: u32 = 30;

pub fn plugin(path: PathBuf) -> impl Plugin {
    move |app: &mut App| {
        app.world_mut().remove_resource::<super::session::OffersRecovery>();
        let mut path = Some(path.clone());
        app.add_systems(
            Last,
            move |mut commands: Commands, time: Res<Time<Real>>, mut frames: Local<u32>| {
                *frames += 1;
                if let Some(path) =
                    path.take_if(|_| *frames > WAIT_FRAMES && time.elapsed_secs() > WAIT_TIME)
                {
                    commands.spawn(Screenshot::primary_window()).observe(save_and_exit(path));
                }
            },
        );
    }
}

fn save_and_exit(path: PathBuf) -> impl Fn(On<ScreenshotCaptured>, MessageWriter<AppExit>) {
    move |captured, mut exit| {
        let save = || -> Result<(), Box<dyn std::error::Error>> {
            let picture = captured.image.clone().try_into_dynamic()?.to_rgb8();
            Ok(picture.save_with_format(&path, image::ImageFormat::Png)?)
        };
        exit.write(save().map_or_else(
            |error| {
                eprintln!("cannot save {}: {error}", path.display());
                AppExit::error()
            },
            |()| AppExit::Success,
        ));
    }
}
