/* Follows the segments of a witness. The rules are the five of Script.java, and are cited by their
 * numbers there. A probe calls __wk_visit, and then evaluates each condition that __wk_next asks
 * for, until that asks for NOTHING. Instrumenter.java shows the code of a probe. */

enum { NOTHING = -1 };
enum { NO_CASE_MATCHES = 1, IS_UNSIGNED_INT = 2 }; /* The flags of a visit at a switch. */

/* A visit goes through these in order. */
enum phase {
  CLAIMS, /* Rule 1. */
  AVOID,  /* Rule 3. */
  FOLLOW, /* Rules 4 and 5. */
  JOIN,   /* Rule 4, for the segment that this visit has just begun. */
  DONE
};
enum answer { UNASKED, FALSE, TRUE, UNDEFINED };

/* How far this thread's visit has got. It is kept here, since __wk_next returns to the probe for
 * each answer, and must then go on where it was. */
static __thread struct {
  int probe, flags;
  long long way;      /* At a branch, the value of the controlling expression. */
  enum phase phase;
  int index;          /* The claim or the guard to avoid that is being tried. */
  int watched;        /* Whether a guard to avoid has watched this visit. */
  enum answer answer; /* What the probe said of the condition that it was last asked for. */
  fexcept_t raised;   /* The program's floating-point flags, which a condition must not change. */
} visit;

/* What the probes saw. It is shared with the server, and Observations.java reads it. */
enum { MOST_VARIABLES = 16, MOST_FAULTS = 256, NO_GUARD = -1 };
enum number { SIGNED, UNSIGNED, REAL };
static struct observed {
  int avoided;                 /* The index of the guard to avoid that ended the run, or NO_GUARD. */
  int at_branch, takes_default;
  int way[2];
  int variable_count, fault_count;
  struct { int name, kind, value[2]; } variables[MOST_VARIABLES]; /* Those of the latest condition. */
  struct check faults[MOST_FAULTS];                               /* The claims that were undefined. */
  int inputs_before[];         /* For each passed segment, the nondet calls made by then. */
} *observed;

static void forget_observed(void) {
  observed->avoided = NO_GUARD;
  observed->at_branch = observed->variable_count = observed->fault_count = 0;
}

static void show(int name, enum number kind, const void *value) {
  unsigned count = observed->variable_count;
  if (count >= MOST_VARIABLES) return;
  observed->variables[count].name = name;
  observed->variables[count].kind = kind;
  memcpy(observed->variables[count].value, value, sizeof observed->variables[count].value);
  observed->variable_count++;
}

void __wk_show_signed(int name, long long value) { show(name, SIGNED, &value); }
void __wk_show_unsigned(int name, unsigned long long value) { show(name, UNSIGNED, &value); }
void __wk_show_real(int name, double value) { show(name, REAL, &value); }
void __wk_show_nothing(int name, ...) {}

static void note_fault(int condition) {
  unsigned count = observed->fault_count;
  if (count >= MOST_FAULTS) return;
  for (unsigned i = 0; i < count; i++) {
    if (observed->faults[i].probe == visit.probe && observed->faults[i].condition == condition) return;
  }
  observed->faults[count] = (struct check) {visit.probe, condition};
  observed->fault_count++;
}

/* Rule 2: the guard's condition for a probe, or UNWATCHED if it is for another probe or thread. */
static int condition_of(const struct guard *guard, int probe) {
  if (!is_this_thread(guard->thread)) return UNWATCHED;
  for (int i = 0; i < guard->count; i++) {
    if (guard->checks[i].probe == probe) return guard->checks[i].condition;
  }
  return UNWATCHED;
}

static int goes_its_way(const struct guard *guard) {
  if (guard->way == ANY_WAY) return 1;
  if (guard->way == NO_WAY) return 0;
  if (guard->way == DEFAULT_WAY) return visit.flags & NO_CASE_MATCHES;
  long long wanted = wide(guard->value);
  /* In a switch on an unsigned int, "case -1:" means 4294967295. */
  int fits_int = wanted == (int) wanted;
  if (fits_int && (visit.flags & IS_UNSIGNED_INT)) wanted = (unsigned) wanted;
  return visit.way == wanted;
}

/* Whether this thread is at the probe of its next guard to follow, before that segment has come. */
static int is_early_at(int probe) {
  struct guard *guard = next_guard();
  if (!guard || self.cursor == report->passed) return 0;
  return condition_of(guard, probe) != UNWATCHED;
}

/* Lets the other threads pass their waypoints first. */
void __wk_hold(int probe) {
  if (living == 1) return;
  while (is_early_at(probe) && defer(ROUNDS_AT_WAYPOINT)) {}
}

static void begin(enum phase phase) {
  visit.phase = phase;
  visit.index = 0;
}

void __wk_visit(int probe, long long way, int flags) {
  if (!self.runner) stop(FOREIGN_THREAD, 0);
  __wk_hold(probe);
  visit.probe = probe;
  visit.way = way;
  visit.flags = flags;
  visit.watched = 0;
  visit.answer = UNASKED;
  begin(is_forked ? DONE : CLAIMS);
}

/* Comes before a condition. A fault in it, as in *p > 0, jumps to the buffer that this returns. */
void *__wk_evaluate(void) {
  self.evaluating = 1;
  fegetexceptflag(&visit.raised, FE_ALL_EXCEPT);
  if (!is_forked) observed->variable_count = 0;
  return self.probe;
}

void __wk_answer(int holds) {
  self.evaluating = 0;
  fesetexceptflag(&visit.raised, FE_ALL_EXCEPT);
  visit.answer = holds ? TRUE : FALSE;
}

void __wk_give_up(int reason) {
  stop(GAVE_UP, reason);
}

__attribute__((noreturn)) static void stop_at(enum stop why, int condition) {
  report->probe = visit.probe;
  report->condition = condition;
  if (condition == ALWAYS) observed->variable_count = 0;
  stop(why, 0);
}

__attribute__((noreturn)) static void leave_at(const struct guard *guard, int condition) {
  if (visit.phase == AVOID) observed->avoided = visit.index;
  observed->at_branch = guard->way != ANY_WAY;
  observed->takes_default = visit.flags & NO_CASE_MATCHES;
  memcpy(observed->way, &visit.way, sizeof observed->way);
  stop_at(LEFT, condition);
}

/* Uses up the probe's answer. UNASKED means that the probe must first evaluate the condition. */
static enum answer take_answer(int condition) {
  enum answer answer = condition == ALWAYS ? TRUE : visit.answer;
  visit.answer = UNASKED;
  if (answer == UNDEFINED) __wk_doubt(UNDEFINED_CONDITION);
  return answer;
}

/* Whether a guard that watches this visit holds. */
static enum answer answer_for(const struct guard *guard, int condition) {
  if (!goes_its_way(guard)) return FALSE;
  return take_answer(condition);
}

/* Each of the next three functions works on one phase. It returns the condition whose answer it
 * needs, or NOTHING once the visit is in another phase. */

/* Rule 1: a false claim ends the run, and an undefined one is noted. */
static int try_claims(void) {
  struct list *claims = AT(list, script[HEADER->claims + visit.probe]);
  for (; visit.index < claims->count; visit.index++) {
    int condition = claims->items[visit.index];
    enum answer answer = take_answer(condition);
    if (answer == UNASKED) return condition;
    if (answer == FALSE) stop_at(CLAIM_BROKEN, condition);
    if (answer == UNDEFINED) note_fault(condition);
  }
  begin(AVOID);
  return NOTHING;
}

/* Rule 3: a guard to avoid that holds ends the run. If one watches and none holds, it survives. */
static int try_avoid(void) {
  struct list *avoid = AT(list, SEGMENT(report->passed)->avoid);
  for (; visit.index < avoid->count; visit.index++) {
    struct guard *guard = AT(guard, avoid->items[visit.index]);
    int condition = condition_of(guard, visit.probe);
    if (condition == UNWATCHED) continue;
    enum answer answer = answer_for(guard, condition);
    if (answer == UNASKED) return condition;
    if (answer == TRUE) leave_at(guard, condition);
    visit.watched = 1;
  }
  if (report->survived < INT32_MAX) report->survived += visit.watched;
  begin(FOLLOW);
  return NOTHING;
}

/* The current segment's guard to follow, if it has a say in this visit. */
static struct guard *guard_to_follow(void) {
  int offset = SEGMENT(report->passed)->follow;
  if (!offset) return NULL;
  struct guard *guard = AT(guard, offset);
  /* Rule 4: a new segment counts from the next visit on, unless its guard joins. */
  if (visit.phase == JOIN && guard->join == NEVER_JOINS) return NULL;
  if (condition_of(guard, visit.probe) == UNWATCHED) return NULL;
  return guard;
}

/* The report holds each nondet call, so the rounds end before it is full. The calls after that are
 * open, and the run decides nothing. */
static int starts_next_round(void) {
  enum { MOST_INPUTS_IN_ROUNDS = 1 << 18 };
  return HEADER->cycle >= 0 && report->passed == HEADER->last && report->inputs < MOST_INPUTS_IN_ROUNDS;
}

/* Rule 4: the guard to follow holds, so the next segment begins. */
static void pass_segment(const struct guard *guard) {
  if (guard->starts) self.starts = guard->starts;
  observed->inputs_before[report->passed] = report->inputs;
  passed[report->passed++] = visit.probe;
  idle_turns = full_turns = 0;
  if (starts_next_round()) {
    report->passed = self.cursor = HEADER->cycle;
    begin(DONE);
  } else {
    begin(JOIN);
  }
}

/* Rule 5: it does not hold, so the run ends. But a condition such as g == 1 may come true while
 * other threads run, so they get their turns, and the visit starts again. */
static void miss_waypoint(const struct guard *guard, int condition) {
  int others_have_run = condition != ALWAYS && defer(ROUNDS_AT_WAYPOINT);
  if (!others_have_run) leave_at(guard, condition);
  begin(AVOID);
}

/* Rules 4 and 5. */
static int try_follow(void) {
  struct guard *guard = guard_to_follow();
  if (!guard) {
    begin(DONE);
    return NOTHING;
  }
  int condition = condition_of(guard, visit.probe);
  enum answer answer = answer_for(guard, condition);
  if (answer == UNASKED) return condition;
  int may_hold_later = guard->waits || (visit.phase == JOIN && guard->join == MAY_JOIN);
  if (answer == TRUE) {
    pass_segment(guard);
  } else if (may_hold_later) {
    begin(DONE);
  } else {
    miss_waypoint(guard, condition);
  }
  return NOTHING;
}

int __wk_next(void) {
  int asked = NOTHING;
  while (asked == NOTHING) {
    switch (visit.phase) {
      case CLAIMS: asked = try_claims(); break;
      case AVOID: asked = try_avoid(); break;
      case FOLLOW:
      case JOIN: asked = try_follow(); break;
      case DONE: return NOTHING;
    }
  }
  return asked;
}
