//! Following one assumption as far as its family can: direct consequences and inferences by turns.

use super::{
    Family,
    budget::Halt,
    inference::Inferences,
    network::Marks,
    patterns,
    propagate::{Propagation, Scratch},
    reach::Reach,
    search::{Goal, Search, Task},
    simple::SimpleChains,
    trail::{Fact, Trail},
};

/// The work of one round of inference, beside that of one fact.
const WORK_OF_PATTERNS: u64 = 100;
const WORK_OF_REACH: u64 = 500;

pub(super) struct Follower<const W: usize> {
    scratch: Scratch<W>,
    nested: Nested<W>,
}

/// The memory of the searches that are made on a working grid.
#[derive(Default)]
struct Nested<const W: usize> {
    reach: Reach<W>,
    /// Whether `reach` belongs to the present assumption.
    has_reach: bool,
    simple: SimpleChains<W>,
    search: Option<Box<Search<W>>>,
}

impl<const W: usize> Default for Follower<W> {
    fn default() -> Self {
        Follower { scratch: Scratch::new(), nested: Nested::default() }
    }
}

impl<const W: usize> Follower<W> {
    pub(super) fn follow(
        &mut self,
        task: Task<W>,
        assumption: Fact,
        size_limit: u32,
        trail: &mut Trail<W>,
    ) -> Result<(), Halt> {
        let is_dynamic = task.family != Family::Multiple;
        let mut propagation =
            Propagation::new(task.network, task.marks, is_dynamic, size_limit, trail, &mut self.scratch);
        self.nested.has_reach = false;
        let mut flow = propagation.assume(assumption);
        while flow.is_continue() && propagation.run().is_continue() {
            let (marks, list) = (&propagation.marks, &mut propagation.trail.inferences);
            let (known, erased) = (list.len(), task.marks.live - marks.live);
            if task.family.infers() {
                let keeps_findings = task.keeps_findings;
                self.nested.infer(task, marks, &mut Inferences { list, erased, left: marks.live, keeps_findings })?;
            }
            if propagation.trail.inferences.len() == known {
                propagation.trail.is_complete = true;
                break;
            }
            flow = propagation.add_inferences(known);
        }
        task.budget.spend(propagation.facts_found())
    }
}

impl<const W: usize> Nested<W> {
    /// Offers all that the first kind of inference to find anything on `marks` finds.
    fn infer(&mut self, task: Task<W>, marks: &Marks<W>, to: &mut Inferences<W>) -> Result<(), Halt> {
        task.budget.spend(WORK_OF_PATTERNS)?;
        patterns::infer(task.network, task.marks, marks, to);
        if task.family.has_simple_chains() && to.left == marks.live {
            self.update_reach(task, marks)?;
            task.budget.spend(self.simple.infer(task.network, marks, &self.reach, to))?;
        }
        for &family in task.family.inner_families() {
            if to.left != marks.live {
                break;
            }
            if family.uses_reach() {
                self.update_reach(task, marks)?;
            }
            let inner = Task { marks, reach: &self.reach, family, ..task };
            let search = self.search.get_or_insert_default();
            let deductions = search.run(inner, Goal::All)?;
            let evidence = search.evidence(inner);
            for deduction in &deductions {
                let (grounds, finding) = (|| evidence.grounds(deduction), || evidence.finding(family, deduction));
                to.offer(evidence.removals(deduction), grounds, finding);
            }
        }
        Ok(())
    }

    fn update_reach(&mut self, task: Task<W>, marks: &Marks<W>) -> Result<(), Halt> {
        if !self.has_reach {
            self.reach.copy_from(task.reach);
            self.has_reach = true;
        }
        self.reach.update(task.network, marks);
        task.budget.spend(WORK_OF_REACH)
    }
}
