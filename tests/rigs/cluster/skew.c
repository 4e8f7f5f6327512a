/* Preloaded, this sets a process's calendar clock ahead by the seconds in the file $SKEW_FILE, a native long. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

static int (*true_clock)(clockid_t, struct timespec *);
static volatile long *skew;

int clock_gettime(clockid_t clock, struct timespec *time) {
    if (!true_clock) {
        skew = mmap(NULL, sizeof *skew, PROT_READ, MAP_SHARED, open(getenv("SKEW_FILE"), O_RDONLY | O_CLOEXEC), 0);
        true_clock = dlsym(RTLD_NEXT, "clock_gettime");
    }
    int failed = true_clock(clock, time);
    if (!failed && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE))
        time->tv_sec += *skew;
    return failed;
}
