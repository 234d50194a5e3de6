/* Before any of the program's code, the process becomes a server. It reads the script, and then
 * for each tape forks a child that goes on into the program, and writes that child's report. */

enum { POLL_MILLIS = 20 };
static int requests, replies, children;
static char output[OUTPUT_BYTES];

static void receive(void *into, size_t size) {
  for (ssize_t count; size; into = (char *) into + count, size -= count) {
    if ((count = read(requests, into, size)) <= 0) _exit(0);
  }
}

/* In one call, so that the client wakes up once. No signal interrupts the server. */
static void reply(const struct iovec *parts, int count) {
  ssize_t size = 0;
  for (int i = 0; i < count; i++) size += parts[i].iov_len;
  if (writev(replies, parts, count) != size) _exit(0);
}

static void send_report(void) {
  int is_overwritten = (unsigned) report->inputs > MOST_INPUTS || (unsigned) report->passed > HEADER->last;
  if (is_overwritten) *report = (struct report) {.probe = -1};
  if (feedback->count.blocks > COUNTERS) feedback->count.blocks = COUNTERS;
  unsigned oldest = 0;
  if (feedback->count.comparisons > MOST_COMPARISONS) {
    oldest = feedback->count.comparisons % MOST_COMPARISONS;
    feedback->count.comparisons = MOST_COMPARISONS;
  }
  struct iovec parts[] = {
    {report, sizeof *report + report->passed * sizeof *passed},
    {inputs, report->inputs * sizeof *inputs},
    {output, report->output},
    {observed, sizeof *observed + report->passed * sizeof *observed->inputs_before},
    {&feedback->count, sizeof feedback->count},
    {feedback->blocks, feedback->count.blocks * sizeof *feedback->blocks},
    {feedback->comparisons + oldest, (feedback->count.comparisons - oldest) * sizeof *feedback->comparisons},
    {feedback->comparisons, oldest * sizeof *feedback->comparisons}
  };
  reply(parts, sizeof parts / sizeof *parts);
}

static void *shared(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) _exit(1);
  return memory;
}

static long long millis(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static long long megabytes_of(pid_t child) {
  char text[64] = "";
  long long pages = 0;
  snprintf(text, sizeof text, "/proc/%d/statm", child);
  int file = open(text, O_RDONLY);
  if (read(file, text, sizeof text - 1) > 0) sscanf(text, "%*s %lld", &pages);
  close(file);
  return pages * getpagesize() >> 20;
}

/* Keeps the end of what the program prints. Returns the new length. */
static int drain(int pipe, int length) {
  char more[OUTPUT_BYTES];
  int count = read(pipe, more, sizeof more);
  if (count <= 0) return length;
  int kept = length + count > OUTPUT_BYTES ? OUTPUT_BYTES - count : length;
  memmove(output, output + length - kept, kept);
  memcpy(output + kept, more, count);
  return kept + count;
}

/* This process adopts whatever a run has started, also outside the run's process group. */
static void kill_orphans(void) {
  while (waitpid(-1, NULL, WNOHANG) >= 0) {
    FILE *list = fopen("/proc/thread-self/children", "r");
    int orphan, found = list && fscanf(list, "%d", &orphan) == 1;
    if (list) fclose(list);
    if (!found || kill(orphan, SIGKILL)) return;
    waitpid(orphan, NULL, 0);
  }
}

/* What the server waits for during a run. */
enum { CHILD_ENDS, CHILD_PRINTS, CLIENT_LEAVES, EVENTS };

static void note_death(enum stop limit, int status) {
  if (limit != UNKNOWN) {
    report->stop = limit;
  } else if (WIFSIGNALED(status)) {
    report->stop = SIGNALLED;
  }
  report->argument = WTERMSIG(status);
}

/* Waits until a run ends or meets a limit, and then ends all that it has started. */
static void supervise(pid_t child, int pipe) {
  struct pollfd events[EVENTS] = {
    [CHILD_ENDS] = {children, POLLIN}, [CHILD_PRINTS] = {pipe, POLLIN}, [CLIENT_LEAVES] = {replies, 0}
  };
  struct signalfd_siginfo signal;
  long long start = millis(), measured = start;
  enum stop limit = UNKNOWN;
  int length = 0, status = 0;
  while (!limit && waitpid(child, &status, WNOHANG) != child) {
    long long now = millis(), left = start + request.millis - now;
    if (left < 0 || events[CLIENT_LEAVES].revents) limit = TIME;
    if (now - measured >= POLL_MILLIS) {
      measured = now;
      if (megabytes_of(child) > HEADER->megabytes) limit = MEMORY;
    }
    if (!limit) poll(events, EVENTS, left < POLL_MILLIS ? left + 1 : POLL_MILLIS);
    if (events[CHILD_ENDS].revents && read(children, &signal, sizeof signal) < 0) continue;
    if (events[CHILD_PRINTS].revents) length = drain(pipe, length);
  }
  kill(-child, SIGKILL);
  if (limit) {
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
  }
  while (waitpid(-child, NULL, 0) > 0) {}
  kill_orphans();
  if (pipe >= 0) {
    enum { READS_FOR_A_FULL_PIPE = 16 };
    for (int i = 0; i < READS_FOR_A_FULL_PIPE && poll(&events[CHILD_PRINTS], 1, 0) > 0; i++) {
      length = drain(pipe, length);
    }
  }
  if (report->stop == UNKNOWN) note_death(limit, status);
  report->output = length;
}

static void on_fork(void) {
  is_forked = 1;
}

static void become_program(const sigset_t *blocked, int may_run) {
  if (!may_run) stop(NETWORK_OPEN, 0);
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  close(requests);
  close(replies);
  close(children);
  sigprocmask(SIG_UNBLOCK, blocked, NULL);
  pthread_atfork(NULL, NULL, on_fork);
  watch_blocks();
  errno = 0;
}

__attribute__((constructor)) static void serve(void) {
  int words, printed[2] = {-1, -1}, nothing = open("/dev/null", O_RDWR);
  requests = dup(0);
  replies = dup(1);
  receive(&words, sizeof words);
  receive(script = malloc(words * sizeof words), words * sizeof words);
  if (HEADER->keeps_output && !pipe(printed)) setvbuf(stdout, NULL, _IONBF, 0);
  int sink = printed[1] >= 0 ? printed[1] : nothing;
  dup2(nothing, STDIN_FILENO);
  dup2(sink, STDOUT_FILENO);
  dup2(sink, STDERR_FILENO);
  inputs = shared(MOST_INPUTS * sizeof *inputs);
  report = shared(sizeof *report + HEADER->last * sizeof *passed);
  passed = (int *) (report + 1);
  observed = shared(sizeof *observed + HEADER->last * sizeof *observed->inputs_before);
  feedback = shared(sizeof *feedback);
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGCHLD);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
  children = signalfd(-1, &blocked, SFD_NONBLOCK);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  setrlimit(RLIMIT_CORE, &(struct rlimit) {0, 0});
  self.runner = first.next = &first;
  sem_init(&first.turn, 0, 0);
  watch_faults();
  int may_run = close_network();
  reply(&(struct iovec) {"ready", 5}, 1);
  for (;;) {
    receive(&request, sizeof request);
    tape = realloc(tape, (request.count + 1) * sizeof *tape);
    receive(tape, (request.count + 1) * sizeof *tape);
    is_locating = 0;
    for (;;) {
      *report = (struct report) {.probe = -1};
      forget_observed();
      memset(&feedback->count, 0, sizeof feedback->count);
      pid_t child = fork();
      if (!child) return become_program(&blocked, may_run);
      if (child > 0) supervise(child, printed[0]);
      if (report->stop != UNLOCATED_LOSS || is_locating) break;
      is_locating = 1;
    }
    send_report();
  }
}
