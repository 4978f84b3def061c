//! Workers on every core. Their results come back in the order of the jobs, so their number changes nothing.

use super::attempt::Origin;
use super::worker::{Job, Played, Worker};
use crate::base::Problem;
use crate::tools::STACK_SIZE;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, mpsc};
use std::thread;

type Done = thread::Result<Result<Played, Problem>>;

pub struct Crew<'a> {
    jobs: mpsc::Sender<(usize, Job)>,
    queue: &'a Mutex<mpsc::Receiver<(usize, Job)>>,
    results: mpsc::Receiver<(usize, Done)>,
    early: BTreeMap<usize, Done>,
    given: usize,
    taken: usize,
    pub size: usize,
    /// Does all the work where no thread can be started.
    alone: Option<Worker<'a>>,
}

/// `memory` is for all their snapshots, in bytes.
pub fn with_crew<R>(origin: Origin, size: usize, memory: usize, work: impl FnOnce(&mut Crew) -> R) -> R {
    let ((jobs, queue), (sender, results)) = (mpsc::channel(), mpsc::channel());
    let queue = &Mutex::new(queue);
    thread::scope(|scope| {
        let start = |sender: mpsc::Sender<_>| {
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                let (mut worker, next) = (Worker::new(origin, memory / size), || queue.lock().ok()?.recv().ok());
                for (number, job) in std::iter::from_fn(next) {
                    if sender.send((number, catch_unwind(AssertUnwindSafe(|| worker.run(job))))).is_err() {
                        break;
                    }
                }
            })
        };
        let started = (0..size).map_while(|_| start(sender.clone()).ok()).count();
        let alone = (started == 0).then(|| Worker::new(origin, memory));
        work(&mut Crew {
            jobs,
            queue,
            results,
            early: BTreeMap::new(),
            given: 0,
            taken: 0,
            size: started.max(1),
            alone,
        })
    })
}

impl Crew<'_> {
    pub fn give(&mut self, job: Job) {
        self.jobs.send((self.given, job)).ok();
        self.given += 1;
    }

    /// How many jobs have been given whose results have not been taken.
    pub fn waiting(&self) -> usize {
        self.given - self.taken
    }

    /// The result of the oldest job that is waiting.
    pub fn take(&mut self) -> Result<Played, Problem> {
        let lost = || Problem::new("the solver has lost a job");
        self.taken += 1;
        if let Some(worker) = &mut self.alone {
            return worker.run(self.queue.lock().ok().and_then(|queue| queue.try_recv().ok()).ok_or_else(lost)?.1);
        }
        loop {
            if let Some(done) = self.early.remove(&(self.taken - 1)) {
                return done.unwrap_or_else(|panic| resume_unwind(panic));
            }
            let (number, done) = self.results.recv().map_err(|_| lost())?;
            self.early.insert(number, done);
        }
    }

    pub fn run(&mut self, job: Job) -> Result<Played, Problem> {
        self.give(job);
        self.take()
    }

    /// Drops the jobs that are waiting. If a worker has the queue locked it is waiting for a job, so the queue is
    /// empty.
    pub fn drop_waiting(&mut self) {
        let unstarted = self.queue.try_lock().map_or(0, |queue| queue.try_iter().count());
        self.given -= unstarted;
        while self.waiting() > 0 {
            self.take().ok();
        }
    }
}
