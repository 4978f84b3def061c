//! Working on every core, with the results in order.

use crate::tools::STACK_SIZE;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// Does `work` for each number below `count` in parallel, and reports each result as soon as all before it have been.
pub fn in_order<R: Send>(count: usize, work: impl Fn(usize) -> R + Sync, mut report: impl FnMut(usize, R)) {
    let (next, (sender, receiver)) = (&AtomicUsize::new(0), mpsc::channel());
    let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(count) {
            let (sender, work) = (sender.clone(), &work);
            let worker = move || std::iter::from_fn(claim).try_for_each(|index| sender.send((index, work(index))));
            if thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        drop(sender);
        let (mut finished, mut reported) = (BTreeMap::new(), 0);
        // Whatever no thread could be started for is done here.
        for (index, result) in receiver.into_iter().chain(std::iter::from_fn(claim).map(|index| (index, work(index)))) {
            finished.insert(index, result);
            while let Some(result) = finished.remove(&reported) {
                report(reported, result);
                reported += 1;
            }
        }
    });
}
