/* Written by witnesskit. The nondet functions return a run's values in order, and then 0.
 * To watch it:  gdb -ex 'break reach_error' -ex run a.out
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

static void fail(const char *function) {
  fprintf(stderr, "%s was called\n", function);
  abort();
}

__attribute__((weak)) void reach_error(void) {
  fail("reach_error");
}

__attribute__((weak)) void __VERIFIER_error(void) {
  fputs("__VERIFIER_error was called\n", stderr);
  reach_error();
}

/* The name is in brackets, as the command may make it a macro. */
__attribute__((weak)) void (__VERIFIER_assume)(/*__VERIFIER_assume*/ condition) {
  if (!condition) _Exit(0);
}

__attribute__((weak)) void (__VERIFIER_assert)(/*__VERIFIER_assert*/ condition) {
  if (!condition) reach_error();
}

__attribute__((weak)) void __VERIFIER_atomic_begin(void) {}
__attribute__((weak)) void __VERIFIER_atomic_end(void) {}

__attribute__((weak)) void __VERIFIER_nondet_memory(void *block, size_t size) {
  for (size_t i = 0; i < size; i++) ((char *) block)[i] = take()->bits;
}

__attribute__((no_instrument_function, no_sanitize_address)) const char *__asan_default_options(void) {
  return "detect_leaks=/*LEAKS*/:detect_stack_use_after_return=1:redzone=256";
}

#define REAL(T, name) T name(void) { return (T) take()->real; }

/* The result is promoted, as a caller who has not declared the function expects an int. */
#define INTEGER(T, name)                                                    \
  __typeof__(1 ? (T) 0 : (T) 0) name(void) {                                \
    const struct value *value = take();                                     \
    return value->negative ? (T) (long long) value->bits : (T) value->bits; \
  }

/* Only the linker sees the name of a stub, so it need not agree with any declaration. */
#define STUB(T, name) T stub_##name(void) __asm__(#name); T stub_##name(void)

/* A function without a body returns what it did in the run, and then 0. */
#define OUTSIDE(T, field, name, ...)                                                        \
  STUB(T, name) {                                                                           \
    static const struct value own[] = {__VA_ARGS__ {0}};                                    \
    static unsigned long taken;                                                             \
    return own[taken + 1 < sizeof own / sizeof *own ? taken++ : taken].field;               \
  }

/* With -finstrument-functions, the program's own error function fails even if its body is empty. */
#define WATCH(name)                                                                        \
  extern void watched(void) __asm__(#name);                                               \
  __attribute__((no_instrument_function)) void __cyg_profile_func_enter(void *f, void *s) { \
    if (f == (void *) watched) fputs(#name " was called\n", stderr);                                \
  }                                                                                        \
  __attribute__((no_instrument_function)) void __cyg_profile_func_exit(void *f, void *s) {  \
    if (f == (void *) watched) abort();                                                             \
  }

/*FUNCTIONS*/
