//! The names of the stock pieces and parts.

use super::entry::{PartEntry, PieceEntry};
use super::family::{PartValue, for_part};
use crate::affect::*;
use crate::file::format::raw::{BirthPiece, UpdatePiece};
use crate::file::run::erased::Copies;
use crate::parts::*;
use crate::piece::Policy::{Birth, Update};
use crate::piece::{Piece, Policy};

/// The names that version 1 of the format has. Every other name raises a file's version.
const VERSION_1: [(Policy, &str); 2] = [
    (
        Birth,
        "point line box sphere hemisphere disc cylinder cone mesh velocity spray fan radial along_normal \
         inherit_velocity lifetime color end_color size end_size scale rotation end_rotation spin frame mass \
         face_velocity min_size clamp_color",
    ),
    (
        Update,
        "gravity force wind drag attractor swirl vortex curl_noise speed_limit advance orbit approach spiral collide \
         kill_inside kill_outside wrap color_over_life color_factor_over_life color_over_speed color_to_end \
         clamp_color size_over_life size_factor_over_life size_factor_over_speed size_to_end spin rotation_to_end \
         flipbook frame_over_life",
    ),
];

type Listed = Vec<AnySolid>;

/// Runs a piece only while `on` is true, which can be a named parameter.
#[derive(Piece)]
#[allow(dead_code, reason = "it only describes itself")]
struct Switched<T> {
    /// Whether the piece runs.
    on: bool,
    /// Any piece except a switch.
    piece: T,
}

pub(super) fn pieces() -> (Vec<PieceEntry>, Vec<PartEntry>) {
    let mut pieces = vec![
        PieceEntry::new::<Point>(Birth, "point"),
        PieceEntry::new::<Line>(Birth, "line"),
        PieceEntry::new::<Cuboid>(Birth, "box"),
        PieceEntry::new::<Sphere>(Birth, "sphere"),
        PieceEntry::new::<Hemisphere>(Birth, "hemisphere"),
        PieceEntry::new::<Disc>(Birth, "disc"),
        PieceEntry::new::<Cylinder>(Birth, "cylinder"),
        PieceEntry::new::<Cone>(Birth, "cone"),
        PieceEntry::new::<Ellipse>(Birth, "ellipse"),
        PieceEntry::new::<Spokes>(Birth, "spokes"),
        mesh(),
        PieceEntry::new::<Displace>(Birth, "displace"),
        PieceEntry::new::<Reshape>(Birth, "reshape"),
        PieceEntry::new::<Spray>(Birth, "spray"),
        PieceEntry::new::<SquareSpray>(Birth, "square_spray"),
        PieceEntry::new::<WideFan>(Birth, "fan"),
        PieceEntry::new::<Radial>(Birth, "radial"),
        PieceEntry::new::<AlongNormal>(Birth, "along_normal"),
        PieceEntry::new::<Deflect>(Birth, "deflect"),
        PieceEntry::new::<InheritVelocity>(Birth, "inherit_velocity"),
        PieceEntry::new::<Lifetime>(Birth, "lifetime"),
        PieceEntry::new::<RandomOrientation>(Birth, "random_orientation"),
        PieceEntry::new::<RandomTurn>(Birth, "random_turn"),
        PieceEntry::new::<FaceVelocity>(Birth, "face_velocity"),
        PieceEntry::new::<AlignRotation>(Birth, "align_rotation"),
        PieceEntry::new::<MinSize>(Birth, "min_size"),
        PieceEntry::new::<ClampColorAndEnd>(Birth, "clamp_color"),
        PieceEntry::with_build::<Switched<BirthPiece>>(Birth, "switch", None),
        PieceEntry::new::<Gravity>(Update, "gravity"),
        PieceEntry::new::<Force>(Update, "force"),
        PieceEntry::new::<Accelerate>(Update, "accelerate"),
        PieceEntry::new::<Wind>(Update, "wind"),
        PieceEntry::new::<Drag>(Update, "drag"),
        PieceEntry::new::<Damping>(Update, "damping"),
        PieceEntry::new::<Thrust>(Update, "thrust"),
        PieceEntry::new::<Attractor>(Update, "attractor"),
        PieceEntry::new::<VariedSwirl>(Update, "swirl"),
        PieceEntry::new::<Vortex>(Update, "vortex"),
        PieceEntry::new::<CurlNoise>(Update, "curl_noise"),
        PieceEntry::new::<VectorField>(Update, "vector_field"),
        PieceEntry::new::<SpeedLimit>(Update, "speed_limit"),
        PieceEntry::new::<Steer>(Update, "steer"),
        PieceEntry::new::<Advance>(Update, "advance"),
        PieceEntry::new::<Drift>(Update, "drift"),
        PieceEntry::new::<Orbit>(Update, "orbit"),
        PieceEntry::new::<VariedOrbit>(Update, "varied_orbit"),
        PieceEntry::new::<Approach>(Update, "approach"),
        PieceEntry::new::<Spiral>(Update, "spiral"),
        PieceEntry { is_collider: true, ..PieceEntry::new::<Collide<Listed>>(Update, "collide") },
        collide_world(),
        collide_rays(),
        kill_inside(),
        kill_outside(),
        PieceEntry::new::<Wrap>(Update, "wrap"),
        PieceEntry::new::<Spinning>(Update, "spin"),
        PieceEntry::new::<Tumbling>(Update, "tumble"),
        PieceEntry::new::<Fading>(Update, "fade"),
        PieceEntry::new::<Flipbook>(Update, "flipbook"),
        PieceEntry::new::<AxisAlongVelocity>(Update, "axis_along_velocity"),
        PieceEntry::new::<FollowVelocity>(Update, "follow_velocity"),
        PieceEntry::new::<Odometer>(Update, "odometer"),
        PieceEntry::new::<Weave>(Update, "weave"),
        PieceEntry::new::<AimAt>(Update, "aim_at"),
        PieceEntry::new::<ClampColor>(Update, "clamp_color"),
        PieceEntry::with_build::<Switched<UpdatePiece>>(Update, "switch", None),
    ];
    let parts = [
        part::<Vel>("velocity"),
        part::<Acc>("acceleration"),
        part::<Speed>("speed"),
        part::<Heading>("heading"),
        part::<Mass>("mass"),
        part::<Color>("color"),
        part::<Fade>("fade"),
        part::<Size>("size"),
        part::<Scale>("scale"),
        part::<Rotation>("rotation"),
        part::<Spin>("spin"),
        part::<Orientation>("orientation"),
        part::<AngularVel>("angular_velocity"),
        part::<Frame>("frame"),
        part::<Axis>("axis"),
        part::<BeamEnd>("beam_end"),
        part::<Strip>("strip"),
    ];
    let (parts, families): (_, Vec<_>) = parts.into_iter().unzip();
    pieces.extend(families.into_iter().flatten());
    for PieceEntry { policy, description, .. } in &mut pieces {
        let has_it =
            |(list, names): (Policy, &str)| list == *policy && names.split(' ').any(|it| it == description.name);
        description.since = if VERSION_1.into_iter().any(has_it) { 1 } else { 2 };
    }
    (pieces, parts)
}

/// A part, and the generic pieces for it.
pub(super) fn part<T: crate::Part<Value: PartValue>>(name: &str) -> (PartEntry, Vec<PieceEntry>) {
    let part = PartEntry::of::<T>(name);
    let family = T::Value::family().into_iter().map(|piece| for_part(piece, &part)).collect();
    (part, family)
}

fn mesh() -> PieceEntry {
    let mut entry = PieceEntry::new::<MeshSurface>(Birth, "mesh");
    // Reading it again would build its table, which allocates.
    entry.description.takes_parameters = false;
    entry
}

fn collide_world() -> PieceEntry {
    let mut entry = PieceEntry::new::<Collide<Solids>>(Update, "collide_world");
    entry.description.fields.retain(|field| field.name != "solids");
    entry.description.doc = "Keeps particles out of the solids that the game gives with `set_world`.".into();
    entry.description.rust = "Collide::new(Solids::default())".into();
    PieceEntry { is_collider: true, uses_world: true, ..entry }
}

fn collide_rays() -> PieceEntry {
    let mut entry = PieceEntry::on_cpu::<Collide<Rays>>(Update, "collide_rays");
    entry.description.fields.retain(|field| !["solids", "radius"].contains(&field.name));
    entry.description.doc = "Keeps particles out of the game's own world, through its ray query. CPU only.".into();
    entry.description.rust = "Collide::new(Rays)".into();
    PieceEntry { is_collider: true, ..entry }
}

fn kill_outside() -> PieceEntry {
    let mut entry = PieceEntry::new::<Kill<Listed>>(Update, "kill_outside");
    entry.description.doc = "Kills the particles that are in none of these solids.".into();
    entry
}

fn kill_inside() -> PieceEntry {
    let mut entry = PieceEntry::with_build::<Kill<Listed>>(
        Update,
        "kill_inside",
        Some(|data, reading| Box::new(Copies::anywhere(Kill::inside(Kill::<Listed>::read(data, reading).solid)))),
    );
    entry.description.doc = "Kills the particles that are in any of these solids.".into();
    entry.description.rust = "Kill::inside({solid})".into();
    entry
}
