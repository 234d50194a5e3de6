/* Starts the program of a harness as replay starts its own: without the network, and with a limit.
 * The compiler is told NETWORK, an enum network, and MEGABYTES, which is 0 for no limit. */
#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/net.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define HEADER (&(struct { int network; }) {NETWORK})
#include "network.c"

static void limit(int resource, rlim_t bytes) {
  setrlimit(resource, &(struct rlimit) {bytes, bytes});
}

int main(void) {
  if (!close_network()) {
    puts("harness: the network cannot be blocked");
    return 1;
  }
  limit(RLIMIT_CORE, 0);
  if (MEGABYTES > 0 && MEGABYTES < RLIM_INFINITY >> 20) limit(RLIMIT_DATA, (rlim_t) MEGABYTES << 20);
  return execl("./a.out", "./a.out", (char *) NULL);
}
