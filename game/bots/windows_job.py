"""Windows' job objects, which end a program together with all that it has started."""

import sys

assert sys.platform == "win32"

import ctypes  # noqa: E402
from ctypes import wintypes  # noqa: E402

CREATE_SUSPENDED = 0x4
"""A process made with this flag can be put in a job before it has started anything."""

_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000
_ACCESS_TO_ASSIGN_AND_RESUME = 0x0001 | 0x0100 | 0x0800

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE
_kernel.OpenProcess.restype = wintypes.HANDLE
_native = ctypes.WinDLL("ntdll")


class _BasicLimits(ctypes.Structure):
    """Has the layout of `JOBOBJECT_BASIC_LIMIT_INFORMATION`."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
    )


class _Limits(ctypes.Structure):
    """Has the layout of `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`."""

    _fields_ = (("basic", _BasicLimits), ("counters", ctypes.c_uint64 * 6), ("memory", ctypes.c_size_t * 4))


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


class WindowsJob:
    """Holds a process and its descendants. Windows ends them all when the job is closed, or its owner is killed."""

    def __init__(self, pid: int) -> None:
        """Put a process in a new job, and let it run if it was suspended. Raises `OSError`."""
        self._handle = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        process = wintypes.HANDLE()
        try:
            limits = _Limits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE))
            size = ctypes.sizeof(limits)
            _checked(_kernel.SetInformationJobObject(self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), size))
            process.value = _checked(_kernel.OpenProcess(_ACCESS_TO_ASSIGN_AND_RESUME, False, pid))
            _checked(_kernel.AssignProcessToJobObject(self._handle, process))
            # Popen keeps no handle to the first thread, which the documented ResumeThread would need.
            if status := _native.NtResumeProcess(process):
                raise ctypes.WinError(_native.RtlNtStatusToDosError(status))
        except OSError:
            _kernel.CloseHandle(self._handle)
            raise
        finally:
            _kernel.CloseHandle(process)

    def close(self) -> None:
        """End every process in the job, without waiting."""
        handle, self._handle = self._handle, wintypes.HANDLE()
        if handle:
            _kernel.TerminateJobObject(handle, 1)
            _kernel.CloseHandle(handle)
