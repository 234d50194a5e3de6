/* The rules of Script.java. A probe calls __wk_visit, and then evaluates each condition that
 * __wk_next asks for, until that returns -1. */

enum { NO_CASE_MATCHES = 1, IS_UNSIGNED_INT = 2 };
enum phase { CLAIMS, AVOID, FOLLOW, JOIN, DONE };
enum answer { UNASKED, FALSE, TRUE, UNDEFINED };

static __thread struct {
  int probe, flags, index, watched;
  long long way;
  enum phase phase;
  enum answer answer;
} visit;

/* The guard's condition for a probe, or NONE if it does not watch that in this thread. */
static int condition_of(const struct guard *guard, int probe) {
  if (guard->thread != ANY_THREAD && guard->thread != self.number) return NONE;
  for (int i = 0; i < guard->count; i++) {
    if (guard->checks[i].probe == probe) return guard->checks[i].condition;
  }
  return NONE;
}

static int goes_its_way(const struct guard *guard) {
  long long wanted = wide(guard->value);
  if (guard->way == DEFAULT_WAY) return visit.flags & NO_CASE_MATCHES;
  if (guard->way != THIS_WAY) return guard->way == ANY_WAY;
  if ((visit.flags & IS_UNSIGNED_INT) && wanted == (int) wanted) wanted = (unsigned) wanted;
  return visit.way == wanted;
}

void __wk_hold(int probe) {
  struct guard *guard;
  while (living > 1 && (guard = next_guard()) && self.cursor > report->passed
         && condition_of(guard, probe) != NONE && defer(2)) {}
}

void __wk_visit(int probe, long long way, int flags) {
  if (!self.runner) stop(FOREIGN_THREAD, 0);
  __wk_hold(probe);
  visit.probe = probe;
  visit.way = way;
  visit.flags = flags;
  visit.index = visit.watched = 0;
  visit.phase = is_forked ? DONE : CLAIMS;
  visit.answer = UNASKED;
}

void *__wk_evaluate(void) {
  self.evaluating = 1;
  return self.probe;
}

void __wk_answer(int holds) {
  self.evaluating = 0;
  visit.answer = holds ? TRUE : FALSE;
}

void __wk_give_up(int reason) {
  stop(GAVE_UP, reason);
}

__attribute__((noreturn)) static void stop_at(enum stop why, int condition) {
  report->probe = visit.probe;
  report->condition = condition;
  stop(why, 0);
}

static enum answer take_answer(int condition) {
  enum answer answer = condition == ALWAYS ? TRUE : visit.answer;
  visit.answer = UNASKED;
  if (answer == UNDEFINED) __wk_doubt(UNDEFINED_CONDITION);
  return answer;
}

static void begin(enum phase phase) {
  visit.phase = phase;
  visit.index = 0;
}

/* Acts on a guard that watches this probe. */
static void judge(const struct guard *guard, int condition, int holds) {
  if (visit.phase == AVOID) {
    if (holds) stop_at(LEFT, condition);
    visit.watched = 1;
    visit.index++;
  } else if (holds) {
    if (guard->starts) self.starts = guard->starts;
    passed[report->passed++] = visit.probe;
    idle_turns = full_turns = 0;
    begin(JOIN);
  } else if (visit.phase == FOLLOW && !guard->waits) {
    /* It may come true while other threads run. */
    if (condition == ALWAYS || !defer(2)) stop_at(LEFT, condition);
    begin(AVOID);
  } else {
    begin(DONE);
  }
}

int __wk_next(void) {
  struct list *claims = AT(list, script[HEADER->claims + visit.probe]);
  while (visit.phase == CLAIMS && visit.index < claims->count) {
    int condition = claims->items[visit.index];
    enum answer answer = take_answer(condition);
    if (answer == UNASKED) return condition;
    if (answer == FALSE) stop_at(CLAIM_BROKEN, condition);
    visit.index++;
  }
  if (visit.phase == CLAIMS) begin(AVOID);
  while (visit.phase != DONE) {
    struct segment *segment = SEGMENT(report->passed);
    struct list *avoid = AT(list, segment->avoid);
    if (visit.phase == AVOID && visit.index == avoid->count) {
      if (report->survived < INT32_MAX) report->survived += visit.watched;
      begin(FOLLOW);
    }
    if (visit.phase != AVOID && !segment->follow) break;
    struct guard *guard = AT(guard, visit.phase == AVOID ? avoid->items[visit.index] : segment->follow);
    int condition = condition_of(guard, visit.probe);
    if (condition == NONE && visit.phase == AVOID) {
      visit.index++;
    } else if (condition == NONE || (visit.phase == JOIN && !guard->joins)) {
      break;
    } else {
      enum answer answer = goes_its_way(guard) ? take_answer(condition) : FALSE;
      if (answer == UNASKED) return condition;
      judge(guard, condition, answer == TRUE);
    }
  }
  return -1;
}
