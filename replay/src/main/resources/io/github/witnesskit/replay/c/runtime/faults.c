/* What the sanitizers and the processor find. The linker sends the sanitizers' reports here. */

void __asan_set_error_report_callback(void (*)(const char *)) __attribute__((weak));
const char *__asan_get_report_description(void) __attribute__((weak));
void __asan_poison_memory_region(void *, size_t) __attribute__((weak));
void *__asan_region_is_poisoned(void *, size_t) __attribute__((weak));

/* A fault ends the run, unless it is that of a witness's condition. Then *p > 0 is false for an
 * invalid p, and 1 / x > 0 is undefined for x == 0. */
__attribute__((noreturn)) static void fault(enum stop why) {
  if (!self.evaluating) stop(why, 0);
  self.evaluating = 0;
  visit.answer = why == BAD_ACCESS ? FALSE : UNDEFINED;
  _longjmp(self.probe, 1);
}

#define FAULT(name, why) void __wrap___##name(void) { fault(why); }
FAULT(ubsan_handle_add_overflow, OVERFLOW)
FAULT(ubsan_handle_sub_overflow, OVERFLOW)
FAULT(ubsan_handle_mul_overflow, OVERFLOW)
FAULT(ubsan_handle_negate_overflow, OVERFLOW)
FAULT(ubsan_handle_out_of_bounds, BAD_INDEX)
FAULT(ubsan_handle_type_mismatch_v1, BAD_ACCESS)
FAULT(ubsan_handle_vla_bound_not_positive, OTHER_UNDEFINED)
FAULT(ubsan_handle_float_cast_overflow, OTHER_UNDEFINED)
FAULT(ubsan_handle_builtin_unreachable, OTHER_UNDEFINED)
#define ACCESS(size) FAULT(asan_report_load##size, BAD_ACCESS) FAULT(asan_report_store##size, BAD_ACCESS)
ACCESS(1) ACCESS(2) ACCESS(4) ACCESS(8) ACCESS(16) ACCESS(_n)

/* How the sanitizer describes an operation with two operands. */
struct operand_type { unsigned short kind, is_signed : 1, log_width : 15; };
struct operation { const char *file; unsigned line, column; struct operand_type *left, *right; };

/* An operand that is wider than a pointer is passed by its address. */
static long long operand(const struct operand_type *type, uintptr_t handle) {
  unsigned width = 1u << type->log_width, spare = width < 64 ? 64 - width : 0;
  unsigned long long bits = width > 8 * sizeof handle ? *(unsigned long long *) handle : handle;
  return type->is_signed ? (long long) (bits << spare) >> spare : (long long) bits;
}

/* It is either INT_MIN / -1 or x / 0. */
void __wrap___ubsan_handle_divrem_overflow(struct operation *at, uintptr_t left, uintptr_t right) {
  fault(operand(at->left, right) ? OVERFLOW : BAD_DIVISION);
}

/* 1 << 40 and -1 << 1 are invalid shifts of an int, and 2 << 30 is an overflow. */
void __wrap___ubsan_handle_shift_out_of_bounds(struct operation *at, uintptr_t left, uintptr_t right) {
  long long count = operand(at->right, right);
  int count_is_valid = count >= 0 && count < 1 << at->left->log_width;
  if (!count_is_valid || operand(at->left, left) < 0) fault(BAD_SHIFT);
  fault(OVERFLOW);
}

/* For what AddressSanitizer finds within the C library's functions. */
static void on_report(const char *text) {
  const char *kind = __asan_get_report_description();
  if (!strcmp(kind, "double-free") || !strcmp(kind, "bad-free")) stop(BAD_FREE, 0);
  int is_access = strstr(kind, "buffer-") || strstr(kind, "use-after-");
  stop(is_access ? BAD_ACCESS : OTHER_UNDEFINED, 0);
}

/* A witness's \canAccess. */
int __wk_can_access(const volatile void *start, long long bytes) {
  uintptr_t from = (uintptr_t) start, page = from & -(uintptr_t) getpagesize();
  if (bytes <= 0) return bytes == 0;
  if (bytes > PTRDIFF_MAX) return 0;
  int saved = errno;
  int mapped = !msync((void *) page, from - page + bytes, MS_ASYNC);
  errno = saved;
  return mapped && !__asan_region_is_poisoned((void *) from, bytes);
}

static void on_signal(int number, siginfo_t *info, void *context) {
  enum { STACK_REACH = 128 << 20 };
  int was_sent = info->si_code <= 0; /* By raise() or kill(), and not by the processor. */
  if (was_sent) stop(SIGNALLED, number);
  if (number == SIGFPE) fault(BAD_DIVISION);
  if (number == SIGILL || number == SIGTRAP) fault(OTHER_UNDEFINED);
  int is_below_stack = (uintptr_t) self.stack - (uintptr_t) info->si_addr < STACK_REACH;
  if (is_below_stack) stop(STACK, 0);
  fault(BAD_ACCESS);
}

/* A handler needs a stack of its own when the thread's is full. */
static void watch_stack(void) {
  stack_t spare = {.ss_size = 1 << 16};
  spare.ss_sp = mmap(NULL, spare.ss_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  sigaltstack(&spare, NULL);
  self.stack = __builtin_frame_address(0);
}

static void watch_faults(void) {
  static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
  struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, NULL);
  watch_stack();
  if (__asan_set_error_report_callback) __asan_set_error_report_callback(on_report);
}
