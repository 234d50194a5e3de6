/* What a run tells the search: the blocks of code that it enters, and what it compares. Only a
 * search's build calls these functions. Feedback.java has the rules, and Hints.java reads this. */

enum { REPORTED_VISITS = 32, MOST_COMPARISONS = 2048, MOST_CASES = 256 };
enum { COUNTERS = 1 << 16, FULL_COUNT = 128, SITES = 1 << 15 };
enum kind { INT8, INT16, INT32, INT64, FLOATING }; /* In the order of Feedback.Kind. */

struct comparison { int site, visit, part, kind, inputs, segments, left[2], right[2]; };
struct entered { unsigned short counter, count; };

/* It is shared with the server. Blocks that share a counter only guide the search less well. */
static struct feedback {
  struct { unsigned steps, blocks, comparisons; } count;
  struct entered blocks[COUNTERS];                 /* In the order of their first entries. */
  struct comparison comparisons[MOST_COMPARISONS]; /* A ring of the latest ones. */
} *feedback;

/* The place in the program that has called this function. */
#define CALLER ((uintptr_t) __builtin_return_address(0))

void __wrap___sanitizer_cov_trace_pc(void) {
  static unsigned short positions[COUNTERS]; /* In the list of blocks, from 1. */
  if (is_forked) return;
  unsigned short counter = CALLER / 4; /* No call is shorter than that. */
  if (!positions[counter]) {
    feedback->blocks[feedback->count.blocks++ % COUNTERS] = (struct entered) {counter, 0};
    positions[counter] = feedback->count.blocks;
  }
  struct entered *block = &feedback->blocks[(unsigned short) (positions[counter] - 1)];
  if (block->count < FULL_COUNT) block->count++;
  if (++feedback->count.steps >= request.steps) stop(OUT_OF_STEPS, 0);
}

/* A probe's own tests, such as of what __wk_next returns, are none of the program's. */
static __thread int is_muted;

void __wk_mute(void) { is_muted = 1; }
void __wk_listen(void) { is_muted = 0; }

enum { UNREPORTED = -1 };

/* Counts a visit of a comparison. Returns how many came before it in this segment, or UNREPORTED. */
static int count_visit(uintptr_t site) {
  static struct site { int visits; unsigned short segment, inputs; } sites[SITES];
  if (is_muted || is_forked) return UNREPORTED;
  struct site *latest = &sites[site / 8 % SITES];
  unsigned short segment = report->passed, inputs = report->inputs;
  int before = latest->segment == segment ? latest->visits : 0;
  int follows_input = latest->inputs != inputs;
  *latest = (struct site) {before + 1, segment, inputs};
  return before < REPORTED_VISITS || follows_input ? before : UNREPORTED;
}

static void add_comparison(uintptr_t site, int visit, int part, enum kind kind, uint64_t left, uint64_t right) {
  feedback->comparisons[feedback->count.comparisons++ % MOST_COMPARISONS] = (struct comparison) {
    site, visit, part, kind, report->inputs, report->passed, {left, left >> 32}, {right, right >> 32}
  };
}

static void compare(uintptr_t site, enum kind kind, uint64_t left, uint64_t right) {
  int visit = count_visit(site);
  if (visit != UNREPORTED) add_comparison(site, visit, 0, kind, left, right);
}

static uint64_t bits_of(double real) {
  return (union { double real; uint64_t bits; }) {real}.bits;
}

#define INTEGERS(name, type, kind) \
  void __wrap___sanitizer_cov_trace_##name(type left, type right) { compare(CALLER, kind, left, right); }
INTEGERS(cmp1, uint8_t, INT8) INTEGERS(const_cmp1, uint8_t, INT8)
INTEGERS(cmp2, uint16_t, INT16) INTEGERS(const_cmp2, uint16_t, INT16)
INTEGERS(cmp4, uint32_t, INT32) INTEGERS(const_cmp4, uint32_t, INT32)
INTEGERS(cmp8, uint64_t, INT64) INTEGERS(const_cmp8, uint64_t, INT64)

/* Only GCC reports these two. */
void __wrap___sanitizer_cov_trace_cmpf(float left, float right) {
  compare(CALLER, FLOATING, bits_of(left), bits_of(right));
}

void __wrap___sanitizer_cov_trace_cmpd(double left, double right) {
  compare(CALLER, FLOATING, bits_of(left), bits_of(right));
}

struct cases { uint64_t count, width, values[]; };

void __wrap___sanitizer_cov_trace_switch(uint64_t value, const struct cases *cases) {
  int visit = count_visit(CALLER);
  if (visit == UNREPORTED) return;
  enum kind kind = cases->width > 32 ? INT64 : INT32;
  for (unsigned i = 0; i < cases->count && i < MOST_CASES; i++) {
    add_comparison(CALLER, visit, i, kind, value, cases->values[i]);
  }
}

void __wk_index(long long index, long long length) {
  compare(CALLER, INT64, index, length);
}

void __wk_near_limit(long long result, long long greatest) {
  if (greatest) compare(CALLER, INT64, result, result < 0 ? -greatest - 1 : greatest);
}

enum extent { ALL_BYTES, UP_TO_NUL };

/* Reports the first bytes that differ, or else the last ones. */
static void compare_bytes(uintptr_t site, const char *left, const char *right, size_t size, enum extent extent) {
  int visit = count_visit(site);
  if (visit == UNREPORTED || !size) return;
  size_t i = 0;
  while (i + 1 < size && left[i] == right[i] && (left[i] || extent == ALL_BYTES)) i++;
  add_comparison(site, visit, i, INT8, left[i], right[i]);
}

/* The library's function comes first, so that an invalid access is reported as in any build. */
int __wrap_strcmp(const char *left, const char *right) {
  int order = strcmp(left, right);
  compare_bytes(CALLER, left, right, SIZE_MAX, UP_TO_NUL);
  return order;
}

int __wrap_strncmp(const char *left, const char *right, size_t size) {
  int order = strncmp(left, right, size);
  compare_bytes(CALLER, left, right, size, UP_TO_NUL);
  return order;
}

int __wrap_memcmp(const void *left, const void *right, size_t size) {
  int order = memcmp(left, right, size);
  compare_bytes(CALLER, left, right, size, ALL_BYTES);
  return order;
}
