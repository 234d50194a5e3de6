/* Finds where a block is lost, which violates valid-memtrack.
 *
 * A block is kept while a variable leads to it. The stack and the registers hold stale copies of
 * pointers, so they do not count: the program tells of each local, as Lifetimes.java shows. A run
 * looks for lost blocks once, at its end. If there is one, the server repeats the run, and this
 * time it looks before each full expression. A block was not lost after all if the run later frees
 * it or points to it again, as to the first argument of f(malloc(4), g()). */

/* After so many bytes, a run stops looking for the place. */
enum { MOST_SWEPT_BYTES = 200 << 20, MOST_LOCALS = 1 << 20 };

static int is_locating; /* The server sets it for the repeated run. */
static int is_blind;    /* If not 0, the reason why a pointer may be kept out of sight. */

static struct { uintptr_t data, data_end, bss, bss_end; } statics;

/* The living locals of all calls. The scope is a range of offsets in the unit's text. */
static struct local { uintptr_t start; size_t size; int scope_start, scope_end; } *locals;
static int local_count;
static int first_of_call; /* The index of the innermost call's first local. */

static int depth;          /* How many calls have begun and not returned. */
static int depth_of_place; /* The same at self.place, which is the caller's as a call begins. */

/* A copy of what the innermost call is about to return. */
static struct { char bytes[1024]; size_t size; } returned;

static int is_tracking(void) {
  int has_had_threads = youngest != NULL;
  return HEADER->counts_losses && !is_blind && !is_forked && !has_had_threads;
}

void __wk_lose_sight(int reason) {
  if (!is_blind) is_blind = reason;
}

void __wk_statics(void *data, void *data_end, void *bss, void *bss_end) {
  statics.data = (uintptr_t) data;
  statics.data_end = (uintptr_t) data_end;
  statics.bss = (uintptr_t) bss;
  statics.bss_end = (uintptr_t) bss_end;
}

/* Memory without a value may still hold a pointer from its earlier use. */
static void erase_stale_pointers(uintptr_t from, size_t size) {
  lock_blocks();
  sort_blocks();
  swept_bytes += size;
  for (uintptr_t at = from; at + sizeof at <= from + size; at++) {
    if (block_at(*(unaligned *) at)) *(unaligned *) at = 0;
  }
  unlock_blocks();
}

void *__wk_local(const volatile void *start, unsigned long size, int scope_start, int scope_end, int has_value) {
  if (!is_tracking()) return NULL;
  if (!locals) locals = reserve(MOST_LOCALS * sizeof *locals);
  int index = first_of_call; /* A jump back comes to the same declaration again. */
  while (index < local_count && locals[index].start != (uintptr_t) start) index++;
  if (index == MOST_LOCALS) {
    __wk_lose_sight(TOO_MUCH_TO_TRACK);
    return NULL;
  }
  locals[index] = (struct local) {(uintptr_t) start, size, scope_start, scope_end};
  if (index == local_count) local_count++;
  if (is_locating && !has_value) erase_stale_pointers((uintptr_t) start, size);
  return NULL;
}

static int mark_from_thread_locals(struct dl_phdr_info *program, size_t size, void *unused) {
  for (int i = 0; i < program->dlpi_phnum; i++) {
    const ElfW(Phdr) *part = &program->dlpi_phdr[i];
    if (part->p_type == PT_TLS && program->dlpi_tls_data) {
      mark_from((uintptr_t) program->dlpi_tls_data, part->p_memsz, ANY_OFFSET);
    }
  }
  return 1; /* The program comes first, and the libraries do not count. */
}

static void mark_from_program(void) {
  begin_marking();
  mark_from(statics.data, statics.data_end - statics.data, ANY_OFFSET);
  mark_from(statics.bss, statics.bss_end - statics.bss, ANY_OFFSET);
  dl_iterate_phdr(mark_from_thread_locals, NULL);
  for (int i = 0; i < local_count; i++) mark_from(locals[i].start, locals[i].size, ANY_OFFSET);
  mark_from((uintptr_t) returned.bytes, returned.size, ANY_OFFSET);
}

/* Blames the place that the run has just been at for each block that has come out of reach. */
static void note_losses(int ends_main) {
  static int count;
  if (!is_locating || !block_count) return;
  lock_blocks();
  mark_from_program();
  for (int i = 0; i < block_count; i++) {
    struct loss *loss = &sorted[i]->loss;
    if (sorted[i]->is_marked) {
      *loss = (struct loss) {0};
      continue;
    }
    if (!loss->number) *loss = (struct loss) {++count, self.place, report->inputs, report->passed, depth_of_place, ends_main};
    if (depth <= loss->depth) loss->is_complete = 1;
  }
  unlock_blocks();
  if (swept_bytes > MOST_SWEPT_BYTES) __wk_lose_sight(TOO_MUCH_TO_TRACK);
}

/* The run has got to an offset in the text, and has left the scopes that are not around it. */
void __wk_sweep(int offset) {
  if (!is_tracking()) return;
  while (local_count > first_of_call) {
    struct local *latest = &locals[local_count - 1];
    if (latest->scope_start <= offset && offset < latest->scope_end) break;
    local_count--;
  }
  note_losses(0);
  depth_of_place = depth;
}

int __wk_enter(void) {
  int first_of_caller = first_of_call;
  first_of_call = local_count;
  depth++;
  return first_of_caller;
}

void __wk_returning(const volatile void *value, unsigned long size) {
  if (size > sizeof returned.bytes) __wk_lose_sight(TOO_MUCH_TO_TRACK);
  if (!is_tracking()) return;
  for (returned.size = 0; returned.size < size; returned.size++) {
    returned.bytes[returned.size] = ((const volatile char *) value)[returned.size];
  }
}

void __wk_leave(int *first_of_caller) {
  if (!is_tracking()) return;
  local_count = first_of_call;
  first_of_call = *first_of_caller;
  note_losses(depth == 1);
  while (returned.size) returned.bytes[--returned.size] = 0;
  depth_of_place = --depth;
}

static int is_lost(const struct block *block) {
  return !block->is_marked && (block->loss.is_complete || !is_locating);
}

/* The block that was lost first, of those that still are. */
static struct block *first_lost(void) {
  struct block *first = NULL;
  for (int i = 0; i < block_count; i++) {
    if (is_lost(sorted[i]) && (!first || sorted[i]->loss.number < first->loss.number)) first = sorted[i];
  }
  return first;
}

/* Tasks differ on whether main's return loses what its locals keep. So that counts only in a run
 * for which someone claims a violation: along a witness, or on a user's values. */
static int is_disputed(const struct loss *loss) {
  int is_on_users_values = !request.serves_outside;
  return loss->ends_main && !HEADER->has_waypoints && !is_on_users_values;
}

/* Comes after the program has ended by itself, when it is clear which blocks it never frees. */
static void report_loss(void) {
  if (!HEADER->counts_losses || !block_count || is_forked) return;
  if (!is_tracking()) {
    report->doubt = is_blind ? is_blind : BLOCKS_IN_THREADS;
    return;
  }
  lock_blocks();
  mark_from_program();
  if (first_lost()) mark_from_libraries();
  struct block *lost = first_lost();
  unlock_blocks();
  if (!lost || is_disputed(&lost->loss)) return;
  if (has_stub_zero || has_guessed_size) {
    report->doubt = STUB_MAY_KEEP_BLOCK;
  } else if (!is_locating) {
    report->stop = UNLOCATED_LOSS;
  } else {
    report->stop = LOSS;
    report->place = lost->loss.place;
    report->inputs_after = report->inputs - lost->loss.inputs;
    report->passed_after = report->passed - lost->loss.passed;
  }
}
