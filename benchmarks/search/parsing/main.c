/* A setting such as "port=8080" has a number of at most five digits. */
char __VERIFIER_nondet_char(void);
void reach_error(void);

int main(void) {
  char line[11] = {0};
  for (int i = 0; i < 10; i++) line[i] = __VERIFIER_nondet_char();
  for (int i = 0; i < 5; i++) {
    if (line[i] != "port="[i]) return 0;
  }
  int port = 0;
  for (int i = 5; line[i] != 0; i++) {
    if (line[i] < '0' || line[i] > '9') return 0;
    port = 10 * port + (line[i] - '0');
  }
  if (port >= 100000) reach_error();
  return 0;
}
