/* What the sanitizers and the processor find. The linker sends the sanitizers' reports here.
 * Only a sanitizer's report of a listed kind, or a fault at the null page, shows an invalid access.
 * Any other crash may come from replay's own stack, stubs or limits. */

void __asan_set_error_report_callback(void (*)(const char *)) __attribute__((weak));
const char *__asan_get_report_description(void) __attribute__((weak));
void __asan_poison_memory_region(void *, size_t) __attribute__((weak));
void *__asan_region_is_poisoned(void *, size_t) __attribute__((weak));

/* A null pointer may be the result of a stub, and an overrun may be that of a stub's guessed size. */
static int has_stub_zero, has_guessed_size;

void __wk_stub_gives_zero(void) {
  has_stub_zero = 1;
}

void __wk_stub_lacks_size(void) {
  has_guessed_size = 1;
}

/* A fault ends the run, unless it is that of a witness's condition. Then *p > 0 is false for an
 * invalid p, and 1 / x > 0 is undefined for x == 0. */
__attribute__((noreturn)) static void fault(enum stop why) {
  int is_in_memory = why == BAD_ACCESS || why == BAD_FREE;
  if (is_in_memory && has_guessed_size) why = MAY_BE_STUB;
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
FAULT(ubsan_handle_invalid_builtin, OTHER_UNDEFINED)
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

/* AddressSanitizer's words for what it finds within the C library's functions. */
static const struct { const char *kind; enum stop why; } REPORTS[] = {
  {"heap-buffer-overflow", BAD_ACCESS},
  {"heap-use-after-free", BAD_ACCESS},
  {"global-buffer-overflow", BAD_ACCESS},
  {"stack-buffer-overflow", BAD_ACCESS},
  {"stack-buffer-underflow", BAD_ACCESS},
  {"dynamic-stack-buffer-overflow", BAD_ACCESS},
  {"stack-use-after-return", BAD_ACCESS},
  {"stack-use-after-scope", BAD_ACCESS},
  {"double-free", BAD_FREE},
  {"bad-free", BAD_FREE},
  {"allocation-size-too-big", MEMORY},
  {"calloc-overflow", MEMORY},
  {"reallocarray-overflow", MEMORY},
  {"out-of-memory", MEMORY},
  {"stack-overflow", STACK}
};

static void on_report(const char *text) {
  const char *kind = __asan_get_report_description();
  for (size_t i = 0; i < sizeof REPORTS / sizeof *REPORTS; i++) {
    if (!strcmp(kind, REPORTS[i].kind)) fault(REPORTS[i].why);
  }
  stop(OTHER_UNDEFINED, 0);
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

/* The linker puts these at the start of this library, and at the end of its code. */
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char __etext[] __attribute__((visibility("hidden")));

/* Whether a signal is known to come from the code of the program or of the C library. */
static int is_outside_runtime(const ucontext_t *context) {
#if defined __x86_64__
  uintptr_t instruction = context->uc_mcontext.gregs[REG_RIP];
#elif defined __i386__
  uintptr_t instruction = context->uc_mcontext.gregs[REG_EIP];
#elif defined __aarch64__
  uintptr_t instruction = context->uc_mcontext.pc;
#else
  uintptr_t instruction = (uintptr_t) __ehdr_start;
#endif
  return instruction < (uintptr_t) __ehdr_start || instruction >= (uintptr_t) __etext;
}

static void on_signal(int number, siginfo_t *info, void *context) {
  enum { NULL_PAGE = 1 << 16, STACK_REACH = 128 << 20 };
  int was_sent = info->si_code <= 0; /* By raise() or kill(), and not by the processor. */
  if (was_sent) stop(SIGNALLED, number);
  if (number == SIGFPE) fault(BAD_DIVISION);
  if (number == SIGILL || number == SIGTRAP) fault(OTHER_UNDEFINED);
  uintptr_t address = (uintptr_t) info->si_addr;
  int is_below_stack = (uintptr_t) self.stack - address < STACK_REACH;
  if (is_below_stack) stop(STACK, 0);
  /* A privileged instruction also has the address 0, but with another code. */
  int is_null = number == SIGSEGV && info->si_code == SEGV_MAPERR && address < NULL_PAGE;
  if (!is_null || !is_outside_runtime(context)) fault(CRASHED);
  fault(has_stub_zero ? MAY_BE_STUB : BAD_ACCESS);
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
