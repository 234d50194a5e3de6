/* The competition's functions, and those of the C library that it defines otherwise. */

void __wk_error(int function) {
  stop(ERROR_CALLED, function);
}

void __wk_assume_fails(void) {
  stop(ASSUMED, 0);
}

void __VERIFIER_atomic_begin(void) {
  __wk_atomic();
}

void __VERIFIER_atomic_end(void) {
  __wk_atomic_end(NULL);
}

void __wrap_abort(void) {
  if (has_leak()) __wk_doubt(ABORTED_WITH_BLOCKS);
  stop(ABORTED, 0);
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
}
