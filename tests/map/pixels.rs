//! Pictures as maps.

use png::{BitDepth, ColorType};

use crate::{assert_contains, read_with, rows};

fn picture(width: u32, colour: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(vec![0, 0, 0, 255, 255, 255, 0, 0, 0]);
        encoder.set_trns(vec![255, 255, 0]);
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

#[test]
fn a_dark_pixel_is_a_wall_and_a_clear_one_is_floor() {
    for (colour, depth, pixels) in [
        (ColorType::Grayscale, BitDepth::One, &[0b0110_0000][..]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[127, 255, 128, 0, 255, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 200, 255, 0, 0]),
        (ColorType::Rgb, BitDepth::Eight, &[0, 0, 255, 0, 255, 0, 255, 255, 0]),
        (ColorType::Rgba, BitDepth::Eight, &[9, 9, 9, 255, 255, 255, 255, 255, 0, 0, 0, 0]),
        (ColorType::Indexed, BitDepth::Two, &[0b0001_1000]),
    ] {
        let map = read_with(picture(3, colour, depth, pixels), "").unwrap().map;
        assert_eq!(rows(&map), "#..", "{colour:?}");
    }
}

#[test]
fn a_picture_that_is_no_map_is_refused() {
    let grey =
        |pixels: &[u8]| picture(pixels.len() as u32, ColorType::Grayscale, BitDepth::Eight, pixels);
    for (bytes, message) in [
        (grey(&[255; 4097]), "from 1 to 4096"),
        (grey(&[0; 4]), "every pixel is dark"),
        (grey(&[255; 4])[..45].to_vec(), "the PNG is damaged"),
    ] {
        assert_contains(&read_with(bytes, "").unwrap_err(), message);
    }
}
