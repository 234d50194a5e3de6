/* Written by witnesskit. The nondet functions return a witness's values in order, and then 0.
 *
 *     cc -g program.c harness.c && gdb -ex 'break reach_error' -ex run a.out
 */
#include <stdio.h>
#include <stdlib.h>

/* A place in the sources. In a step, 0 matches any number. */
struct place { int file, start_line, line, column; };

/* A value, and a bit for each type that holds it. */
struct step { unsigned long long bits; int negative; double real; unsigned types; struct place at; };

static const struct step steps[] = {
/*STEPS*/  {0}
};
static unsigned long taken;

#ifndef WITNESSKIT_REPLAY

static const struct step *take(int type) {
  return &steps[steps[taken].types ? taken++ : taken];
}

__attribute__((weak)) void reach_error(void) {
  fputs("reach_error was called\n", stderr);
  abort();
}

__attribute__((weak)) void __VERIFIER_assume(int condition) {
  if (!condition) exit(0);
}

#else /* witnesskit's own run, on a copy of the program that tells the place of each call. */

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

static const struct place sites[] = {
  {-1, 0, 0, 0},
/*SITES*/};
static __thread int site;
static FILE *log_file;

static void end(const char *line) {
  fprintf(log_file, "%s\n", line);
  _Exit(0);
}

/* A failed allocation opens paths that the program has only because of the limit. */
static void check_memory(void) {
  if (errno == ENOMEM) end("memory");
}

static void exiting(void) {
  check_memory();
  fputs("exited\n", log_file);
}

__attribute__((constructor(101))) static void start(void) {
  struct rlimit memory = {WITNESSKIT_BYTES, WITNESSKIT_BYTES}, core = {0, 0};
  log_file = fopen("../log", "w");
  setvbuf(log_file, NULL, _IOLBF, 0);
  fputs("started\n", log_file);
  setrlimit(RLIMIT_DATA, &memory);
  setrlimit(RLIMIT_CORE, &core);
  alarm(WITNESSKIT_SECONDS); /* In case the parent is killed. */
  atexit(exiting);
  errno = 0;
}

int __witnesskit_enter(int entered) {
  int outer = site;
  site = entered;
  return outer;
}

void __witnesskit_leave(int *outer) {
  site = *outer;
}

void __witnesskit_error(void) {
  check_memory();
  fprintf(log_file, "uncaught %d %d %d reach_error()\n", sites[site].file, sites[site].start_line,
          sites[site].column);
  _Exit(0);
}

static const struct step *take(int type) {
  static const struct step zero;
  static long open_inputs;
  flockfile(log_file);
  const struct step *step = &steps[taken];
  struct place wanted = step->at, at = sites[site];
  int given = (step->types >> type & 1) && wanted.file == at.file
      && (!wanted.start_line || wanted.start_line == at.start_line)
      && (!wanted.line || wanted.line == at.line) && (!wanted.column || wanted.column == at.column);
  if (!given && ++open_inputs > WITNESSKIT_OPEN_INPUTS) end("flood");
  fprintf(log_file, "%s %d %d %d -\n", given ? "given" : "open", at.file, at.line, at.column);
  taken += given;
  funlockfile(log_file);
  return given ? step : &zero;
}

__attribute__((weak)) void reach_error(void) {
  __witnesskit_error();
}

__attribute__((weak)) void __VERIFIER_assume(int condition) {
  if (!condition) end("assume -1 0 0");
}

#endif

#define REAL(T, name, type) T name(void) { return (T) take(type)->real; }
#define INTEGER(T, name, type)                                          \
  T name(void) {                                                        \
    const struct step *step = take(type);                               \
    return step->negative ? (T) (long long) step->bits : (T) step->bits; \
  }

/*FUNCTIONS*/
