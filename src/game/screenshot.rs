//! `--screenshot`: a picture after a moment of play, then exit.

use std::path::PathBuf;

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use image::RgbImage;

/// The keyword and the text that mark a screenshot.
const MAKER: (&str, &str) = ("Software", "Wassa");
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

/// A PNG file that says who made it. A map or a tileset may be a PNG too, and must not be replaced.
fn encode(picture: &RgbImage) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk(MAKER.0.into(), MAKER.1.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture)?;
    writer.finish()?;
    Ok(bytes)
}

/// Whether a file that begins with these bytes is one of our screenshots.
pub fn is_screenshot(start: &[u8]) -> bool {
    let chunk = format!("tEXt{}\0{}", MAKER.0, MAKER.1);
    start.windows(chunk.len()).any(|bytes| bytes == chunk.as_bytes())
}

fn save_and_exit(path: PathBuf) -> impl Fn(On<ScreenshotCaptured>, MessageWriter<AppExit>) {
    move |captured, mut exit| {
        let save = || -> Result<(), Box<dyn std::error::Error>> {
            let picture = captured.image.clone().try_into_dynamic()?.to_rgb8();
            Ok(std::fs::write(&path, encode(&picture)?)?)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screenshot_is_known_by_its_first_bytes_and_is_still_a_picture() {
        let bytes = encode(&RgbImage::new(3, 2)).unwrap();
        assert!(is_screenshot(&bytes[..64]));
        assert_eq!(image::load_from_memory(&bytes).unwrap().width(), 3);
    }
}
