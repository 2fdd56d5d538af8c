//! The interface's colours.

use bevy::prelude::*;

/// Red, green, blue and alpha, in sRGB.
pub type Pixel = [u8; 4];

pub const INK: Color = Color::srgb_u8(0x14, 0x12, 0x1f);
pub const SHADE: Color = Color::srgb_u8(0x24, 0x21, 0x38);
pub const SLATE: Color = Color::srgb_u8(0x3a, 0x36, 0x58);
pub const DIM: Color = Color::srgb_u8(0xa9, 0xa4, 0xc2);
pub const CREAM: Color = Color::srgb_u8(0xf4, 0xec, 0xd8);
pub const GOLD: Color = Color::srgb_u8(0xff, 0xc9, 0x4a);
pub const TEAL: Color = Color::srgb_u8(0x4f, 0xd6, 0xc2);
pub const CORAL: Color = Color::srgb_u8(0xff, 0x7a, 0x66);
/// What plates and gates share.
pub const VIOLET: Color = Color::srgb_u8(0xc8, 0x8c, 0xff);

/// For the lab: from Okabe and Ito's set, which people with any colour blindness can tell apart.
pub const BLUE: Color = Color::srgb_u8(0x00, 0x72, 0xb2);
pub const SKY: Color = Color::srgb_u8(0x56, 0xb4, 0xe9);
pub const YELLOW: Color = Color::srgb_u8(0xf0, 0xe4, 0x42);
pub const ORANGE: Color = Color::srgb_u8(0xe6, 0x9f, 0x00);
pub const VERMILION: Color = Color::srgb_u8(0xd5, 0x5e, 0x00);

pub fn pixel(colour: Color) -> Pixel {
    colour.to_srgba().to_u8_array()
}
