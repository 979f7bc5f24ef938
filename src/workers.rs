//! The one scheduler for work in memory.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fmt,
    ops::{Deref, DerefMut, Range},
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::{
    error::{Error, Result},
    solver::{InstructionSet, Lanes},
};

/// Who does the work of a batch function: how many threads, with which instruction set, and until when. None of that
/// changes a result.
///
/// The default is the current rayon pool, the widest instruction set, and no stop. A closure converts into the same
/// with [`Workers::stop_when`].
#[derive(Clone, Default)]
#[must_use]
pub struct Workers<'a> {
    threads: usize,
    simd: InstructionSet,
    stop: Option<Arc<dyn Fn() -> bool + Send + Sync + 'a>>,
}

impl<'a> Workers<'a> {
    /// 1 is the calling thread. More are started for each call and end with it, so none is missing after a fork.
    /// 0 is the current rayon pool.
    pub fn threads(self, threads: usize) -> Workers<'a> {
        Workers { threads, ..self }
    }

    /// An instruction set other than the widest.
    pub fn simd(self, simd: InstructionSet) -> Workers<'a> {
        Workers { simd, ..self }
    }

    /// Has `stop` asked many times a second, even within one puzzle. If it says so, the call ends with
    /// [`Interrupted`](crate::ErrorKind::Interrupted).
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'a) -> Workers<'a> {
        Workers { stop: Some(Arc::new(stop)), ..self }
    }

    /// Has `work` do each part, and gives the results to `take` in order. `work` gets the one thread that it runs on, as
    /// workers for the batch functions that it calls.
    ///
    /// # Errors
    /// The first, in the order of the parts, of `work` or `take`. All that came before it has been taken.
    pub fn share<P, T: Send>(
        &self,
        mut parts: impl Iterator<Item = P> + Send,
        work: impl Fn(P, &Workers<'_>) -> Result<T, Error> + Sync,
        mut take: impl FnMut(T) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let threads = self.thread_count().min(parts.size_hint().1.unwrap_or(usize::MAX));
        if threads <= 1 {
            let alone = self.clone().threads(1);
            return parts.try_for_each(|part| alone.check().and_then(|()| work(part, &alone)).and_then(&mut take));
        }
        // Parts are handed out in order, so that no thread spends its time far beyond one that will fail.
        let queue = Mutex::new(parts.enumerate());
        let first_failure = AtomicUsize::new(usize::MAX);
        let in_order = Mutex::new(InOrder { take: &mut take, next: 0, early: BTreeMap::new(), error: None });
        self.on_each_thread(threads, &|| loop {
            let next = queue.lock().expect("no worker has panicked").next();
            let Some((index, part)) = next.filter(|next| next.0 < first_failure.load(Relaxed)) else { return };
            let is_moot = || first_failure.load(Relaxed) < index || self.has_stopped();
            let alone = Workers::default().threads(1).simd(self.simd).stop_when(is_moot);
            let result = alone.check().and_then(|()| work(part, &alone));
            let has_failed = result.is_err();
            let mut in_order = in_order.lock().expect("no worker has panicked");
            in_order.add(index, result);
            if has_failed || in_order.error.is_some() {
                first_failure.fetch_min(if in_order.error.is_some() { in_order.next } else { index }, Relaxed);
            }
        })?;
        in_order.into_inner().expect("no worker has panicked").error.map_or(Ok(()), Err)
    }

    /// The results of `work` for the rows from 0 to `len`, which it gets a range at a time.
    pub(crate) fn collect<T: Send>(
        &self,
        len: usize,
        grain: Grain,
        work: impl Fn(Range<usize>, &Workers<'_>) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let mut all = Vec::with_capacity(len);
        self.share(self.ranges(len, grain), work, |some| {
            all.extend(some);
            Ok(())
        })?;
        Ok(all)
    }

    /// Cuts the rows from 0 to `len` into parts.
    pub(crate) fn ranges(&self, len: usize, grain: Grain) -> impl Iterator<Item = Range<usize>> + Send + use<> {
        let step = self.part_length(len, grain);
        (0..len).step_by(step).map(move |start| start..len.min(start.saturating_add(step)))
    }

    /// How many of `len` rows should make a part for [`Workers::share`]. There are a few parts for each thread, so that
    /// the threads finish together.
    pub fn part_length(&self, len: usize, grain: Grain) -> usize {
        match self.thread_count() {
            1 => grain.most,
            threads => (len / (4 * threads)).clamp(grain.least, grain.most),
        }
    }

    pub(crate) fn thread_count(&self) -> usize {
        if self.threads == 0 { rayon::current_num_threads() } else { self.threads }
    }

    pub(crate) fn instruction_set(&self) -> InstructionSet {
        self.simd
    }

    pub(crate) fn has_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop())
    }

    /// Fails if the work is to stop.
    pub(crate) fn check(&self) -> Result<()> {
        if self.has_stopped() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Lends one of this thread's solvers, which spares small calls the cost of making one.
    pub(crate) fn lanes(&self) -> Loan {
        let idle = IDLE.with_borrow_mut(Vec::pop).filter(|lanes| lanes.instruction_set() == self.simd);
        Loan(Some(idle.unwrap_or_else(|| Box::new(Lanes::new(self.simd)))))
    }

    fn on_each_thread(&self, threads: usize, work: &(dyn Fn() + Sync)) -> Result<()> {
        let fan_out = || {
            rayon::scope(|scope| {
                for _ in 0..threads {
                    scope.spawn(|_| work());
                }
            });
        };
        if self.threads == 0 {
            fan_out();
            return Ok(());
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads);
        pool.build_scoped(ThreadBuilder::run, |pool| pool.install(fan_out))
            .map_err(|error| Error::usage(format_args!("cannot start {threads} threads: {error}")))
    }
}

impl<'a, F: Fn() -> bool + Send + Sync + 'a> From<F> for Workers<'a> {
    fn from(stop: F) -> Workers<'a> {
        Workers::default().stop_when(stop)
    }
}

impl<'a> From<&Workers<'a>> for Workers<'a> {
    fn from(workers: &Workers<'a>) -> Workers<'a> {
        workers.clone()
    }
}

impl fmt::Debug for Workers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workers").field("threads", &self.threads).field("simd", &self.simd.name()).finish()
    }
}

/// How many rows make a part, for one kind of work.
#[derive(Clone, Copy, Debug)]
pub struct Grain {
    /// Enough to fill the lanes, and to be worth a hand-over to another thread.
    pub least: usize,
    /// Few enough that a part's results stay in the cache.
    pub most: usize,
}

/// Puts results back in order, as far as the first error.
struct InOrder<'a, T> {
    take: &'a mut (dyn FnMut(T) -> Result<()> + Send),
    next: usize,
    early: BTreeMap<usize, Result<T>>,
    error: Option<Error>,
}

impl<T> InOrder<'_, T> {
    fn add(&mut self, index: usize, result: Result<T>) {
        self.early.insert(index, result);
        while self.error.is_none()
            && let Some(result) = self.early.remove(&self.next)
        {
            match result.and_then(&mut *self.take) {
                Ok(()) => self.next += 1,
                Err(error) => self.error = Some(error),
            }
        }
    }
}

thread_local! {
    #[expect(clippy::vec_box, reason = "a loan moves the solver, and a lone puzzle would feel the copy")]
    static IDLE: RefCell<Vec<Box<Lanes>>> = const { RefCell::new(Vec::new()) };
}

/// A solver that goes back to its thread when this is dropped.
pub(crate) struct Loan(Option<Box<Lanes>>);

impl Deref for Loan {
    type Target = Lanes;

    fn deref(&self) -> &Lanes {
        self.0.as_ref().expect("it is only taken by drop")
    }
}

impl DerefMut for Loan {
    fn deref_mut(&mut self) -> &mut Lanes {
        self.0.as_mut().expect("it is only taken by drop")
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        // A panic may have left it in the middle of a search.
        if !std::thread::panicking() {
            IDLE.with_borrow_mut(|idle| idle.extend(self.0.take()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_up_to_the_first_error() {
        for threads in [0, 1, 2, 7] {
            let mut taken = Vec::new();
            let work = |part: usize, _: &Workers<'_>| match part {
                600 | 900 => Err(Error::usage(part)),
                _ => Ok(part),
            };
            let shared = Workers::default().threads(threads).share(0..1000, work, |part| {
                taken.push(part);
                Ok(())
            });
            assert_eq!(shared.unwrap_err().to_string(), "600");
            assert_eq!(taken, Vec::from_iter(0..600));
        }
    }

    #[test]
    fn an_error_in_taking_ends_endless_parts() {
        let take = |part| if part < 50 { Ok(()) } else { Err(Error::usage("enough")) };
        let shared = Workers::default().threads(3).share(0.., |part: u64, _| Ok(part), take);
        assert_eq!(shared.unwrap_err().to_string(), "enough");
    }

    #[test]
    fn stopped_workers_do_nothing() {
        let shared = Workers::from(|| true).share(0..9, |_: u8, _| -> Result<()> { panic!("it ran") }, Ok);
        assert_eq!(shared.unwrap_err().kind(), crate::error::ErrorKind::Interrupted);
    }
}
