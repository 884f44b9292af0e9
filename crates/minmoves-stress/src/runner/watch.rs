//! What looking at a run's processes, again and again, has shown.

use std::time::Duration;

use super::language::{Executables, Language};
use super::usage::{Peak, Process};

pub struct Watch<'a> {
    executables: &'a Executables,
    /// Less any time that this process was stopped.
    clock: Duration,
    /// The part of that in which no process wanted a processor.
    sleep: Duration,
    is_asleep: bool,
    processor_time: Duration,
    /// What the processes of the last look had used.
    last_total: Duration,
    /// The process that has worked longest.
    worker: Worker,
    /// The most that one native process has held, and that one of any other has.
    native_memory: u64,
    other_memory: u64,
}

struct Worker {
    language: Language,
    time: Duration,
    memory: u64,
}

impl<'a> Watch<'a> {
    /// The program is taken to be in `language` until a process is seen.
    pub fn new(executables: &'a Executables, language: Language) -> Self {
        Self {
            executables,
            clock: Duration::ZERO,
            sleep: Duration::ZERO,
            is_asleep: false,
            processor_time: Duration::ZERO,
            last_total: Duration::ZERO,
            worker: Worker { language, time: Duration::ZERO, memory: 0 },
            native_memory: 0,
            other_memory: 0,
        }
    }

    /// A system that cannot tell shows no process as runnable, so there a run's time is the clock's.
    pub fn look_at(&mut self, processes: &[Process]) {
        self.is_asleep = !processes.iter().any(|process| process.is_runnable);
        // The total falls when a process ends that nobody waits for.
        let total: Duration =
            processes.iter().map(|process| process.time + process.children_time).sum();
        self.processor_time += total.saturating_sub(self.last_total);
        self.last_total = total;
        for process in processes {
            self.note_language(process);
        }
    }

    fn note_language(&mut self, process: &Process) {
        let Some(executable) = &process.executable else { return };
        let language = self.executables.language(executable);
        let Process { time, memory, .. } = *process;
        // Times come in ticks, so in a short run they tie.
        if (time, memory) >= (self.worker.time, self.worker.memory) {
            self.worker = Worker { language, time, memory };
        }
        match language {
            Language::Native => self.native_memory = self.native_memory.max(memory),
            _ => self.other_memory = self.other_memory.max(memory),
        }
    }

    /// The processes are taken to have stayed as they were at the last look.
    pub fn let_pass(&mut self, interval: Duration) {
        self.clock += interval;
        if self.is_asleep {
            self.sleep += interval;
        }
    }

    /// Takes the system's own figure, which is finer than what the looks add up to.
    pub fn finish(&mut self, processor_time: Duration) {
        self.processor_time = processor_time;
    }

    pub fn clock(&self) -> Duration {
        self.clock
    }

    /// The run's time: its work and its sleep, but not its waiting for a processor.
    pub fn time(&self) -> Duration {
        (self.processor_time + self.sleep).min(self.clock)
    }

    /// That of the process that does the work.
    pub fn language(&self) -> Language {
        // A runtime can take longer to start than the native program that it runs takes in all.
        let largest_is_native = self.native_memory > self.other_memory;
        if largest_is_native { Language::Native } else { self.worker.language }
    }

    /// The system's `peak` is that of the largest process. That may be a runtime which only started a
    /// native program, and is no part of it.
    pub fn peak_of_program(&self, peak: Option<Peak>) -> Option<Peak> {
        if self.language() == Language::Native && self.other_memory > self.native_memory {
            return Some(Peak::Exactly(self.native_memory));
        }
        peak
    }
}
