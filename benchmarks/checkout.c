int __VERIFIER_nondet_int(void); short __VERIFIER_nondet_short(void); void reach_error(void);
int main(void) {
  int items = __VERIFIER_nondet_int();
  if (items < 1 || items > 3) return 0;
  int cents = 0;
  for (int i = 0; i < items; i++) {
    short price = __VERIFIER_nondet_short();
    if (price <= 0) return 0;
    cents += price;
  }
  if (__VERIFIER_nondet_int() == 4711) cents -= 500;
  if (cents < 0) reach_error();
  if (cents > 100000)
    reach_error();
}
