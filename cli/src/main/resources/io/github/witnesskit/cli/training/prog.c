int main(void) {
  int n = __VERIFIER_nondet_int();
  if (n < 0) __SMACK_code("assume @ < 9;", n);
  if (n == 7) reach_error();
}
