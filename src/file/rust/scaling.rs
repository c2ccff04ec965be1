//! The scaling of an effect as Rust.

use crate::scaling::Scaling;

pub(super) fn write(scaling: Scaling) -> String {
    let default = Scaling::new(scaling.radius);
    let mut calls = vec![format!("motes::scaling::Scaling::new({:?})", scaling.radius)];
    let when_culled = (scaling.when_culled != default.when_culled).then_some(scaling.when_culled);
    calls.extend(when_culled.map(|choice| format!("when_culled(motes::scaling::WhenCulled::{choice:?})")));
    let numbers = |it: Scaling| {
        [
            ("max_distance", it.max_distance),
            ("detail_distance", it.detail_distance),
            ("min_detail", Some(it.min_detail)),
            ("grace", Some(it.grace)),
            ("priority", Some(it.priority)),
            ("catch_up", it.catch_up),
        ]
    };
    let changed = numbers(scaling).into_iter().filter(|number| !numbers(default).contains(number));
    calls.extend(changed.filter_map(|(method, number)| Some(format!("{method}({:?})", number?))));
    calls.extend(scaling.particles.map(|count| format!("particles({count})")));
    calls.extend(scaling.plays_unseen.then(|| "plays_unseen()".into()));
    calls.extend(scaling.exempt.then(|| "exempt()".into()));
    calls.join(".")
}
