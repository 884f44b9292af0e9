//! Running a hot loop with the instructions that this processor has.

/// Which compilation of a loop to run. Both come from the same source.
#[derive(Clone, Copy)]
pub struct Cpu {
    /// Set only where the processor has AVX2, BMI1, BMI2 and POPCNT.
    has_avx2: bool,
}

impl Cpu {
    /// What every processor can run.
    pub const PORTABLE: Self = Self { has_avx2: false };

    /// The best that this processor can run.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            return Self { has_avx2: true };
        }
        Self::PORTABLE
    }

    /// Whether AVX2, BMI1, BMI2 and POPCNT may be used.
    #[inline(always)]
    pub fn has_avx2(self) -> bool {
        self.has_avx2
    }

    /// Only what `work` inlines gains the instructions. It is handed this processor as a constant, so
    /// that a test of [`has_avx2`](Self::has_avx2) there costs nothing.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<T>(work: impl FnOnce(Cpu) -> T) -> T {
                work(Cpu { has_avx2: true })
            }
            // SAFETY: `has_avx2` is set only after `detect` has found these features.
            return unsafe { with_avx2(work) };
        }
        // Out of line like its twin, which keeps the caller's stack frame small.
        #[inline(never)]
        fn portable<T>(work: impl FnOnce(Cpu) -> T) -> T {
            work(Cpu::PORTABLE)
        }
        portable(work)
    }
}

/// Starts loading `place` into the cache, and goes on without waiting.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing but the cache.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(place.cast());
    }
}
