int main(void) {
  int n = __VERIFIER_nondet_int();
  __SMACK_code("assume @ > 0;", n);
  if (n == 7) reach_error();
}
