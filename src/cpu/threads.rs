//! Sharing work among the threads of the caller's rayon pool. Without that feature, there is one thread.

/// How many threads should share the work on this many particles.
#[cfg(feature = "rayon")]
#[inline]
pub(crate) fn count_for(particles: usize) -> usize {
    /// With fewer particles than this, waking other threads costs more than they save.
    const MIN_PARALLEL: usize = 32_768;
    if particles < MIN_PARALLEL { 1 } else { rayon::current_num_threads() }
}

#[cfg(not(feature = "rayon"))]
#[inline(always)]
pub(crate) fn count_for(_: usize) -> usize {
    1
}

/// Calls both, on two threads if those are free.
pub(crate) fn join<T: Send>(front: impl FnOnce() -> T + Send, back: impl FnOnce() -> T + Send) -> (T, T) {
    #[cfg(feature = "rayon")]
    return rayon::join(front, back);
    #[cfg(not(feature = "rayon"))]
    (front(), back())
}

/// A worker for each thread that should share the work on this many particles. `kept` grows, and never shrinks.
#[cfg(feature = "render")]
pub(crate) fn workers_for<W: Default>(kept: &mut Vec<W>, is_parallel: bool, particles: usize) -> &mut [W] {
    let threads = if is_parallel { count_for(particles) } else { 1 };
    kept.resize_with(kept.len().max(threads), W::default);
    &mut kept[..threads]
}

/// Gives each worker a thread and an equal run of the items.
#[cfg(feature = "render")]
pub(crate) fn for_each<T: Send, W: Send>(items: &mut [T], workers: &mut [W], work: &(dyn Fn(&mut T, &mut W) + Sync)) {
    if workers.len() < 2 || items.len() < 2 {
        return items.iter_mut().for_each(|item| work(item, &mut workers[0]));
    }
    let half = workers.len() / 2;
    let (front, back) = items.split_at_mut(items.len() * half / workers.len());
    let (front_workers, back_workers) = workers.split_at_mut(half);
    join(|| for_each(front, front_workers, work), || for_each(back, back_workers, work));
}
