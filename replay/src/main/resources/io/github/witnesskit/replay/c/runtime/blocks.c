/* The blocks on the heap, and which of them some memory leads to. AddressSanitizer's allocator tells
 * of each one that comes or goes, whether by malloc, strdup or getline. They are listed only where a
 * leak or a loss is a violation. */

int __sanitizer_install_malloc_and_free_hooks(
    void (*)(const volatile void *, size_t), void (*)(const volatile void *)) __attribute__((weak));

/* When a block came out of reach. losses.c fills it. */
struct loss {
  int number; /* In the order of the losses, from 1; 0 while it is in reach. */
  int place, inputs, passed, depth;
  int ends_main;   /* Whether a local of main kept the block until that returned. */
  int is_complete; /* Whether that full expression has ended, so that no operand holds the block. */
};

struct block {
  struct block *next;      /* In its bucket. */
  struct block *unvisited; /* The next one that is marked, and whose own pointers are not yet. */
  uintptr_t start;
  size_t size;
  int is_from_program; /* The program called malloc for it, and no function of the C library. */
  int is_marked;
  struct loss loss;
};

enum { BUCKETS = 1021 };
static struct block *buckets[BUCKETS];
static int block_count;

static struct block **sorted; /* By their addresses, after sort_blocks. */
static int is_sorted;
static unsigned long long swept_bytes; /* A measure of the time that has gone into marking. */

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

/* Zeros that take memory only where they are used. */
static void *reserve(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) stop(MEMORY, 0);
  return memory;
}

/* Entries that are free for other blocks. From malloc, each would come with its red zones. */
static struct block *spare_entries;

static struct block *new_entry(void) {
  enum { AT_ONCE = 4096 };
  static struct block *fresh, *end;
  struct block *entry = spare_entries;
  if (entry) {
    spare_entries = entry->next;
    return entry;
  }
  if (fresh == end) {
    fresh = reserve(AT_ONCE * sizeof *fresh);
    end = fresh + AT_ONCE;
  }
  return fresh++;
}

/* The link to the block that starts at an address, or else the last link, which is null. */
static struct block **link_to(const volatile void *start) {
  struct block **link = &buckets[(uintptr_t) start % BUCKETS];
  while (*link && (*link)->start != (uintptr_t) start) link = &(*link)->next;
  return link;
}

static void on_allocation(const volatile void *start, size_t size) {
  if (holds_lock || is_forked) return;
  lock_blocks();
  struct block **bucket = &buckets[(uintptr_t) start % BUCKETS], *block = new_entry();
  *block = (struct block) {.next = *bucket, .start = (uintptr_t) start, .size = size};
  *bucket = block;
  block_count++;
  is_sorted = 0;
  unlock_blocks();
}

static void on_release(const volatile void *start) {
  if (holds_lock || is_forked) return;
  lock_blocks();
  struct block **link = link_to(start), *found = *link;
  if (found) {
    *link = found->next;
    found->next = spare_entries;
    spare_entries = found;
    block_count--;
    is_sorted = 0;
  }
  unlock_blocks();
}

static int watches_blocks(void) {
  return HEADER->counts_leaks || HEADER->counts_losses;
}

static void watch_blocks(void) {
  if (watches_blocks()) __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
}

static int by_address(const void *one, const void *other) {
  uintptr_t left = (*(struct block **) one)->start, right = (*(struct block **) other)->start;
  return (left > right) - (left < right);
}

static void sort_blocks(void) {
  enum { BYTES_THAT_TAKE_AS_LONG = 256 };
  static int room;
  if (is_sorted) return;
  if (room <= block_count) {
    room = 2 * block_count + 64;
    sorted = realloc(sorted, room * sizeof *sorted);
  }
  int count = 0;
  for (int i = 0; i < BUCKETS; i++) {
    for (struct block *block = buckets[i]; block; block = block->next) sorted[count++] = block;
  }
  qsort(sorted, count, sizeof *sorted, by_address);
  swept_bytes += BUCKETS + (unsigned long long) count * BYTES_THAT_TAKE_AS_LONG;
  is_sorted = 1;
}

/* The block that a pointer leads to, if any. It may point a little outside, as after "p--". The
 * margin is half of the red zone that Server.java asks for. */
static struct block *block_at(uintptr_t pointer) {
  enum { MARGIN = 128 };
  if (!block_count || pointer < sorted[0]->start - MARGIN) return NULL;
  int low = 0, high = block_count;
  while (high - low > 1) {
    int middle = (low + high) / 2;
    if (sorted[middle]->start - MARGIN <= pointer) {
      low = middle;
    } else {
      high = middle;
    }
  }
  struct block *block = sorted[low];
  return pointer < block->start + block->size + MARGIN ? block : NULL;
}

static void begin_marking(void) {
  sort_blocks();
  for (int i = 0; i < block_count; i++) sorted[i]->is_marked = 0;
}

/* Where pointers may be. A program can put one anywhere, as in a packed struct. */
enum stride { ANY_OFFSET = 1, ALIGNED = sizeof(void *) };
typedef uintptr_t unaligned __attribute__((aligned(1), may_alias));

/* Marks each block that some memory points to, and all that those point to. */
static void mark_from(uintptr_t from, size_t size, enum stride stride) {
  struct block *unvisited = NULL;
  for (;;) {
    swept_bytes += size;
    for (uintptr_t at = (from + stride - 1) / stride * stride; at + sizeof at <= from + size; at += stride) {
      struct block *block = *(unaligned *) at ? block_at(*(unaligned *) at) : NULL;
      if (!block || block->is_marked) continue;
      block->is_marked = 1;
      block->unvisited = unvisited;
      unvisited = block;
    }
    if (!unvisited) return;
    from = unvisited->start;
    size = unvisited->size;
    unvisited = unvisited->unvisited;
  }
}

/* Goes through the variables of one shared library. The program itself has no name here. */
static int mark_from_library(struct dl_phdr_info *object, size_t size, void *unused) {
  if (!*object->dlpi_name || strstr(object->dlpi_name, "/libasan.")) return 0;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *part = &object->dlpi_phdr[i];
    if (part->p_type == PT_LOAD && (part->p_flags & PF_W)) {
      mark_from(object->dlpi_addr + part->p_vaddr, part->p_memsz, ALIGNED);
    } else if (part->p_type == PT_TLS && object->dlpi_tls_data) {
      mark_from((uintptr_t) object->dlpi_tls_data, part->p_memsz, ALIGNED);
    }
  }
  return 0;
}

/* Marks what the C library still points to, such as the buffer of stdout. */
static void mark_from_libraries(void) {
  dl_iterate_phdr(mark_from_library, NULL);
  /* glibc keeps such buffers as that of strerror in its record of the thread. */
  enum { MOST_RECORD_BYTES = 4096 };
  uintptr_t record = (uintptr_t) pthread_self(), next_page = (record | (getpagesize() - 1)) + 1;
  int goes_on = !msync((void *) next_page, 1, MS_ASYNC);
  mark_from(record, goes_on ? MOST_RECORD_BYTES : next_page - record, ALIGNED);
}

/* Whether a block is left that is not the C library's own. */
static int has_leak(void) {
  if (!HEADER->counts_leaks || !block_count || is_forked) return 0;
  lock_blocks();
  begin_marking();
  int leaks = 0;
  for (int i = 0; i < block_count; i++) leaks |= sorted[i]->is_from_program;
  /* What the C library keeps for other threads is out of sight. */
  int has_had_threads = youngest != NULL;
  if (!leaks && !has_had_threads) {
    mark_from_libraries();
    for (int i = 0; i < block_count; i++) leaks |= !sorted[i]->is_marked;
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
    if (block) block->is_from_program = 1;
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
