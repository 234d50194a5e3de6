/* The monitor for C programs. It is a shared library, and the program's own names are hidden from
 * it, so a program may define write or malloc. Requests.java and Reports.java know the same
 * numbers and layouts. It is one unit, which includes these files at its end:
 *
 *   threads.c  lets one thread run at a time, and holds a thread back until its segment comes
 *   monitor.c  follows the segments of the witness, by the five rules of Script.java
 *   inputs.c   gives each nondet call its value
 *   faults.c   ends a run at an overflow, an invalid access or a signal
 *   blocks.c   knows the allocated blocks, and which of them leak
 *   losses.c   finds where the last pointer to a block goes
 *   library.c  abort, and the competition's functions
 *   feedback.c tells the search what a run enters and compares
 *   network.c  makes the calls to the network fail
 *   server.c   reads the script, and forks the program for each run
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <link.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/net.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#include "probes.h"

/* Why a run stopped, in the order of Stop.java. */
enum stop {
  UNKNOWN, EXITED, ABORTED, ASSUMED, DEADLOCK, LEFT, CLAIM_BROKEN, ERROR_CALLED, OVERFLOW, BAD_ACCESS,
  BAD_FREE, LEAK, BAD_DIVISION, BAD_SHIFT, BAD_INDEX, OTHER_UNDEFINED, TIME, MEMORY, STACK,
  TOO_MANY_INPUTS, SIGNALLED, FOREIGN_THREAD, GAVE_UP, CRASHED, MAY_BE_STUB, NETWORK_OPEN,
  OUT_OF_STEPS, UNLOCATED_LOSS, LOSS
};

/* Reasons why another run may differ. The program's own are above 0. */
enum {
  UNDEFINED_CONDITION = -1, UNPLACED_INPUT = -2, ABORTED_WITH_BLOCKS = -3,
  TOO_MUCH_TO_TRACK = -4, BLOCKS_IN_THREADS = -5, STUB_MAY_KEEP_BLOCK = -6
};
enum {
  ALWAYS = -1,     /* The condition of a guard that only needs its probe to be visited. */
  UNWATCHED = -2,  /* In place of a condition, where a guard does not watch a probe. */
  ANY_THREAD = -1, /* The thread of a guard or a given value that is for all threads. */
  UNNAMED = -2     /* The number of a thread that no waypoint has started. */
};
enum { MOST_INPUTS = 1 << 22, OUTPUT_BYTES = 4096 };

/* The script is an array of words. It starts with a header, and refers to its parts by offsets.
 * Script.java explains segments, guards, checks and given values. A guard is a waypoint. */
struct header {
  int keeps_output, megabytes;
  int open_inputs;  /* How many calls may come after the end of the tape. */
  int counts_leaks; /* Whether a block that is never freed violates the property. */
  int counts_losses; /* The same for one that nothing points to any more. */
  int network;      /* An enum network. */
  int places;       /* A struct place for each number that __wk_step or __wk_site can get. */
  int claims;       /* For each probe, a list of the conditions that must always hold. */
  int segments;
  int last;         /* The index of the last segment, which has the target. */
  int cycle;        /* The segment that begins again in its place, or below 0. */
  int has_waypoints; /* Whether the script is that of a violation witness. */
};
struct place {
  int key;    /* A nondet call here takes the given values that have this key. */
  int probe;  /* That of such a call, or below 0. */
  int unseen; /* Whether the index does not show the call, so that its probe is not in the text. */
};
struct list { int count, items[]; };
struct segment {
  int avoid;  /* A list of guards. */
  int follow; /* A guard, or 0 in the last segment. */
  int given;  /* A list of given values. */
};
struct value { int bits[2], real[2]; }; /* A long long and a double, for a call of either kind. */
struct given { int key, thread; struct value value; };
struct check { int probe, condition; };
enum way {
  ANY_WAY,     /* The waypoint is no branching. */
  THIS_WAY,    /* The controlling expression must have the guard's value; true is 1. */
  DEFAULT_WAY, /* No case of the switch may match. */
  NO_WAY       /* The waypoint names a way that C does not have. */
};
enum join { NEVER_JOINS, MAY_JOIN, MUST_JOIN };
struct guard { int thread, way, value[2], starts, waits, join, count; struct check checks[]; };

static int *script;
#define HEADER ((struct header *) script)
#define AT(type, offset) ((struct type *) (script + (offset)))
#define SEGMENT(index) (AT(segment, HEADER->segments) + (index))

static struct {
  int millis;
  unsigned steps;
  int serves_outside; /* Whether the tape is also for functions that nobody defines. */
  int count;          /* Of the tape's values. */
} request;
static struct value *tape; /* After its values comes the one for all later calls. */

/* What a run did. It is shared with the server, and so survives any end of the run. */
struct input { int place, type, given, outside, value[2]; };
static struct report {
  int stop, argument;   /* Why it stopped, and a signal or the number of a text for that. */
  int place;            /* Where it stopped. */
  int probe, condition; /* The check at which it left the witness or broke a claim. */
  int survived;         /* Rule 3's count. */
  int doubt;            /* The first reason why another run may differ, or 0. */
  int thread;           /* The one that stopped it. */
  int threaded;         /* Whether a thread besides the main one made a nondet call. */
  int inputs_after, passed_after; /* How many of the next two came after its violation. */
  int inputs;           /* How many nondet calls it made. */
  int passed;           /* How many segments it passed, which is the index of the current one. */
  int output;           /* How many bytes of its output are kept. */
} *report;
static struct input *inputs;
static int *passed; /* For each passed segment, the probe at which that happened. */

static __thread struct thread {
  int number;     /* As the witness counts threads. */
  int starts;     /* The number for the next thread that this one creates, or 0. */
  int place;      /* The full expression that it is in. */
  int site;       /* The nondet call that it is about to make, or 0. */
  int is_outside; /* Whether that is a call of a function that nobody defines. */
  int atomic;     /* How many atomic sections it is in. */
  int cursor;     /* The segment of its next guard to follow. */
  int steps;
  int evaluating; /* While it is set, a fault jumps back into the probe. */
  jmp_buf probe;
  char *stack;
  struct runner *runner;
} self;

static int is_forked; /* Set in a child of the program's own fork(), which reports nothing. */

/* Whether the thread of a guard or of a given value means this one. */
static int is_this_thread(int thread) {
  return thread == ANY_THREAD || thread == self.number;
}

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

#include "threads.c"
#include "monitor.c"
#include "inputs.c"
#include "faults.c"
#include "blocks.c"
#include "losses.c"
#include "library.c"
#include "feedback.c"
#include "network.c"
#include "server.c"
