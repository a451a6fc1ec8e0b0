// Preloaded by many_cores.py. It tells a program that it has CORES processors, and makes each of its
// threads CORES times slower: whenever a thread has used SLICE_NANOS of CPU time, it sleeps that off.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define BILLION 1000000000

typedef void *routine(void *);
typedef int creator(pthread_t *, const pthread_attr_t *, routine *, void *);

struct call {
    routine *function;
    void *argument;
};

static int64_t cores;
static int64_t slice_nanos;
static creator *create_for_real;
// The CPU time of this thread that it has already slept for.
static _Thread_local int64_t settled_nanos;

static int64_t nanos_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * BILLION + time.tv_nsec;
}

static void settle(int unused) {
    (void)unused;
    int interrupted_errno = errno;
    int64_t used = nanos_on(CLOCK_THREAD_CPUTIME_ID);
    int64_t end = nanos_on(CLOCK_MONOTONIC) + (used - settled_nanos) * (cores - 1);
    settled_nanos = used;
    struct timespec until = {.tv_sec = end / BILLION, .tv_nsec = end % BILLION};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
    }
    errno = interrupted_errno;
}

// A POSIX timer of CPU time would fire only at the scheduler's ticks, which are milliseconds apart.
static int open_alarm(void) {
    struct perf_event_attr event = {
        .type = PERF_TYPE_SOFTWARE,
        .size = sizeof event,
        .config = PERF_COUNT_SW_TASK_CLOCK,
        .sample_period = slice_nanos,
    };
    struct f_owner_ex this_thread = {.type = F_OWNER_TID, .pid = gettid()};
    settled_nanos = nanos_on(CLOCK_THREAD_CPUTIME_ID);
    int alarm = syscall(SYS_perf_event_open, &event, 0, -1, -1, 0);
    int works = alarm >= 0 && fcntl(alarm, F_SETOWN_EX, &this_thread) == 0 &&
                fcntl(alarm, F_SETSIG, SIGPROF) == 0 && fcntl(alarm, F_SETFL, O_ASYNC) == 0;
    if (!works) {
        perror("perf_event_open (it needs root, or kernel.perf_event_paranoid of 1 or less)");
        _exit(EXIT_FAILURE);
    }
    return alarm;
}

static void *run_slowly(void *argument) {
    struct call call = *(struct call *)argument;
    free(argument);
    int alarm = open_alarm();
    void *result = call.function(call.argument);
    close(alarm);
    return result;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, routine *function, void *argument) {
    struct call *call = malloc(sizeof *call);
    if (!call) return EAGAIN;
    *call = (struct call){function, argument};
    return create_for_real(thread, attributes, run_slowly, call);
}

int sched_getaffinity(pid_t unused, size_t bytes, cpu_set_t *allowed) {
    (void)unused;
    CPU_ZERO_S(bytes, allowed);
    for (int64_t cpu = 0; cpu < cores; cpu++) CPU_SET_S(cpu, bytes, allowed);
    return 0;
}

__attribute__((constructor)) static void slow_the_first_thread(void) {
    cores = atoll(getenv("CORES"));
    slice_nanos = atoll(getenv("SLICE_NANOS"));
    create_for_real = (creator *)dlsym(RTLD_NEXT, "pthread_create");
    struct sigaction action = {.sa_handler = settle, .sa_flags = SA_RESTART};
    sigaction(SIGPROF, &action, NULL);
    open_alarm();
}
