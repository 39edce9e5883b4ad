/* What the probe does differently on Windows. Paths are UTF-8. */
#ifdef _WIN32
#define PSAPI_VERSION 2
#include <windows.h>

#include <psapi.h>

enum { LONGEST = 32768 };

static const wchar_t *wide_path(const char *path) {
  static wchar_t given[LONGEST], absolute[LONGEST];
  MultiByteToWideChar(CP_UTF8, 0, path, -1, given, LONGEST);
  GetFullPathNameW(given, LONGEST, absolute, NULL);
  return absolute;
}

static double seconds(void) {
  LARGE_INTEGER ticks, per_second;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&per_second);
  return (double)ticks.QuadPart / per_second.QuadPart;
}

static double processor_seconds(void) {
  FILETIME created, ended, kernel, user;
  GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
  double high = (double)kernel.dwHighDateTime + user.dwHighDateTime;
  return (high * 4294967296.0 + kernel.dwLowDateTime + user.dwLowDateTime) * 1e-7;
}

static double peak_memory(void) {
  PROCESS_MEMORY_COUNTERS counters = {sizeof counters};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

static LONG WINAPI die(EXCEPTION_POINTERS *exception) {
  fprintf(stderr, "\nerror: exception 0x%lx\n", exception->ExceptionRecord->ExceptionCode);
  fflush(stderr);
  return TerminateProcess(GetCurrentProcess(), 1);
}

/* The loader swallows an exception in a DLL's initialisers, and reports another cause. */
static LONG WINAPI die_if_illegal(EXCEPTION_POINTERS *exception) {
  int is_illegal = exception->ExceptionRecord->ExceptionCode == EXCEPTION_ILLEGAL_INSTRUCTION;
  return is_illegal ? die(exception) : EXCEPTION_CONTINUE_SEARCH;
}

static void *load_library(const char *path) {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(die);
  AddVectoredExceptionHandler(0, die_if_illegal);
  /* As .NET does, so that its companions are found beside it. */
  return LoadLibraryExW(wide_path(path), NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
}

static const char *load_error(void) {
  static char text[64];
  DWORD code = GetLastError();
  sprintf(text, "Windows error %lu%s", code, code == ERROR_MOD_NOT_FOUND ? ", a missing DLL" : "");
  return text;
}

#define find_symbol(library, name) ((void *)GetProcAddress(library, name))
#define open_for_reading(path) _wfopen(wide_path(path), L"rb")

#else
#include <dlfcn.h>
#include <sys/resource.h>
#include <time.h>

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

static double processor_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static double peak_memory(void) {
#ifdef __APPLE__
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
#else
  /* getrusage would count the process that started this one. */
  char line[256];
  double kilobytes = 0;
  FILE *facts = fopen("/proc/self/status", "r");
  while (facts && fgets(line, sizeof line, facts)) sscanf(line, "VmHWM: %lf", &kilobytes);
  return kilobytes * 1024;
#endif
}

#define load_library(path) dlopen(path, RTLD_NOW)
#define load_error dlerror
#define find_symbol dlsym
#define open_for_reading(path) fopen(path, "rb")
#endif
