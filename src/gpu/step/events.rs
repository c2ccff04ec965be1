//! The places in a traced step where events are recorded.

use crate::affect::EventKind;
use crate::gpu::step::shape::Listener;
use crate::gpu::trace::Tracer;
use crate::lanes::{Float, Float3, Mask};
use crate::layout::step_values::{Halted, Impact, ImpactAge, ImpactPoint, Raised};
use crate::parts::{Life, Pos, Vel};
use crate::sim::life::time_since_death;
use crate::{Batch, Particle};

/// The stages of a row's step that can have events, in order.
#[derive(Clone, Copy)]
pub(super) enum Site {
    Update,
    Death,
    Rebirth,
}

/// The events of one particle. It must have been stored, because its columns are copied from its row.
pub(super) struct Events<'a, 't, P: Particle> {
    pub p: &'a Batch<P, Tracer<'t>>,
    pub listeners: &'a [Listener],
    pub pace: Float<Tracer<'t>>,
    pub site: Site,
}

/// What differs between the kinds of event.
struct Moment<'t> {
    position: Float3<Tracer<'t>>,
    /// To the end of the step, in the particle's own time.
    seconds_ago: Float<Tracer<'t>>,
    overshoot: Float<Tracer<'t>>,
}

impl<'t, P: Particle> Events<'_, 't, P> {
    /// Those that affectors have raised.
    pub fn record_raised(&self) {
        let (p, raised) = (self.p, self.p.step_value::<Raised>());
        for &Listener { bit, .. } in self.listeners {
            let mut moment = self.now();
            // An affector can raise a collision too, and it then has no impact.
            if bit == EventKind::Collision.bit() {
                let has_hit = p.step_value::<Impact>().gt(moment.overshoot);
                moment.position = has_hit.select(p.step_value::<ImpactPoint>(), moment.position);
                moment.seconds_ago = has_hit.select(p.step_value::<ImpactAge>(), moment.seconds_ago);
            }
            self.record(bit, (raised & raised.literal(bit)).ne(raised.literal(0)), moment);
        }
    }

    /// Call it after placement.
    pub fn record_birth(&self) {
        let moment = Moment { seconds_ago: self.p.dt(), ..self.now() };
        self.record(EventKind::Birth.bit(), Mask::constant(self.p.lanes, true), moment);
    }

    /// Call it after the update, for [`record_death`](Self::record_death).
    pub fn keep_halt(&self) {
        if self.listeners.iter().any(|listener| listener.bit == EventKind::Death.bit()) {
            self.p.lanes.write("halted = $0", 0, self.p.step_value::<Halted>().1);
        }
    }

    /// Call it after the death policy.
    pub fn record_death(&self) {
        let (p, now) = (self.p, self.now());
        let halted = p.lanes.read_float("halted");
        let by_age = p
            .try_get::<Life>()
            .map_or(now.seconds_ago, |life| time_since_death(life, self.pace * p.lanes.read_float("header.dt")));
        let seconds_ago = by_age.max(halted);
        let overshoot = seconds_ago - halted;
        let position = now.position - p.get_or_default::<Vel>() * overshoot;
        self.record(EventKind::Death.bit(), p.dying, Moment { position, seconds_ago, overshoot });
    }

    fn now(&self) -> Moment<'t> {
        let zero = Float::constant(self.p.lanes, 0.0);
        Moment { position: self.p.get_or_default::<Pos>(), seconds_ago: zero, overshoot: zero }
    }

    fn record(&self, bit: u32, has_event: Mask<Tracer<'t>>, Moment { position, seconds_ago, overshoot }: Moment<'t>) {
        let Some(list) = self.listeners.iter().position(|listener| listener.bit == bit) else { return };
        let (p, lanes) = (self.p, self.p.lanes);
        let elapsed = seconds_ago * self.pace.recip_or_zero() + lanes.read_float("header.rest_of_frame");
        let (site, normal, impact) =
            (p.step_value::<Raised>().literal(self.site as u32), p.normal(), p.step_value::<Impact>());
        lanes.write("if $0 {", 0, has_event.1);
        lanes.write_vector("event_normal = vec3f($0, $1, $2)", normal);
        lanes.write_vector("event_position = vec3f($0, $1, $2)", position);
        lanes.statement("record_event(#, $0, $1, $2, $3)", list, &[site.1, elapsed.1, overshoot.1, impact.1]);
        lanes.statement("}", 0, &[]);
    }
}
