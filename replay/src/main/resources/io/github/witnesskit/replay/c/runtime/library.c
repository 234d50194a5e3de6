/* The competition's functions, and those of the C library that it defines otherwise. */

/* The program ends by its own will, without its handlers. */
__attribute__((noreturn)) static void end(enum stop why) {
  note_stop(why, 0);
  report_loss();
  _exit(0);
}

void __wk_error(int function) {
  stop(ERROR_CALLED, function);
}

void __wk_assume_fails(void) {
  end(ASSUMED);
}

void __VERIFIER_atomic_begin(void) {
  __wk_atomic();
}

void __VERIFIER_atomic_end(void) {
  __wk_atomic_end(NULL);
}

void __wrap_abort(void) {
  if (has_leak()) __wk_doubt(ABORTED_WITH_BLOCKS);
  end(ABORTED);
}

void __wrap___assert_fail(void) {
  __wrap_abort();
}

/* As a destructor, it comes after the program's own handlers and destructors. */
__attribute__((destructor)) static void on_exiting(void) {
  if (!report) return;
  /* A function that has only a stub might have freed the block. */
  enum stop leak = has_stub_zero ? MAY_BE_STUB : LEAK;
  note_stop(has_leak() ? leak : EXITED, 0);
  if (report->stop == EXITED) report_loss();
}
