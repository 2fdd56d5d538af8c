//! A picture that the CPU paints, for whatever is too plentiful to draw as sprites.

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, erased_render_asset::prepare_erased_assets,
        render_asset::prepare_assets, texture::GpuImage,
    },
    sprite_render::SpriteMeshMaterial,
};
use image::{Rgba, RgbaImage};

use super::{Layer, Pixel};
use crate::{chase::ChaseGrid, game::assets::texture};

pub(super) fn plugin(app: &mut App) {
    // Bevy leaves this order to chance, and a sprite whose image comes second misses a frame.
    let images_before_materials = (|| ())
        .after(prepare_assets::<GpuImage>)
        .before(prepare_erased_assets::<MeshMaterial2d<SpriteMeshMaterial>>);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(Render, images_before_materials);
    }
}

/// Shown by the `Sprite` or `ImageNode` of its entity, and hidden while it has no pixels.
#[derive(Component, Clone, Default)]
pub struct Canvas {
    pixels: RgbaImage,
    /// The top left corner and the side of a pixel, in the units that it is painted in.
    corner: Vec2,
    pixel: f32,
}

impl Canvas {
    /// A canvas that lies on the map.
    pub fn on_map(layer: Layer) -> impl Bundle {
        (
            Self::default(),
            Sprite::default(),
            Transform::from_xyz(0.0, 0.0, layer.z()),
            Visibility::Hidden,
        )
    }

    /// Wipes the canvas, and lays it over `area` with pixels of this side.
    pub fn cover(&mut self, area: Rect, pixel: f32) {
        let first = (area.min / pixel).floor();
        let size = ((area.max / pixel).ceil() - first).as_uvec2();
        *self = Self { pixels: RgbaImage::new(size.x, size.y), corner: first * pixel, pixel };
    }

    pub fn is_blank(&self) -> bool {
        self.pixels.is_empty()
    }

    #[inline]
    fn pixel_at(&mut self, point: Vec2) -> Option<&mut Rgba<u8>> {
        let at = Some((point - self.corner) / self.pixel).filter(|at| at.min_element() >= 0.0)?;
        self.pixels.get_pixel_mut_checked(at.x as u32, at.y as u32)
    }

    #[inline]
    pub fn plot(&mut self, point: Vec2, colour: Pixel) {
        if let Some(pixel) = self.pixel_at(point) {
            *pixel = Rgba(colour);
        }
    }

    /// Plots points on a wiped canvas. A pixel with few is darker than their colour, and one with
    /// `packed` or more glows.
    pub fn plot_by_density(&mut self, points: impl Iterator<Item = (Vec2, Pixel)>, packed: f32) {
        const GLOW: Vec3 = Vec3::new(255.0, 240.0, 170.0);

        // Until they are all in, a pixel's alpha counts them.
        points.for_each(|(point, [red, green, blue, _])| {
            if let Some(pixel) = self.pixel_at(point) {
                *pixel = Rgba([red, green, blue, pixel[3].saturating_add(1)]);
            }
        });
        let packed = packed.min(u8::MAX.into());
        for Rgba([red, green, blue, count]) in self.pixels.pixels_mut().filter(|pixel| pixel[3] > 0)
        {
            let density = (f32::from(*count) / packed).min(1.0);
            let colour = Vec3::new((*red).into(), (*green).into(), (*blue).into());
            let shaded =
                (colour * (0.7 + 0.6 * density).min(1.0)).lerp(GLOW, 0.8 * density * density);
            [*red, *green, *blue, *count] = shaded.extend(255.0).to_array().map(|part| part as u8);
        }
    }

    /// Colours each pixel that touches `area` by the point at its middle.
    #[inline]
    pub fn paint(&mut self, area: Rect, mut colour: impl FnMut(Vec2) -> Pixel) {
        let first = ((area.min - self.corner) / self.pixel).as_uvec2();
        let end = ((area.max - self.corner) / self.pixel)
            .ceil()
            .as_uvec2()
            .min(self.pixels.dimensions().into());
        for y in first.y..end.y {
            for x in first.x..end.x {
                let middle = self.corner + (UVec2::new(x, y).as_vec2() + 0.5) * self.pixel;
                self.pixels.put_pixel(x, y, Rgba(colour(middle)));
            }
        }
    }
}

pub(super) fn present(
    grid: Res<ChaseGrid>,
    mut images: ResMut<Assets<Image>>,
    mut canvases: Query<
        (&Canvas, &mut Visibility, AnyOf<((&mut Sprite, &mut Transform), &mut ImageNode)>),
        Changed<Canvas>,
    >,
) -> Result {
    for (canvas, mut visibility, (on_map, in_interface)) in &mut canvases {
        visibility.set_if_neq(if canvas.is_blank() {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
        if canvas.is_blank() {
            continue;
        }
        let pixels = UVec2::from(canvas.pixels.dimensions());
        let mut show = |handle: &mut Handle<Image>| {
            // A sprite keeps the texture that it first found, and only one of the same size is reused.
            let fits = images.get(&*handle).is_some_and(|old| old.size() == pixels);
            if !(handle.is_strong() && fits) {
                *handle = images.reserve_handle();
            }
            images.insert(&*handle, texture(canvas.pixels.clone()))
        };
        if let Some((mut sprite, mut transform)) = on_map {
            let size = pixels.as_vec2() * canvas.pixel;
            transform.translation =
                grid.to_world(canvas.corner + size / 2.0).extend(transform.translation.z);
            sprite.custom_size = Some(size);
            show(&mut sprite.image)?;
        } else if let Some(mut node) = in_interface {
            show(&mut node.image)?;
        }
    }
    Ok(())
}

/// Makes the canvas that has a `Marker` last for one frame, so that nothing stays behind on it when
/// its painter does not run.
pub(super) fn wipe<Marker: Component>(mut canvas: Single<&mut Canvas, With<Marker>>) {
    if !canvas.is_blank() {
        **canvas = Canvas::default();
    }
}
