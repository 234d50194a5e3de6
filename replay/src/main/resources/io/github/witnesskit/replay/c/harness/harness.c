/* Written by witnesskit. The nondet functions return a witness's values in order, and then 0.
 *
 *     cc -g program.c harness.c && gdb -ex 'break reach_error' -ex run a.out
 */
#include <stdio.h>
#include <stdlib.h>

struct value { unsigned long long bits; int negative; double real; };

static const struct value values[] = {
/*VALUES*/  {0}
};

static const struct value *take(void) {
  static unsigned long taken;
  return &values[taken + 1 < sizeof values / sizeof *values ? taken++ : taken];
}

__attribute__((weak)) void reach_error(void) {
  fputs("reach_error was called\n", stderr);
  abort();
}

__attribute__((weak)) void __VERIFIER_error(void) {
  reach_error();
}

__attribute__((weak)) void __VERIFIER_assume(/*__VERIFIER_assume*/ condition) {
  if (!condition) exit(0);
}

__attribute__((weak)) void __VERIFIER_assert(/*__VERIFIER_assert*/ condition) {
  if (!condition) reach_error();
}

__attribute__((weak)) void __VERIFIER_atomic_begin(void) {}
__attribute__((weak)) void __VERIFIER_atomic_end(void) {}

#define REAL(T, name) T name(void) { return (T) take()->real; }
#define INTEGER(T, name)                                                    \
  T name(void) {                                                            \
    const struct value *value = take();                                     \
    return value->negative ? (T) (long long) value->bits : (T) value->bits; \
  }

/*FUNCTIONS*/
