/* A seccomp filter makes each call fail that would open or connect a socket. It holds for all threads
 * and child processes, also after exec, and nothing takes it away. Local sockets fail too, since a
 * name server may listen on one. */

/* In the order of Requests.java. */
enum network {
  ALLOWED,
  UNNAMED_BY_PROGRAM, /* So the program may run where no filter can be set. */
  NAMED_BY_PROGRAM
};

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define DENY BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES)
#define DENY_IF(test, value) BPF_JUMP(BPF_JMP | test | BPF_K, value, 0, 1), DENY
#define SKIP_UNLESS(value, steps) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, steps)

/* Ten steps that are only for the calls of one architecture. io_uring can open a socket by itself. */
#define SOCKET_CALLS(architecture, socket, connect)                                       \
  SKIP_UNLESS(architecture, 10), LOAD(nr), DENY_IF(BPF_JEQ, socket), DENY_IF(BPF_JEQ, connect), \
  DENY_IF(BPF_JEQ, IO_URING_SETUP), DENY_IF(BPF_JGE, X32_CALLS), ALLOW

/* A child may be of another architecture than the program, so <sys/syscall.h> has not all numbers. */
enum { I386_SOCKETCALL = 102, IO_URING_SETUP = 425, X32_CALLS = 0x40000000 };

static struct sock_filter filter[] = {
  /* On i386, the C library makes them all through socketcall(SYS_SOCKET, ...) and the like. */
  LOAD(arch), SKIP_UNLESS(AUDIT_ARCH_I386, 8),
  LOAD(nr), SKIP_UNLESS(I386_SOCKETCALL, 6),
  LOAD(args[0]), DENY_IF(BPF_JEQ, SYS_SOCKET), DENY_IF(BPF_JEQ, SYS_CONNECT), ALLOW,

  LOAD(arch),
  SOCKET_CALLS(AUDIT_ARCH_I386, 359, 362),
  SOCKET_CALLS(AUDIT_ARCH_X86_64, 41, 42),
  SOCKET_CALLS(AUDIT_ARCH_AARCH64, 198, 203),
  DENY
};

static int set_filter(void) {
#if defined __x86_64__ || defined __i386__ || defined __aarch64__
  struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
  return !prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L)
      && !prctl(PR_SET_SECCOMP, (long) SECCOMP_MODE_FILTER, &program);
#else
  return 0;
#endif
}

/* Returns whether the program may run. */
static int close_network(void) {
  return HEADER->network == ALLOWED || set_filter() || HEADER->network == UNNAMED_BY_PROGRAM;
}
