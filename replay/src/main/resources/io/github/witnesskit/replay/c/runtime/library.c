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

/* The program's blocks, newest first. They are listed only where a leak is a violation. */
static struct block { struct block *next; void *start; } *blocks;

void __wrap_abort(void) {
  if (blocks) __wk_doubt(ABORTED_WITH_BLOCKS);
  stop(ABORTED, 0);
}

void __wrap___assert_fail(void) {
  __wrap_abort();
}

static void *allocated(void *start, int is_empty) {
  if (!start) stop(MEMORY, 0); /* In the competition, no allocation fails. */
  /* AddressSanitizer gives an empty block one byte. */
  if (is_empty && __asan_poison_memory_region) __asan_poison_memory_region(start, 1);
  if (HEADER->counts_leaks) {
    struct block *block = malloc(sizeof *block);
    if (!block) stop(MEMORY, 0);
    *block = (struct block) {blocks, start};
    blocks = block;
  }
  return start;
}

static void forget(void *start) {
  struct block **link = &blocks;
  while (*link && (*link)->start != start) link = &(*link)->next;
  struct block *found = *link;
  if (found) *link = found->next;
  free(found);
}

void *__wrap_malloc(size_t size) {
  return allocated(malloc(size), !size);
}

void *__wrap_calloc(size_t count, size_t size) {
  return allocated(calloc(count, size), !count || !size);
}

void *__wrap_realloc(void *start, size_t size) {
  forget(start);
  void *moved = realloc(start, size);
  int has_freed = start && !size && !moved; /* As realloc(p, 0) does. */
  if (has_freed) return NULL;
  return allocated(moved, !size);
}

void __wrap_free(void *start) {
  forget(start);
  free(start);
}

/* As a destructor, it comes after the program's own handlers and destructors. */
__attribute__((destructor)) static void on_exiting(void) {
  if (report) note_stop(blocks ? LEAK : EXITED, 0);
}
