/* The results of nondet calls. */

enum { UNSTATED = -1 };
static int taken;

void __wk_site(int place) {
  self.site = place;
}

/* Takes the next value, and starts its entry in the report. */
static const struct value *take(int place, int type) {
  static const struct value zero;
  struct place *at = AT(place, HEADER->places) + place;
  if (is_forked) return &zero;
  if (at->probe >= 0) __wk_hold(at->probe);
  const struct value *value = NULL;
  struct list *givens = AT(list, SEGMENT(report->passed)->given);
  for (int i = 0; i < givens->count && !value && type != UNSTATED; i++) {
    struct given *given = AT(given, givens->items[i]);
    if (given->key == at->key && (given->thread == ANY_THREAD || given->thread == self.number)) {
      value = &given->value;
    }
  }
  if (report->inputs == MOST_INPUTS || (!value && taken - request.count >= HEADER->open_inputs)) {
    stop(TOO_MANY_INPUTS, 0);
  }
  inputs[report->inputs] = (struct input) {place, type, value != NULL};
  if (!value) value = &tape[taken < request.count ? taken : request.count], taken++;
  return value;
}

/* A call through a pointer has only the place of its full expression. */
static int place_of_call(void) {
  int place = self.site ? self.site : self.place;
  if (!self.site) __wk_doubt(UNPLACED_INPUT);
  self.site = 0;
  return place;
}

static void finish_input(int place, const void *value) {
  struct place *at = AT(place, HEADER->places) + place;
  if (is_forked) return;
  if (self.number) report->threaded = 1;
  memcpy(inputs[report->inputs++].value, value, 8);
  if (at->unseen && at->probe >= 0) {
    __wk_visit(at->probe, 0, 0);
    __wk_next();
  }
}

long long __wk_integer(int type, int width, int is_signed) {
  int place = place_of_call(), spare = width < 64 ? 64 - width : 0;
  unsigned long long bits = wide(take(place, type)->bits);
  long long value = width == 1 ? bits != 0
      : is_signed ? (long long) (bits << spare) >> spare : (long long) (bits << spare >> spare);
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
    if (!is_forked) report->inputs++;
  }
}
