/* The blocks on the heap. AddressSanitizer's allocator tells of each one that comes or goes, whether
 * by malloc, strdup or getline. They are listed only where a leak is a violation. */

int __sanitizer_install_malloc_and_free_hooks(
    void (*)(const volatile void *, size_t), void (*)(const volatile void *)) __attribute__((weak));

enum owner {
  UNCLAIMED, /* A function of the C library made it, for itself or for the program. */
  PROGRAM,   /* The program called malloc for it. */
  LIBRARY    /* The C library still points to it, as to the buffer of stdout. */
};

/* Newest first. */
static struct block { struct block *next; uintptr_t start; size_t size; enum owner owner; } *blocks;

/* A thread allocates and frees outside its turns too, as it starts and ends. */
static char is_locked;
static __thread int holds_lock; /* Then an allocation is that of the list itself. */

static void lock_blocks(void) {
  while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) sched_yield();
  holds_lock = 1;
}

static void unlock_blocks(void) {
  holds_lock = 0;
  __atomic_clear(&is_locked, __ATOMIC_RELEASE);
}

/* The link to the block that starts at an address, or else the last link, which is null. */
static struct block **link_to(const volatile void *start) {
  struct block **link = &blocks;
  while (*link && (*link)->start != (uintptr_t) start) link = &(*link)->next;
  return link;
}

static void on_allocation(const volatile void *start, size_t size) {
  if (holds_lock || is_forked) return;
  lock_blocks();
  struct block *block = malloc(sizeof *block);
  *block = (struct block) {blocks, (uintptr_t) start, size, UNCLAIMED};
  blocks = block;
  unlock_blocks();
}

static void on_release(const volatile void *start) {
  if (holds_lock || is_forked) return;
  lock_blocks();
  struct block **link = link_to(start), *found = *link;
  if (found) *link = found->next;
  free(found);
  unlock_blocks();
}

static void watch_blocks(void) {
  if (HEADER->counts_leaks) __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
}

/* Gives to the C library each block that some memory points into, and all that those point into. */
static void claim_for_library(uintptr_t from, size_t size) {
  uintptr_t *word = (uintptr_t *) ((from + sizeof *word - 1) & -sizeof *word);
  for (; (uintptr_t) (word + 1) <= from + size; word++) {
    if (!*word) continue;
    for (struct block *block = blocks; block; block = block->next) {
      if (block->owner != UNCLAIMED || *word - block->start > block->size) continue;
      block->owner = LIBRARY;
      claim_for_library(block->start, block->size);
    }
  }
}

/* Goes through the variables of one shared library. The program itself has no name here. */
static int claim_from_variables(struct dl_phdr_info *object, size_t size, void *unused) {
  if (!*object->dlpi_name || strstr(object->dlpi_name, "/libasan.")) return 0;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *part = &object->dlpi_phdr[i];
    if (part->p_type == PT_LOAD && (part->p_flags & PF_W)) {
      claim_for_library(object->dlpi_addr + part->p_vaddr, part->p_memsz);
    } else if (part->p_type == PT_TLS && object->dlpi_tls_data) {
      claim_for_library((uintptr_t) object->dlpi_tls_data, part->p_memsz);
    }
  }
  return 0;
}

/* glibc keeps such buffers as that of strerror in its record of the thread. */
static void claim_from_thread(void) {
  enum { MOST_RECORD_BYTES = 4096 };
  uintptr_t record = (uintptr_t) pthread_self(), next_page = (record | (getpagesize() - 1)) + 1;
  int goes_on = !msync((void *) next_page, 1, MS_ASYNC);
  claim_for_library(record, goes_on ? MOST_RECORD_BYTES : next_page - record);
}

static int has_block_of(enum owner owner) {
  struct block *block = blocks;
  while (block && block->owner != owner) block = block->next;
  return block != NULL;
}

/* Whether a block is left that is not the C library's own. */
static int has_leak(void) {
  if (!blocks || is_forked) return 0;
  lock_blocks();
  int leaks = has_block_of(PROGRAM);
  /* What the C library keeps for other threads is out of sight. */
  int has_had_threads = youngest != NULL;
  if (!leaks && !has_had_threads) {
    dl_iterate_phdr(claim_from_variables, NULL);
    claim_from_thread();
    leaks = has_block_of(UNCLAIMED);
  }
  unlock_blocks();
  return leaks;
}

static void *allocated(void *start, int is_empty) {
  if (!start) stop(MEMORY, 0); /* In the competition, no allocation fails. */
  /* AddressSanitizer gives an empty block one byte. */
  if (is_empty && __asan_poison_memory_region) __asan_poison_memory_region(start, 1);
  if (HEADER->counts_leaks && !is_forked) {
    lock_blocks();
    struct block *block = *link_to(start);
    if (block) block->owner = PROGRAM;
    unlock_blocks();
  }
  return start;
}

void *__wrap_malloc(size_t size) {
  return allocated(malloc(size), !size);
}

void *__wrap_calloc(size_t count, size_t size) {
  return allocated(calloc(count, size), !count || !size);
}

void *__wrap_realloc(void *start, size_t size) {
  void *moved = realloc(start, size);
  int has_freed = start && !size && !moved; /* As realloc(p, 0) does. */
  if (has_freed) return NULL;
  return allocated(moved, !size);
}
