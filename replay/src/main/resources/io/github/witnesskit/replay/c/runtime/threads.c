/* Threads take turns, so a run can be repeated, memory is sequentially consistent, and atomic
 * sections are atomic. A turn ends where a thread must wait, or after some statements. */

enum { STEPS_PER_TURN = 500 };
enum { PATIENCE = 400 }; /* After so many full turns within one segment, no thread is held back. */

/* How many rounds, in which no thread does anything, a thread waits for the others. */
enum {
  ROUNDS_AFTER_LAST_WAYPOINT = 1,
  ROUNDS_AT_WAYPOINT = 2,
  ROUNDS_BEFORE_EXIT = 3,
  ROUNDS_UNTIL_DEADLOCK = 4
};

struct runner {
  struct runner *next; /* The living threads form a ring. */
  struct runner *older;
  sem_t turn;
  pthread_t id;
  int number, finished;
  const void *awaited; /* A condition variable. */
  void *(*routine)(void *), *argument;
};

static struct runner first, *youngest;
static int living = 1;
static int idle_turns; /* Since a thread last did something. */
static int full_turns; /* Since a segment was last passed. */
static pthread_key_t ending;

static void await_turn(void) {
  int saved = errno;
  while (sem_wait(&self.runner->turn)) {}
  errno = saved;
}

static int must_keep_turn(void) {
  return living == 1 || self.atomic;
}

static void yield(void) {
  if (must_keep_turn() || is_forked) return;
  sem_post(&self.runner->next->turn);
  await_turn();
}

/* For a thread that cannot go on. */
static void block(void) {
  if (self.atomic || ++idle_turns > ROUNDS_UNTIL_DEADLOCK * living) stop(DEADLOCK, 0);
  yield();
}

/* For a thread that had better not go on. Returns 0 if the others get nowhere without it. */
static int defer(int rounds) {
  if (must_keep_turn() || full_turns > PATIENCE) return 0;
  if (++idle_turns > rounds * living) return 0;
  yield();
  return 1;
}

/* This thread's next guard to follow, if it has one. Its segment is then self.cursor. */
static struct guard *next_guard(void) {
  if (self.cursor < report->passed) self.cursor = report->passed;
  for (; self.cursor < HEADER->last; self.cursor++) {
    struct guard *guard = AT(guard, SEGMENT(self.cursor)->follow);
    if (is_this_thread(guard->thread)) return guard;
  }
  return NULL;
}

/* Whether the waypoints that are left are all those of other threads. */
static int is_past_last_waypoint(void) {
  if (self.number == UNNAMED || report->passed >= HEADER->last) return 0;
  return !next_guard();
}

void __wk_step(int place) {
  if (!self.runner) stop(FOREIGN_THREAD, 0);
  if (place) self.place = place;
  if (living == 1 || self.evaluating) return;
  while (is_past_last_waypoint() && defer(ROUNDS_AFTER_LAST_WAYPOINT)) {}
  idle_turns = 0;
  if (++self.steps % STEPS_PER_TURN == 0) {
    full_turns++;
    yield();
  }
}

/* Before main returns, the others get their chance. */
void __wk_linger(void) {
  while (defer(ROUNDS_BEFORE_EXIT)) {}
}

/* In "f() + INT_MAX", the overflow after f has returned is at the place of the caller. */
int __wk_call(void) {
  return self.place;
}

void __wk_return(int *caller) {
  if (*caller) self.place = *caller;
}

int __wk_atomic(void) {
  return ++self.atomic;
}

void __wk_atomic_end(int *unused) {
  if (self.atomic) self.atomic--;
}

static void leave_ring(void *runner) {
  struct runner *gone = runner, *before = gone;
  while (before->next != gone) before = before->next;
  before->next = gone->next;
  gone->finished = 1;
  idle_turns = 0;
  if (--living) sem_post(&gone->next->turn);
}

static void watch_stack(void);

static void *run_thread(void *runner) {
  self.runner = runner;
  await_turn();
  self.number = self.runner->number;
  watch_stack();
  pthread_setspecific(ending, runner);
  return self.runner->routine(self.runner->argument);
}

int __wrap_pthread_create(pthread_t *id, pthread_attr_t *options, void *(*routine)(void *), void *argument) {
  struct runner *runner = calloc(1, sizeof *runner);
  if (!runner) stop(MEMORY, 0);
  if (!youngest) {
    pthread_key_create(&ending, leave_ring);
    pthread_setspecific(ending, &first);
  }
  sem_init(&runner->turn, 0, 0);
  runner->number = self.starts ? self.starts : UNNAMED;
  runner->routine = routine;
  runner->argument = argument;
  self.starts = 0;
  if (pthread_create(&runner->id, options, run_thread, runner)) stop(MEMORY, 0);
  *id = runner->id;
  runner->older = youngest;
  youngest = runner;
  struct runner *last = self.runner;
  while (last->next != self.runner) last = last->next;
  runner->next = self.runner;
  last->next = runner;
  living++;
  return 0;
}

int __wrap_pthread_join(pthread_t id, void **result) {
  struct runner *runner = youngest;
  while (runner && runner->id != id) runner = runner->older;
  if (!runner) stop(OTHER_UNDEFINED, 0);
  while (!runner->finished) block();
  return pthread_join(id, result);
}

#define LOCK(name, type, attempt)                    \
  int __wrap_##name(type *lock) {                    \
    int status;                                      \
    while ((status = attempt(lock)) == EBUSY) block(); \
    return status;                                   \
  }
LOCK(pthread_mutex_lock, pthread_mutex_t, pthread_mutex_trylock)
LOCK(pthread_rwlock_rdlock, pthread_rwlock_t, pthread_rwlock_tryrdlock)
LOCK(pthread_rwlock_wrlock, pthread_rwlock_t, pthread_rwlock_trywrlock)

int __wrap_sem_wait(sem_t *semaphore) {
  while (sem_trywait(semaphore)) block();
  return 0;
}

int __wrap_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
  pthread_mutex_unlock(mutex);
  for (self.runner->awaited = condition; self.runner->awaited;) block();
  return __wrap_pthread_mutex_lock(mutex);
}

static int wake(const void *condition, int count) {
  for (struct runner *other = self.runner->next; count && other != self.runner; other = other->next) {
    if (other->awaited == condition) {
      other->awaited = NULL;
      count--;
    }
  }
  return 0;
}

int __wrap_pthread_cond_signal(pthread_cond_t *condition) {
  return wake(condition, 1);
}

int __wrap_pthread_cond_broadcast(pthread_cond_t *condition) {
  return wake(condition, living);
}
