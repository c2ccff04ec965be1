//! Measuring a frame from outside, in the same way for both libraries.

use log::{LevelFilter, Log, Metadata, Record};
use std::sync::Mutex;
use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Calls {
    pub draws: i64,
    pub dispatches: i64,
}

/// Reads wgpu's own log of the commands that it records.
struct CallCounter(Mutex<Calls>);

static COUNTER: CallCounter = CallCounter(Mutex::new(Calls { draws: 0, dispatches: 0 }));

impl Log for CallCounter {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("wgpu_core")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let (line, mut calls) = (record.args().to_string(), self.0.lock().unwrap());
            calls.draws +=
                i64::from(line.starts_with("RenderPass::draw") || line.starts_with("RenderPass::multi_draw"));
            calls.dispatches += i64::from(line.starts_with("ComputePass::dispatch"));
        }
    }

    fn flush(&self) {}
}

pub fn install() {
    log::set_logger(&COUNTER).expect("there is no other logger");
}

pub fn count_calls(work: impl FnOnce()) -> Calls {
    log::set_max_level(LevelFilter::Trace);
    work();
    log::set_max_level(LevelFilter::Off);
    std::mem::take(&mut COUNTER.0.lock().unwrap())
}

/// The time for which the main thread and Bevy's task pools have run.
///
/// The driver's threads are left out, because a software device does the GPU's work on them.
pub fn cpu_time() -> Duration {
    let threads = std::fs::read_dir("/proc/self/task").expect("this needs Linux").flatten();
    let nanoseconds = threads.filter_map(|thread| {
        let read = |name| std::fs::read_to_string(thread.path().join(name)).ok();
        let name = read("comm")?;
        let is_main = thread.file_name().to_str()? == std::process::id().to_string();
        let is_bevys =
            is_main || ["Compute Task", "Async Compute", "IO Task"].iter().any(|pool| name.starts_with(pool));
        read("schedstat").filter(|_| is_bevys)?.split(' ').next()?.parse::<u64>().ok()
    });
    Duration::from_nanos(nanoseconds.sum())
}
