/* Insertion sort leaves up to 12 numbers in order. */
int __VERIFIER_nondet_int(void);
void reach_error(void);

int main(void) {
  int count = __VERIFIER_nondet_int();
  if (count <= 0 || count > 12) return 0;
  int numbers[12];
  for (int i = 0; i < count; i++) {
    int next = __VERIFIER_nondet_int();
    int place = i;
    for (; place > 0 && numbers[place - 1] > next; place--) numbers[place] = numbers[place - 1];
    numbers[place] = next;
  }
  for (int i = 1; i < count; i++) {
    if (numbers[i - 1] > numbers[i]) reach_error();
  }
  return 0;
}
