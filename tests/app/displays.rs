//! Scaled-up screens, phones and minimised windows.

use bevy::prelude::*;
use wassa::game::{Mode, view::View};

use crate::harness::Game;

impl Game {
    /// Gives the window this many real pixels, on a screen that is scaled up by `factor`.
    pub fn resize(&mut self, width: u32, height: u32, factor: f32) -> &mut Self {
        let window = self.window();
        let resolution = &mut self.app.world_mut().get_mut::<Window>(window).unwrap().resolution;
        resolution.set_scale_factor(factor);
        resolution.set_physical_resolution(width, height);
        let (width, height) = (width as f32 / factor, height as f32 / factor);
        self.send(bevy::window::WindowResized { window, width, height });
        self.frames(3)
    }
}

fn is_whole(number: f32) -> bool {
    (number - number.round()).abs() < 0.01
}

#[test]
fn art_and_text_snap_to_real_pixels() {
    let mut game = Game::new(Mode::Play);
    for (width, height, factor) in
        [(1600, 900, 1.25), (1920, 1001, 1.5), (2560, 1440, 2.0), (2402, 1082, 2.625)]
    {
        game.resize(width, height, factor).seconds(1.0);
        // The font and the icons are drawn at twice their size.
        assert!(is_whole(2.0 * game.get::<UiScale>().0 * factor), "text at {factor}");
        let tile = game.get::<View>().scale * factor;
        assert!(is_whole(tile / 8.0), "{tile} pixels to a tile at {factor}");

        let world = game.app.world_mut();
        let camera = world.query_filtered::<&Transform, With<Camera2d>>().single(world).unwrap();
        let middle = camera.translation.truncate();
        let origin = game.get::<wassa::chase::ChaseGrid>().to_world(Vec2::ZERO);
        let corner = (middle - origin) * tile - UVec2::new(width, height).as_vec2() / 2.0;
        assert!(is_whole(corner.x) && is_whole(corner.y), "{corner} at {factor}");
    }
}

#[test]
fn minimising_changes_no_zoom_or_scroll() {
    let rows = vec![".".repeat(200); 200].join("\n").replacen('.', "S", 1);
    let mut game = Game::on(&rows, Mode::Edit);
    game.point_at((9, 9)).wheel(3.0).seconds(1.0);
    game.act("pause").click("Settings").click("Keys").press(&["ArrowDown"; 3].join(" "));
    game.resize(1280, 600, 1.0).wheel(-2.0).seconds(1.0);
    let look = |game: &mut Game| (game.get::<View>().area(), game.control("Dash, key 1"));
    let before = look(&mut game);
    assert_eq!(look(game.resize(0, 0, 1.0).seconds(0.5).resize(1280, 600, 1.0)), before);
}
