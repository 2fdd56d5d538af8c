//! The queen hatches a brood as she comes. Each blow begins a fiercer phase, and the third
//! destroys her and everyone else.

use bevy::prelude::*;

use super::{MOST_HATCHED, speed};
use crate::{
    chase::{Body, Chaser, Flee, Stun},
    map::EnemyKind::{self, Flier, Hunter, Marcher, Slime},
    sim::{Blast, Enemy, EventKind, GameEvent, Level, Player, score::Struck},
};

struct Phase {
    /// Her speed, as a share of a queen's usual one.
    pace: f32,
    /// Hatchlings a second.
    rate: f32,
    /// One in so many is of this kind. The rest are hunters.
    escort: (u32, EnemyKind),
}

const PHASES: [Phase; Queen::LIVES as usize] = [
    Phase { pace: 1.0, rate: 5.0, escort: (8, Marcher) },
    Phase { pace: 1.1, rate: 20.0, escort: (60, Flier) },
    Phase { pace: 1.2, rate: 120.0, escort: (10, Slime) },
];
/// After a blow she stands for this many seconds, and cannot be struck for this many.
const REEL_TIME: f32 = 2.0;
const GUARD_TIME: f32 = 8.0;
/// How far the blast of her end spreads, in tiles.
const LAST_BLAST: f32 = 120.0;

/// The queen.
#[derive(Component, Clone, Copy, Debug)]
pub struct Queen {
    /// The blows that she can still take.
    pub lives: u8,
    /// Seconds until she can be struck again.
    pub guard: f32,
    /// Hatchlings that are due, and a part of the next.
    due: f32,
}

impl Queen {
    /// The blows that destroy her.
    pub const LIVES: u8 = 3;

    /// Whether a blow would count.
    pub fn is_exposed(&self) -> bool {
        self.guard == 0.0
    }
}

impl Default for Queen {
    fn default() -> Self {
        Self { lives: Self::LIVES, guard: 0.0, due: 0.0 }
    }
}

pub(in crate::sim) fn hatch(
    mut commands: Commands,
    (time, mut level): (Res<Time>, ResMut<Level>),
    mut queens: Query<(&mut Queen, &mut Chaser, &Body), (Without<Stun>, Without<Flee>)>,
    enemies: Query<(), With<Enemy>>,
) {
    let mut room = MOST_HATCHED.saturating_sub(enemies.count());
    for (mut queen, mut chaser, body) in &mut queens {
        let phase = &PHASES[usize::from(Queen::LIVES - queen.lives)];
        chaser.speed = phase.pace * speed(EnemyKind::Queen, &level.map.header);
        queen.due += phase.rate * time.delta_secs();
        for _ in 0..(queen.due as usize).min(room) {
            let (every, escort) = phase.escort;
            let kind = if level.enemies_spawned.is_multiple_of(every) { escort } else { Hunter };
            let position = level.somewhere_on(body.tile());
            level.spawn_enemy(&mut commands, kind, position);
            room -= 1;
        }
        queen.due = queen.due.fract();
    }
}

pub(in crate::sim) fn wound(
    mut commands: Commands,
    time: Res<Time>,
    mut blows: MessageReader<Struck>,
    mut player: Single<&mut Player>,
    mut queens: Query<(&mut Queen, &Body)>,
    mut events: MessageWriter<GameEvent>,
) {
    for &Struck(entity) in blows.read() {
        let Ok((mut queen, body)) = queens.get_mut(entity) else { continue };
        if queen.is_exposed() {
            queen.lives -= 1;
            queen.guard = GUARD_TIME;
            commands.entity(entity).insert(Stun(REEL_TIME));
            events.write(EventKind::Roared.at(body.position));
            if queen.lives == 0 {
                let blast = Blast::spreading(body.position, LAST_BLAST);
                player.safe = blast.left;
                commands.spawn(blast);
            }
        }
    }
    // Only now, for a trap has judged its blow by her guard as it was.
    for (mut queen, _) in &mut queens {
        queen.guard = (queen.guard - time.delta_secs()).max(0.0);
    }
}
