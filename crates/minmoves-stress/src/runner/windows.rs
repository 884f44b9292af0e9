//! A program and all that it starts, in a job object that ends them when this process ends.

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::{FALSE, FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION as JobTotals,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION as JobLimits, JOBOBJECTINFOCLASS,
    JobObjectBasicAccountingInformation as JOB_TOTALS,
    JobObjectBasicProcessIdList as JOB_PROCESSES, JobObjectExtendedLimitInformation as JOB_LIMITS,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, GetProcessTimes, GetThreadTimes, OpenProcess, OpenThread, PROCESS_NAME_WIN32,
    PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_VM_READ, QueryFullProcessImageNameW, ResumeThread,
    THREAD_QUERY_INFORMATION, THREAD_SUSPEND_RESUME,
};
use windows_sys::core::BOOL;

use super::usage::{Peak, Process, Usage};

/// Dropping it ends the processes.
pub struct ProcessTree {
    child: Child,
    job: OwnedHandle,
    /// Wine keeps no figures for a job, nor for a process that has ended, and of another process's times
    /// it tells only a thread's. So these are also read while the program runs.
    peak_working_set: usize,
    first_thread_time: Duration,
    first_thread: Option<OwnedHandle>,
}

impl ProcessTree {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let job = create_job()?;
        // Suspended, it can start nothing before it is in the job.
        let child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let mut tree = Self {
            child,
            job,
            peak_working_set: 0,
            first_thread_time: Duration::ZERO,
            first_thread: None,
        };
        // SAFETY: both handles are open.
        check(unsafe {
            AssignProcessToJobObject(tree.job.as_raw_handle(), tree.child.as_raw_handle())
        })?;
        tree.first_thread = Some(resume(&tree.child)?);
        Ok(tree)
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        self.peak_working_set = self.peak_working_set.max(memory(&self.child).PeakWorkingSetSize);
        if let Some(thread) = &self.first_thread {
            self.first_thread_time = self.first_thread_time.max(time_used(thread, GetThreadTimes));
        }
        Ok(status)
    }

    pub fn look(&mut self) -> Vec<Process> {
        // SAFETY: the type is that of the class, with room for more ids.
        let list: JobProcesses = unsafe { query(&self.job, JOB_PROCESSES) };
        let ids = list.ids.iter().take(list.listed as usize);
        ids.filter_map(|&id| look_at(id as u32)).collect()
    }

    /// With no `fork`, processes share too little to matter.
    pub fn memory_without_repeats(&self) -> Option<u64> {
        None
    }

    /// Windows has no signal that stops a process, and the job ends with this one.
    pub fn follow_signals(&mut self) -> bool {
        false
    }

    /// Ends the processes.
    pub fn end(&mut self) -> Usage {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        // It may have failed to join the job.
        let _ = self.child.kill();
        let _ = self.child.wait();
        // SAFETY: each type is that of its class.
        let (limits, totals): (JobLimits, JobTotals) =
            unsafe { (query(&self.job, JOB_LIMITS), query(&self.job, JOB_TOTALS)) };
        let peak = self.peak_working_set.max(limits.PeakProcessMemoryUsed);
        let job_time = duration((totals.TotalKernelTime + totals.TotalUserTime) as u64);
        Usage {
            processor_time: self.first_thread_time.max(job_time),
            peak: (peak > 0).then_some(Peak::Exactly(peak as u64)),
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.end();
    }
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, whose last field may be of any length.
#[repr(C)]
struct JobProcesses {
    assigned: u32,
    listed: u32,
    ids: [usize; 1024],
}

impl Default for JobProcesses {
    fn default() -> Self {
        Self { assigned: 0, listed: 0, ids: [0; 1024] }
    }
}

fn look_at(id: u32) -> Option<Process> {
    let access = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ;
    // SAFETY: the call takes no pointer. The handle is new.
    let process = unsafe { own(OpenProcess(access, FALSE, id)) }.ok()?;
    Some(Process {
        executable: executable(&process),
        time: time_used(&process, GetProcessTimes),
        children_time: Duration::ZERO,
        memory: memory(&process).WorkingSetSize as u64,
        // Windows tells this only in a list of all the system's threads.
        is_runnable: false,
    })
}

fn executable(process: &OwnedHandle) -> Option<PathBuf> {
    let mut name = [0; 1024];
    let mut len = name.len() as u32;
    // SAFETY: the handle is open, and the buffer has `len` units.
    let succeeded = unsafe {
        QueryFullProcessImageNameW(
            process.as_raw_handle(),
            PROCESS_NAME_WIN32,
            name.as_mut_ptr(),
            &mut len,
        )
    };
    check(succeeded).ok()?;
    Some(OsString::from_wide(&name[..len as usize]).into())
}

fn create_job() -> io::Result<OwnedHandle> {
    // SAFETY: null asks for default security and no name. The handle is new.
    let job = unsafe { own(CreateJobObjectW(ptr::null(), ptr::null())) }?;
    let mut limits = JobLimits::default();
    // The second keeps a crash from waiting behind a dialog box.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let size = size_of_val(&limits) as u32;
    // SAFETY: the handle is open, and the pointer is to `size` bytes of the type named.
    check(unsafe {
        SetInformationJobObject(job.as_raw_handle(), JOB_LIMITS, (&raw const limits).cast(), size)
    })?;
    Ok(job)
}

/// Starts a suspended child's one thread, and gives the handle that `std` does not.
fn resume(child: &Child) -> io::Result<OwnedHandle> {
    // SAFETY: the call takes no pointer. The handle is new.
    let threads = unsafe { own(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) }?;
    let size = size_of::<THREADENTRY32>() as u32;
    let mut entry = THREADENTRY32 { dwSize: size, ..THREADENTRY32::default() };
    // SAFETY: the handle is open, and the entry states its size.
    check(unsafe { Thread32First(threads.as_raw_handle(), &mut entry) })?;
    while entry.th32OwnerProcessID != child.id() {
        // SAFETY: the handle is open, and the entry states its size.
        check(unsafe { Thread32Next(threads.as_raw_handle(), &mut entry) })?;
    }
    let access = THREAD_SUSPEND_RESUME | THREAD_QUERY_INFORMATION;
    // SAFETY: the call takes no pointer. The handle is new.
    let thread = unsafe { own(OpenThread(access, FALSE, entry.th32ThreadID)) }?;
    // SAFETY: the handle is open.
    match unsafe { ResumeThread(thread.as_raw_handle()) } {
        u32::MAX => Err(io::Error::last_os_error()),
        _ => Ok(thread),
    }
}

/// Zeros if the system does not tell.
fn memory(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer is to `size` bytes.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// What the job knows of the `class`, or zeros if the system does not tell.
///
/// # Safety
///
/// `T` must be the type of that class.
unsafe fn query<T: Default>(job: &OwnedHandle, class: JOBOBJECTINFOCLASS) -> T {
    let mut answer = T::default();
    let size = size_of::<T>() as u32;
    let place = (&raw mut answer).cast();
    // SAFETY: the handle is open, and `place` is `size` bytes of the type named.
    unsafe { QueryInformationJobObject(job.as_raw_handle(), class, place, size, ptr::null_mut()) };
    answer
}

/// `GetProcessTimes` or `GetThreadTimes`.
type GetTimes = unsafe extern "system" fn(
    HANDLE,
    *mut FILETIME,
    *mut FILETIME,
    *mut FILETIME,
    *mut FILETIME,
) -> BOOL;

/// Zero if the system does not tell.
fn time_used(handle: &OwnedHandle, get_times: GetTimes) -> Duration {
    let mut times = [FILETIME::default(); 4];
    let [creation, exit, kernel, user] = &mut times;
    // SAFETY: the handle is open, and each pointer is to a live `FILETIME`.
    unsafe { get_times(handle.as_raw_handle(), creation, exit, kernel, user) };
    let ticks =
        |time: &FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    duration(ticks(kernel) + ticks(user))
}

fn duration(ticks: u64) -> Duration {
    Duration::from_nanos(100 * ticks)
}

fn check(succeeded: BOOL) -> io::Result<()> {
    if succeeded == FALSE { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Takes over the handle that a call has just returned, or gives that call's error.
///
/// # Safety
///
/// Nothing else may close `handle`.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is open, and the caller gives it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
