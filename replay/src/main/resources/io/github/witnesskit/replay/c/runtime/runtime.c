/* The monitor for C programs. It is a shared library, and the program's own names are hidden from
 * it, so a program may define write or malloc. CWire.java knows the same numbers and layouts. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "probes.h"

enum stop {
  UNKNOWN, EXITED, ABORTED, ASSUMED, DEADLOCK, LEFT, CLAIM_BROKEN, ERROR_CALLED, OVERFLOW, BAD_ACCESS,
  BAD_FREE, LEAK, BAD_DIVISION, BAD_SHIFT, BAD_INDEX, OTHER_UNDEFINED, TIME, MEMORY, STACK,
  TOO_MANY_INPUTS, SIGNALLED, FOREIGN_THREAD, GAVE_UP
};

/* Reasons why another run may differ. The program's own are above 0. */
enum { UNDEFINED_CONDITION = -1, UNPLACED_INPUT = -2, ABORTED_WITH_BLOCKS = -3 };
enum { ALWAYS = -1, NONE = -2, ANY_THREAD = -1, UNNAMED = -2 };
enum { MOST_INPUTS = 1 << 22, OUTPUT_BYTES = 4096 };

/* The script is an array of words. It starts with a header, and refers to its parts by offsets. */
struct header { int clean, megabytes, open_inputs, counts_leaks, places, claims, segments, last; };
struct place { int key, probe, unseen; };
struct list { int count, items[]; };
struct segment { int avoid, follow, given; };
struct value { int bits[2], real[2]; };
struct given { int key, thread; struct value value; };
struct check { int probe, condition; };
enum way { ANY_WAY, THIS_WAY, DEFAULT_WAY, NO_WAY };
struct guard { int thread, way, value[2], starts, waits, joins, count; struct check checks[]; };

static int *script;
#define HEADER ((struct header *) script)
#define AT(type, offset) ((struct type *) (script + (offset)))
#define SEGMENT(index) (AT(segment, HEADER->segments) + (index))

static struct { int millis, count; } request;
static struct value *tape; /* After its values comes the one for all later calls. */

/* What a run did. It is shared with the server, and so survives any end of the run. */
struct input { int place, type, given, value[2]; };
static struct report {
  int stop, argument, place, probe, condition, survived, reached, doubt, thread, threaded, inputs, passed, output;
} *report;
static struct input *inputs;
static int *passed;

static __thread struct thread {
  int number, starts, place, site, atomic, cursor, steps;
  int evaluating; /* While it is set, a fault jumps back into the probe. */
  jmp_buf probe;
  char *stack;
  struct runner *runner;
} self;

static int is_forked;

static long long wide(const int words[2]) {
  long long value;
  memcpy(&value, words, sizeof value);
  return value;
}

static void note_stop(enum stop why, int argument) {
  if (is_forked) return;
  report->stop = why;
  report->argument = argument;
  report->place = self.place;
  report->thread = self.number;
}

__attribute__((noreturn)) static void stop(enum stop why, int argument) {
  note_stop(why, argument);
  _exit(0);
}

void __wk_doubt(int reason) {
  if (!report->doubt) report->doubt = reason;
}

/* Counts each place once. Places that share an entry only guide the search less well. */
int __wk_reach(int place) {
  static char seen[1 << 14];
  if (!seen[place % sizeof seen] && !is_forked) report->reached++;
  return seen[place % sizeof seen] = 1;
}

#include "threads.c"
#include "monitor.c"
#include "inputs.c"
#include "faults.c"
#include "library.c"
#include "server.c"
