/* The results of nondet calls, and of functions that nobody defines. */

enum { UNSTATED = -1 }; /* The type of a value that no witness can state. */
static int taken;       /* How many calls have got their value from the tape. */

void __wk_site(int place) {
  self.site = place;
}

/* The value that the current segment gives to a call of this thread, if there is one. */
static const struct value *given_at(const struct place *at) {
  struct list *givens = AT(list, SEGMENT(report->passed)->given);
  for (int i = 0; i < givens->count; i++) {
    struct given *given = AT(given, givens->items[i]);
    if (given->key == at->key && is_this_thread(given->thread)) return &given->value;
  }
  return NULL;
}

/* In place of __wk_site, after a call of a function that has only a stub. Returns whether the call
 * takes a value. If not, its result is 0, so that a loop of such calls does not cut the run. */
int __wk_outside_site(int place, int is_used) {
  static int open_results;
  if (is_forked) return 0;
  int is_given = given_at(AT(place, HEADER->places) + place) != NULL;
  if (!is_given) {
    if (!is_used || open_results >= HEADER->open_inputs / 2) return 0;
    open_results++;
  }
  self.site = place;
  self.is_outside = 1;
  return 1;
}

static const struct value *next_on_tape(void) {
  int past_the_end = taken - request.count;
  if (past_the_end >= HEADER->open_inputs) stop(TOO_MANY_INPUTS, 0);
  int index = past_the_end < 0 ? taken : request.count;
  taken++;
  return &tape[index];
}

/* Takes the next value, and starts its entry in the report. */
static const struct value *take(int place, int type) {
  static const struct value zero;
  struct place *at = AT(place, HEADER->places) + place;
  if (is_forked) return &zero;
  if (at->probe >= 0) __wk_hold(at->probe);
  if (report->inputs == MOST_INPUTS) stop(TOO_MANY_INPUTS, 0);
  const struct value *given = NULL;
  if (type != UNSTATED) given = given_at(at);
  inputs[report->inputs] = (struct input) {place, type, given != NULL, self.is_outside};
  int takes_from_tape = !self.is_outside || request.serves_outside;
  self.is_outside = 0;
  if (given) return given;
  return takes_from_tape ? next_on_tape() : &zero;
}

/* A call through a pointer has only the place of its full expression. */
static int place_of_call(void) {
  int site = self.site;
  self.site = 0;
  if (site) return site;
  __wk_doubt(UNPLACED_INPUT);
  return self.place;
}

static void finish_input(int place, const void *value) {
  struct place *at = AT(place, HEADER->places) + place;
  if (is_forked) return;
  if (self.number) report->threaded = 1;
  memcpy(inputs[report->inputs++].value, value, 8);
  int visits_its_own_probe = at->unseen && at->probe >= 0;
  if (visits_its_own_probe) {
    __wk_visit(at->probe, 0, 0);
    __wk_next();
  }
}

/* What a cast to a type of that width makes of some bits. A _Bool has the width 1. */
static long long cast(unsigned long long bits, int width, int is_signed) {
  if (width == 1) return bits != 0;
  if (width >= 64) return bits;
  int spare = 64 - width;
  if (is_signed) return (long long) (bits << spare) >> spare;
  return bits << spare >> spare;
}

long long __wk_integer(int type, int width, int is_signed) {
  int place = place_of_call();
  long long value = cast(wide(take(place, type)->bits), width, is_signed);
  finish_input(place, &value);
  return value;
}

double __wk_real(int type, int is_float) {
  int place = place_of_call();
  double value;
  memcpy(&value, take(place, type)->real, sizeof value);
  if (is_float) value = (float) value;
  finish_input(place, &value);
  return value;
}

void __VERIFIER_nondet_memory(void *block, size_t size) {
  int place = place_of_call();
  for (size_t i = 0; i < size; i++) {
    ((char *) block)[i] = take(place, UNSTATED)->bits[0];
    if (!is_forked) inputs[report->inputs++].value[0] = ((char *) block)[i];
  }
}
