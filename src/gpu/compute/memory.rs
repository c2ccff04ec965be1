//! A buffer that shaders bind, and the bind groups that last as long as it does.

use super::device::{Device, count_built};
use crate::Error;
use crate::device::lock::lock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use wgpu::{BindGroup, Buffer, BufferUsages};

pub(crate) const STORAGE: BufferUsages = BufferUsages::STORAGE.union(BufferUsages::COPY_SRC);

#[derive(Debug)]
pub(crate) struct Memory {
    /// It is never used again.
    pub id: u64,
    pub buffer: Buffer,
    bind_groups: Mutex<Vec<Arc<CachedBindGroup>>>,
}

/// Each of its buffers holds it, and the first to be dropped empties it. So it never keeps a buffer alive.
#[derive(Debug)]
struct CachedBindGroup {
    layout: &'static str,
    ids: Vec<u64>,
    group: Mutex<Option<BindGroup>>,
}

impl Memory {
    pub fn new(device: &Device, name: &str, words: usize, usage: BufferUsages) -> Result<Arc<Self>, Error> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let buffer = device.buffer(name, words, usage)?;
        Ok(Arc::new(Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), buffer, bind_groups: Mutex::default() }))
    }

    pub fn words(&self) -> usize {
        (self.buffer.size() / 4) as usize
    }

    /// The bind group of these buffers for the layout with this name. `create` is called only the first time.
    pub(super) fn bind_group(all: &[&Self], layout: &'static str, create: impl FnOnce() -> BindGroup) -> BindGroup {
        let ids = || all.iter().map(|memory| memory.id);
        let matches = |cached: &&Arc<CachedBindGroup>| cached.ids.iter().copied().eq(ids()) && cached.layout == layout;
        let last = all.last().expect("every shader binds a buffer");
        if let Some(group) = lock(&last.bind_groups).iter().find(matches).and_then(|it| lock(&it.group).clone()) {
            return group;
        }
        count_built(1);
        let group = create();
        let cached = Arc::new(CachedBindGroup { layout, ids: ids().collect(), group: Mutex::new(Some(group.clone())) });
        for memory in all {
            let mut bind_groups = lock(&memory.bind_groups);
            bind_groups.retain(|other| lock(&other.group).is_some());
            bind_groups.push(cached.clone());
        }
        group
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        lock(&self.bind_groups).iter().for_each(|cached| *lock(&cached.group) = None);
    }
}
