//! What gems buy in Swarm: one upgrade out of three.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use crate::{
    chase::{Body, Stun},
    sim::{Blast, Enemy, EventKind, GameEvent, Level, Player, Round, Rules},
};

/// The gems that the first upgrade costs. Each costs one more than the last.
const FIRST_PRICE: u32 = 3;
/// How often one upgrade can be taken.
const TOP_LEVEL: u8 = 3;
/// With each level of its upgrade, a dash cuts this far to either side, in tiles.
const BLADE_REACH: f32 = 1.0;
/// With each level of its upgrade, a dash's spikes last this many seconds.
const SPIKE_TIME: f32 = 1.5;
/// A dash freezes the enemies this near, in tiles, for so many seconds with each level.
const FROST_REACH: f32 = 4.5;
const FROST_TIME: f32 = 1.0;

/// A change to the rules, in the player's favour. Each piece reads the ones that bear on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`describe` says what each does")]
pub enum Upgrade {
    QuickDash,
    Blade,
    Spikes,
    Frost,
    QuickLure,
    Bomb,
    TrapBlast,
    Flippers,
    Magnet,
    Shockwave,
    Feast,
    Boots,
    Thorns,
    Heart,
}

impl Upgrade {
    /// Every upgrade.
    pub const ALL: [Self; 14] = {
        use Upgrade::*;
        [
            QuickDash, Blade, Spikes, Frost, QuickLure, Bomb, TrapBlast, Flippers, Magnet,
            Shockwave, Feast, Boots, Thorns, Heart,
        ]
    };

    /// Its name, and what it does.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::QuickDash => ("Second wind", "Your dash is ready sooner."),
            Self::Blade => ("Blade", "Your dash destroys whoever it passes."),
            Self::Spikes => ("Caltrops", "Your dash leaves spikes behind it."),
            Self::Frost => ("Frost", "Your dash freezes the enemies around you."),
            Self::QuickLure => ("Bell ringer", "Your lure is ready sooner."),
            Self::Bomb => ("Bomb", "Your lure explodes when it falls silent."),
            Self::TrapBlast => ("Powder", "Traps blast far past their edges."),
            Self::Flippers => ("Flippers", "Mud and water no longer slow you."),
            Self::Magnet => ("Magnet", "You take gems from further away."),
            Self::Shockwave => ("Shockwave", "Gems blast a wider circle."),
            Self::Feast => ("Feast", "Power gems last longer."),
            Self::Boots => ("Boots", "You run faster."),
            Self::Thorns => ("Thorns", "A hit on you destroys everyone near."),
            Self::Heart => ("Heart", "One more heart."),
        }
    }

    fn top_level(self) -> u8 {
        if self == Self::Flippers { 1 } else { TOP_LEVEL }
    }
}

/// The upgrades of this round. Outside Swarm there are none.
#[derive(Resource, Clone, Debug, Default)]
pub struct Upgrades {
    /// In the order in which they were taken.
    pub taken: Vec<Upgrade>,
    /// The choice that has been paid for, until [`take_upgrade`] makes it. Otherwise empty.
    pub offer: Vec<Upgrade>,
    spent: u32,
}

impl Upgrades {
    /// How often `upgrade` has been taken.
    pub fn level(&self, upgrade: Upgrade) -> f32 {
        self.taken.iter().filter(|&&taken| taken == upgrade).count() as f32
    }

    /// Whether `upgrade` has been taken.
    pub fn has(&self, upgrade: Upgrade) -> bool {
        self.taken.contains(&upgrade)
    }

    /// The gems saved towards the next upgrade, and its price.
    pub fn savings(&self, round: &Round) -> (u32, u32) {
        (round.gems - self.spent, FIRST_PRICE + self.taken.len() as u32)
    }
}

pub(in crate::sim) fn offer_upgrades(
    round: Res<Round>,
    mut level: ResMut<Level>,
    mut upgrades: ResMut<Upgrades>,
) {
    let (saved, price) = upgrades.savings(&round);
    if level.setup.rules == Rules::Swarm && saved >= price && upgrades.offer.is_empty() {
        let can_rise = |&upgrade: &Upgrade| upgrades.level(upgrade) < upgrade.top_level().into();
        let open: Vec<_> = Upgrade::ALL.into_iter().filter(can_rise).collect();
        upgrades.offer = open.sample(&mut level.rng, 3).copied().collect();
        upgrades.spent += price;
    }
}

/// Takes the upgrade at this place in the offer, if there is one.
pub fn take_upgrade(world: &mut World, place: usize) {
    let mut upgrades = world.resource_mut::<Upgrades>();
    let Some(&upgrade) = upgrades.offer.get(place) else { return };
    upgrades.offer.clear();
    upgrades.taken.push(upgrade);
    if let Ok((mut player, &body)) = world.query::<(&mut Player, &Body)>().single_mut(world) {
        player.hearts += u8::from(upgrade == Upgrade::Heart);
        world.write_message(EventKind::Upgraded.at(body.position));
    }
}

/// Gives a dash the blade, the spikes and the frost that have been bought for it.
pub(in crate::sim) fn arm_dash(
    mut commands: Commands,
    upgrades: Res<Upgrades>,
    player: Single<(&Player, &Body)>,
    enemies: Query<(Entity, &Body), With<Enemy>>,
    mut events: MessageReader<GameEvent>,
    mut last_spikes: Local<Vec2>,
) {
    let (player, &Body { position, .. }) = *player;
    let began = events.read().filter(|event| event.kind == EventKind::Dashed).count() > 0;
    if player.dashing == 0.0 {
        return;
    }
    if upgrades.has(Upgrade::Blade) {
        commands.spawn(Blast::fixed(position, BLADE_REACH * upgrades.level(Upgrade::Blade), 0.0));
    }
    if upgrades.has(Upgrade::Spikes) && (began || last_spikes.distance(position) > 0.9) {
        *last_spikes = position;
        commands.spawn(Blast::fixed(position, 0.8, SPIKE_TIME * upgrades.level(Upgrade::Spikes)));
    }
    if upgrades.has(Upgrade::Frost) && began {
        let stun = Stun(FROST_TIME * upgrades.level(Upgrade::Frost));
        let near =
            enemies.iter().filter(|(_, body)| body.position.distance(position) < FROST_REACH);
        near.for_each(|(enemy, _)| _ = commands.entity(enemy).try_insert(stun));
    }
}
