#include <pthread.h>
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);
int stock = 100;

void *restock(void *unused) {
  stock = 200;
  return 0;
}

int price(int items) {
  return items > 50 ? 2 * items : 3 * items;
}

int main(void) {
  int order = __VERIFIER_nondet_int();
  if (order < 0 || order > 100) return 0;
  int packed = 0;
  while (packed != order) {
    packed = (packed + 2) % 128;
  }
  if (price(order) < price(order - 2)) reach_error();
  pthread_t supplier;
  pthread_create(&supplier, 0, restock, 0);
  return stock - order;
}
