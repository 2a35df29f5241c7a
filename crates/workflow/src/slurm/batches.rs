//! Cutting a job's tasks into arrays that the cluster accepts.

/// What Slurm allows unless its configuration says otherwise.
const USUAL_ARRAY_SIZE: u32 = 1001;

/// The tasks of one call of sbatch. A task's number is its index plus the offset.
#[derive(Debug, PartialEq)]
pub struct TaskBatch {
    pub offset: u32,
    pub indexes: Vec<u32>,
    /// On a cluster without arrays, each task is a job.
    pub is_array: bool,
}

impl TaskBatch {
    /// `tasks` are sorted, and `configuration` is what `scontrol show config` prints.
    pub fn all(tasks: &[u32], configuration: &str) -> Vec<Self> {
        let highest = highest_index(configuration);
        let size = highest.max(1);
        let offset_of = |task: u32| (task - 1) / size * size;
        let batch = |tasks: &[u32]| {
            let offset = offset_of(tasks[0]);
            let indexes = tasks.iter().map(|task| task - offset).collect();
            Self { offset, indexes, is_array: highest > 0 }
        };
        tasks.chunk_by(|&a, &b| offset_of(a) == offset_of(b)).map(batch).collect()
    }

    pub fn tasks(&self) -> impl Iterator<Item = u32> {
        self.indexes.iter().map(|index| self.offset + index)
    }

    /// For `--array`. Listed one by one, many would not fit in an argument.
    pub fn ranges(&self) -> String {
        let runs = self.indexes.chunk_by(|a, b| a + 1 == *b);
        Vec::from_iter(runs.map(|run| format!("{}-{}", run[0], run[run.len() - 1]))).join(",")
    }
}

/// An index must be below `MaxArraySize`, and `max_array_tasks` may allow still fewer tasks.
fn highest_index(configuration: &str) -> u32 {
    let number = |name: &str| {
        let after = configuration.split_once(name)?.1.trim_start_matches([' ', '=']);
        after.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
    };
    let below_size = number("MaxArraySize").unwrap_or(USUAL_ARRAY_SIZE).saturating_sub(1);
    below_size.min(number("max_array_tasks").unwrap_or(u32::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(tasks: &[u32], configuration: &str) -> Vec<(u32, String)> {
        TaskBatch::all(tasks, configuration).iter().map(|it| (it.offset, it.ranges())).collect()
    }

    #[test]
    fn arrays_keep_to_both_limits() {
        assert_eq!(
            cut(&[1, 2, 4, 1000, 1001], ""),
            [(0, "1-2,4-4,1000-1000".into()), (1000, "1-1".into())]
        );
        let fewer = "MaxArraySize   = 99\nSchedulerParameters = a,max_array_tasks=2,b";
        assert_eq!(cut(&[2, 5, 6], fewer), [(0, "2-2".into()), (4, "1-2".into())]);
        let without_arrays = TaskBatch::all(&[3], "MaxArraySize = 0");
        assert_eq!(without_arrays, [TaskBatch { offset: 2, indexes: vec![1], is_array: false }]);
    }
}
