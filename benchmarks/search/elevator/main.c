/* An elevator stays in its shaft. */
int __VERIFIER_nondet_int(void);
void reach_error(void);

int calls[20], first, last, level;

int main(void) {
  for (int tick = 0; tick < 20; tick++) {
    int button = __VERIFIER_nondet_int();
    while (button < 0) {} /* A false assumption, as many tasks spell it. */
    if (button < 8) calls[last++] = button;
    if (first < last) {
      level += (calls[first] > level) - (calls[first] < level);
      if (level == calls[first]) first++;
    }
    if (level < 0 || level >= 8) reach_error();
  }
  return 0;
}
